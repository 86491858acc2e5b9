"""A compiled pool: its questions, with the belief model and the text index that are made from them."""

import copy
from typing import Self

from asknext.diagnosis import BeliefModel, Hypotheses, fit_belief_model
from asknext.matching import Matcher
from asknext.pools.questions import Questions
from asknext.pools.revisions import Revision, revise
from asknext.pools.spec import PoolSpec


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

    def _matcher(self) -> Matcher:
        return Matcher([f"{each.text} {each.topic}" if each.topic else each.text for each in self.questions])
