"""What a pool knows of its hypotheses: from its author, its past cases and its sessions' outcomes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from asknext import limits
from asknext.arrays import Array
from asknext.diagnosis.belief import Belief
from asknext.diagnosis.fitting import Fit, fit, widen
from asknext.diagnosis.outcomes import Outcomes
from asknext.diagnosis.variants import Variants
from asknext.spec import Case, Decision, hypothesis_ids

if TYPE_CHECKING:
    from asknext.pool import Pool


@dataclass(frozen=True)
class Causes:
    """A pool's hypotheses and decisions. It never changes, so sessions can share it."""

    ids: list[str]  # the pool's own, then those that only outcomes name
    decisions: list[Decision]
    variants: Variants
    _texts: dict[str, str]
    _fitted: Fit
    _outcomes: Outcomes
    _extension: Pool | None = None

    @classmethod
    def fit(cls, pool: Pool) -> Causes:
        """The causes of a pool that has hypotheses or cases, before any outcome."""
        spec = pool.edition.spec
        ids = hypothesis_ids(spec)
        fitted, texts = (
            fit(pool, _numbered(ids)),
            {each.id: each.text for each in spec.hypotheses if each.text},
        )
        return cls(
            ids, spec.decisions, fitted.variants, texts, fitted, Outcomes(pool.positions, pool.answers)
        )

    def extended(self, pool: Pool) -> Causes:
        """The same causes, for a user's extension of their pool."""
        return replace(self, variants=widen(self.variants, pool, _numbered(self.ids)), _extension=pool)

    def with_outcomes(self, added: Sequence[Case], removed: Sequence[Case] = ()) -> Causes:
        """With more outcomes, and without some earlier ones. New causes join while the limits leave room."""
        fitted, own = self._fitted.variants, self.ids[: len(self._fitted.worth)]
        outcomes = self._outcomes.changed(added, removed, fitted.guess.shape)
        most = min(limits.HYPOTHESES, limits.LIKELIHOODS // max(fitted.guess.size, 1))
        new = sorted(outcomes.cases.keys() - own, key=lambda name: (-outcomes.cases[name], name))
        ids = own + sorted(new[: max(most - len(own), 0)])
        variants = outcomes.taught(self._fitted, ids) if outcomes.cases else fitted
        causes = replace(self, ids=ids, variants=variants, _outcomes=outcomes)
        return causes.extended(self._extension) if self._extension else causes

    def start(self, sessions: int) -> Belief:
        """The beliefs of so many sessions before any answer."""
        return self._first if sessions == 1 else Belief.start(self.variants, sessions)

    @cached_property
    def texts(self) -> list[str]:
        """What to call each hypothesis."""
        return [self._texts.get(name, name) for name in self.ids]

    @cached_property
    def payoffs(self) -> Array:
        """(decisions, hypotheses)."""
        payoffs = [[decision.payoffs.get(name, 0) for name in self.ids] for decision in self.decisions]
        return np.array(payoffs, dtype=float).reshape(-1, len(self.ids))

    @cached_property
    def _first(self) -> Belief:
        """Every session of the service starts from this one, so what it works out is worked out once."""
        return Belief.start(self.variants, 1)

    @property
    def nbytes(self) -> int:
        """About how much memory this holds, leaving out what an extension shares with its pool."""
        if self._extension and not self._extension.edition.spec.questions:
            return 2 * self.variants.guess.nbytes
        return self.variants.likelihood.nbytes * (4 if self._outcomes.cases and not self._extension else 2)


def _numbered(ids: Sequence[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(ids)}
