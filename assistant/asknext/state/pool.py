"""A compiled pool: its questions, with the belief model and the text index that are made from them."""

import copy
from collections.abc import Sequence
from functools import cached_property
from typing import Self

from asknext import information
from asknext.diagnosis import BeliefModel, Hypotheses, fit_belief_model
from asknext.diagnosis.base import FixedRates
from asknext.matching import Matcher
from asknext.pools.questions import Questions
from asknext.pools.revisions import Revision, revise
from asknext.pools.spec import Case, PoolSpec


class Pool(Questions):
    """It never changes, so sessions can share it."""

    def __init__(self, revision: Revision, base: Self | None = None) -> None:
        super().__init__(revision, base)
        self.belief_model: BeliefModel = base.belief_model.extended(self) if base else fit_belief_model(self)
        self.hypotheses: Hypotheses = self.belief_model.hypotheses
        self.matcher: Matcher = base.matcher if base and len(base) == len(self) else self._matcher()

    @classmethod
    def of(cls, spec: PoolSpec) -> Self:
        """Check and compile a pool that has no earlier revision."""
        return cls(revise(spec))

    def with_belief_model(self, belief_model: BeliefModel) -> Self:
        """The same questions, with another model of their causes."""
        if belief_model is self.belief_model:
            return self
        pool = copy.copy(self)
        pool.belief_model, pool.hypotheses = belief_model, belief_model.hypotheses
        return pool

    def with_outcomes(self, added: Sequence[Case], removed: Sequence[Case] = ()) -> Self:
        """The same questions, with cases from sessions' outcomes added to the belief model or taken back."""
        if not (added or removed):
            return self
        return self.with_belief_model(self.belief_model.with_outcomes(added, removed))

    @cached_property
    def most_insight(self) -> float:
        """The insight that normalises to 1."""
        first_belief = self.belief_model.start(1, FixedRates(self.prior))
        return information.most_insight(first_belief.predicted[0][self.shown])

    def _matcher(self) -> Matcher:
        return Matcher([f"{each.text} {each.topic}" if each.topic else each.text for each in self.questions])
