"""The public case tables, split into cases to learn from and cases to play."""

from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from asknext.files import Options, load_pool
from asknext.state.pool import Pool
from asknext_lab import Contender, Engine, Habits, Leanings, Population, Reality, transcripts
from asknext_lab.results.transcript import Transcript
from asknext_lab.runner.tables import read_cases
from asknext_lab.truths import Cases, CaseTruths, cases_of
from asknext_lab.users.tastes import DrawnTastes

_BLANKS: dict[str, Literal["no", "answer"] | None] = {"": None, "no": "no", "answer": "answer"}
_MUSHROOMS, _MUSHROOMS_PLAYED = 2_000, 500


class Split(NamedTuple):
    pool: Pool
    cases: Cases


def split(data: Path, table: str) -> Split:
    """The published split. Mushroom has none, so it is drawn; awa's 50 animals are learned and played alike.

    After a colon comes what a blank means, where that is not left to the reader: `dxy:answer`.
    """
    name, _, blank = table.partition(":")
    options = Options("label", ("self_reported",) if name in ("dxy", "mz4") else (), _BLANKS[blank])
    learned, *played = (path for part in ("", "_train", "_test") for path in data.glob(f"{name}{part}.csv*"))
    spec = load_pool(learned, options).spec
    if played:
        pool = Pool.of(spec)
        return Split(pool, read_cases(played[0], pool, options))
    kept = rest = spec.cases
    if name == "mushroom":
        shuffled = [spec.cases[at] for at in np.random.default_rng(0).permutation(len(spec.cases))]
        kept, rest = shuffled[:_MUSHROOMS], shuffled[_MUSHROOMS:][:_MUSHROOMS_PLAYED]
    pool = Pool.of(replace(spec, cases=kept))
    return Split(pool, cases_of(pool, rest))


def play(table: Split, turns: int, policy: str = "sn-q", wrong: float = 0, seed: int = 0) -> list[Transcript]:
    """Each case once, for all its turns, by users who rate nothing and tell no outcome."""
    pool, rng = table.pool, np.random.default_rng(seed)
    truths, tastes = CaseTruths(pool, table.cases, Reality(), rng), DrawnTastes(pool, Leanings(), rng)
    population = Population(pool, truths, tastes, Habits(stays=True, rates=0, wrong=wrong))
    return list(
        transcripts(population, Engine(pool, Contender(policy)), len(table.cases.causes), turns, seed)
    )
