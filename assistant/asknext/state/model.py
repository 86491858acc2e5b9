"""A pool with all that it has learned."""

from typing import NamedTuple

from asknext.diagnosis import Belief, BeliefModel
from asknext.learning import Delta, UtilityModel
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

    def with_belief_model(self, belief_model: BeliefModel) -> Model:
        """With what outcomes have made of its causes."""
        pool = self.pool.with_belief_model(belief_model)
        return self if pool is self.pool else Model(pool, self.utility)

    def most_insight(self) -> float:
        """What a session would gain if every question got its rarest answer and helped."""
        return float(self.start_belief(1).most_surprise[0] @ self.pool.shown)
