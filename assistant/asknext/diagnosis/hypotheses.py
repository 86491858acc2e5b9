"""The causes that a belief ranges over, and the decisions that depend on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from asknext.arrays import Array
from asknext.pools.spec import Decision, PoolSpec, hypothesis_ids


@dataclass(frozen=True)
class Hypotheses:
    """Those that a pool names, then those that only outcomes do. With none, it is false."""

    ids: Sequence[str] = ()
    decisions: Sequence[Decision] = ()
    descriptions: Mapping[str, str] = field(default_factory=dict)  # by id, where the author gave a text

    @classmethod
    def of(cls, spec: PoolSpec) -> Self:
        descriptions = {each.id: each.text for each in spec.hypotheses if each.text}
        return cls(hypothesis_ids(spec), spec.decisions, descriptions)

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each one's position, by its id."""
        return {name: number for number, name in enumerate(self.ids)}

    @cached_property
    def texts(self) -> list[str]:
        """What to call each."""
        return [self.descriptions.get(name, name) for name in self.ids]

    @cached_property
    def payoffs(self) -> Array:
        """(decisions, hypotheses)."""
        payoffs = [[decision.payoffs.get(name, 0) for name in self.ids] for decision in self.decisions]
        return np.array(payoffs, dtype=float).reshape(len(self.decisions), len(self.ids))
