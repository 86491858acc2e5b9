"""Matching by meaning, with a sentence model on ONNX Runtime. Needs the `embeddings` extra."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from asknext import limits
from asknext.arrays import Array

Vector = NDArray[np.float32]

_FILES = ("tokenizer.json", "onnx/model.onnx")
_MOST_TOKENS = 128


class MeaningIndex:
    """Cosine likeness to some texts."""

    def __init__(self, texts: Sequence[str], model: str) -> None:
        self._embed = load_model(model)
        self._vectors = np.array([self._embed(text) for text in texts])

    def match(self, goal: str) -> Array:
        """Each text's likeness to the goal, in [0, 1]."""
        return np.asarray(np.clip(self._vectors @ self._embed(goal), 0, 1), dtype=float)


@cache
def load_model(model: str) -> Callable[[str], Vector]:
    """A function from text to a unit vector. It remembers its results, so editing a pool embeds only what is new."""
    try:
        import huggingface_hub
        import onnxruntime
        import tokenizers
    except ImportError as error:
        raise OSError(
            f'the model {model} needs the extra "embeddings": pip install ".[embeddings]"'
        ) from error

    folder = Path(model)
    paths = [
        str(folder / name) if folder.is_dir() else huggingface_hub.hf_hub_download(model, name)
        for name in _FILES
    ]
    tokenizer = tokenizers.Tokenizer.from_str(Path(paths[0]).read_text(encoding="utf-8"))
    tokenizer.enable_truncation(_MOST_TOKENS)
    tokenizer.no_padding()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the service has a worker for each core
    network = onnxruntime.InferenceSession(paths[1], options, providers=["CPUExecutionProvider"])
    wanted = [each.name for each in network.get_inputs()]

    @lru_cache(maxsize=2 * limits.QUESTIONS)
    def embed(text: str) -> Vector:
        tokens = tokenizer.encode(text)
        given = {
            "input_ids": tokens.ids,
            "attention_mask": tokens.attention_mask,
            "token_type_ids": tokens.type_ids,
        }
        states = network.run(None, {name: np.array([given[name]], dtype=np.int64) for name in wanted})[0]
        mean = states[0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype=np.float32)

    return embed
