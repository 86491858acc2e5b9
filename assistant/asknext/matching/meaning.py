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
# Chosen on ClariQ's training topics.
_WORDS_SHARE = 0.2
_FEEDBACK_TEXTS = 5


class MeaningIndex:
    """Cosine likeness to some texts."""

    def __init__(self, texts: Sequence[str], model: str) -> None:
        self._embed = load_model(model)
        self._vectors = np.array([self._embed(text) for text in texts])

    def match(self, goal: str, by_words: Array) -> Array:
        """Each text's likeness to the goal, in [0, 1], given how well its words match.

        Likeness to the best few matches counts too, as far as they are good (Rocchio's feedback).
        A text that is no more like the goal than most gets 0.
        """
        blend = _WORDS_SHARE * by_words + (1 - _WORDS_SHARE) * (self._vectors @ self._embed(goal))
        best = np.argsort(-blend, kind="stable")[:_FEEDBACK_TEXTS]
        centre = (np.maximum(blend[best], 0).astype(np.float32) @ self._vectors[best]) / len(best)
        likeness = blend + self._vectors @ centre
        return np.asarray(np.tanh(np.maximum(likeness - np.median(likeness), 0)))


@cache
def load_model(model: str) -> Callable[[str], Vector]:
    """A function from text to a unit vector. It remembers, so editing a pool embeds only what is new."""
    try:
        import huggingface_hub
        import onnxruntime
        import tokenizers
    except ImportError as error:
        raise OSError(
            f'the model {model} needs the extra "embeddings". Install asknext with it, or name no model. '
            "The extra cannot be installed where ONNX Runtime has no build, as on Intel Macs."
        ) from error

    folder = Path(model)
    paths = [
        str(folder / name) if folder.is_dir() else huggingface_hub.hf_hub_download(model, name)
        for name in _FILES
    ]
    tokenizer = tokenizers.Tokenizer.from_str(Path(paths[0]).read_text(encoding="utf-8"))
    tokenizer.truncation, tokenizer.padding = tokenizers.Truncation(max_length=_MOST_TOKENS), None
    encode = tokenizer.compile().encode
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the service has a worker for each core
    network = onnxruntime.InferenceSession(paths[1], options, providers=["CPUExecutionProvider"])
    wanted = [each.name for each in network.get_inputs()]

    @lru_cache(maxsize=2 * limits.QUESTIONS)
    def embed(text: str) -> Vector:
        tokens = encode(text)
        given = {
            "input_ids": tokens.ids,
            "attention_mask": tokens.attention_mask,
            "token_type_ids": tokens.type_ids,
        }
        states = network.run(None, {name: np.array([given[name]], dtype=np.int64) for name in wanted})[0]
        mean = states[0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype=np.float32)

    return embed
