"""The causes that a belief ranges over, and the decisions that depend on them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from asknext.arrays import Array
from asknext.pools.causes import CauseChange, present_name
from asknext.pools.revisions import Revision
from asknext.pools.spec import Decision, hypothesis_ids
from asknext.pools.wording import folded


@dataclass(frozen=True)
class Hypotheses:
    """Those that a pool names, then those that only outcomes do. With none, it is false."""

    ids: Sequence[str] = ()
    decisions: Sequence[Decision] = ()
    descriptions: Mapping[str, str] = field(default_factory=dict)  # by id, where the author gave a text
    changes: Sequence[CauseChange] = ()  # the renamings and removals so far

    @classmethod
    def of(cls, revision: Revision) -> Self:
        spec = revision.spec
        descriptions = {each.id: each.text for each in spec.hypotheses if each.text}
        return cls(hypothesis_ids(spec), spec.decisions, descriptions, revision.layout.cause_changes)

    def __len__(self) -> int:
        return len(self.ids)

    def plus(self, ids: Iterable[str]) -> Self:
        """With more causes at the end."""
        return replace(self, ids=[*self.ids, *ids])

    @property
    def generation(self) -> int:
        return len(self.changes)

    def find(self, name: str) -> str | None:
        """The id of the cause that has this id, text or former id, in any letter case."""
        if name in self.numbers:
            return name
        if found := self._by_wording.get(_wording(name)):
            return found
        renamed = present_name(name, 0, self.changes)
        return self._by_wording.get(_wording(renamed)) if renamed else None

    def follow(self, name: str, generation: int) -> str | None:
        """What a cause that had this name in that generation is called now. None if it has been removed."""
        present = present_name(name, generation, self.changes)
        return present and (self.find(present) or present)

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

    @cached_property
    def _by_wording(self) -> dict[str, str]:
        """An id wins over a text, and the first of two that read alike over the second."""
        wordings = [*zip(self.ids, self.ids, strict=True), *zip(self.texts, self.ids, strict=True)]
        return {_wording(wording): name for wording, name in reversed(wordings)}


def _wording(name: str) -> str:
    return folded(name).rstrip(".!。 ") or name
