"""A pool with all that it has learned."""

from collections.abc import Sequence
from typing import NamedTuple

from asknext.diagnosis import Belief
from asknext.learning import Delta, UtilityModel
from asknext.pools.spec import Case
from asknext.state.pool import Pool


class Model(NamedTuple):
    """Outcomes give a new model. Turns teach `utility` in place, by deltas that its owner applies."""

    pool: Pool
    utility: UtilityModel

    @classmethod
    def of(cls, pool: Pool, *learned: Delta) -> Model:
        utility = UtilityModel(pool)
        utility.apply(*learned)
        return cls(pool, utility)

    def start_belief(self, sessions: int) -> Belief:
        """The beliefs of so many sessions before any evidence."""
        return self.pool.belief_model.start(sessions, self.utility.answer_rates)

    def plus(self, *deltas: Delta) -> Model:
        """A copy that has learned these too. Later turns leave it alone."""
        return Model(self.pool, self.utility.plus(*deltas))

    def with_outcomes(self, added: Sequence[Case], removed: Sequence[Case] = ()) -> Model:
        """With the cases of more sessions, and without some earlier ones."""
        return Model(self.pool.with_outcomes(added, removed), self.utility)
