"""How a session is ranked and when it is done: a pool's settings, with the session's own choices on top."""

from dataclasses import dataclass

from asknext.criteria import Criterion, criterion_named
from asknext.policies import Policy, policy_named
from asknext.pool import Pool


@dataclass(frozen=True, slots=True)
class Rules:
    """A criterion and a policy that fit the pool, and the insight at which a session is done."""

    criterion: Criterion
    policy: Policy
    threshold: float | None = None
    explore: bool = True

    @classmethod
    def of(
        cls,
        pool: Pool,
        criterion: str | None = None,
        policy: str | None = None,
        threshold: float | None = None,
        explore: bool = True,
    ) -> Rules:
        """What is not given comes from the pool. Raises InvalidError for a choice that does not fit it."""
        settings = pool.settings
        return cls(
            criterion_named(criterion or settings.criterion, pool),
            policy_named(policy or settings.policy, pool),
            threshold or settings.threshold,
            explore,
        )
