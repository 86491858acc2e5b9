"""Choosing a session's rules: a pool's settings, with the session's own choices on top."""

from asknext.criteria import criterion_named
from asknext.policies import policy_named
from asknext.state.moment import Rules
from asknext.state.pool import Pool


def choose_rules(
    pool: Pool,
    criterion: str | None = None,
    policy: str | None = None,
    threshold: float | None = None,
    explore: bool = True,
) -> Rules:
    """What is not given comes from the pool. Raises InvalidError for a choice that does not fit it."""
    settings = pool.settings
    return Rules(
        criterion_named(criterion or settings.criterion, pool.hypotheses),
        policy_named(policy or settings.policy, pool.hypotheses),
        threshold or settings.threshold,
        explore,
    )
