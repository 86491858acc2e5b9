"""Policies: functions that score a moment's questions. The highest score is offered first.

A policy returns an array that broadcasts to (sessions, questions), or named arrays of which that is the sum.
The names let a suggestion's reason say what put it there.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from asknext.arrays import Array
from asknext.diagnosis import Hypotheses
from asknext.errors import InvalidError
from asknext.policies import active_inference, baselines, infomax, learned
from asknext.state.moment import Moment, Policy

__all__ = ["POLICIES", "Policy", "policy_named", "register_policy"]

POLICIES: dict[str, Policy] = {
    "sn-q": learned.sn_q,
    "sn": learned.sn,
    "gain": baselines.gain,
    "infomax": infomax.infomax,
    "active-inference": active_inference.active_inference,
    "q-table": learned.q_table,
    "fixed": baselines.fixed,
    "random": baselines.random,
}
_NEED_HYPOTHESES = {"infomax"}


def register_policy[P: Policy](name: str) -> Callable[[P], P]:
    """A decorator that makes your own policy available under `name`, in this process."""

    def register(policy: P) -> P:
        POLICIES[name] = partial(_checked, name, policy)
        return policy

    return register


def policy_named(name: str, hypotheses: Hypotheses) -> Policy:
    """Look a policy up. Raises InvalidError if there is none, or if it cannot work on this pool."""
    if name not in POLICIES:
        raise InvalidError(f"there is no policy {name!r}: use one of {', '.join(POLICIES)}.", "policy")
    if name in _NEED_HYPOTHESES and not hypotheses:
        raise InvalidError(f"{name} plans to tell hypotheses apart, and this pool has none.", "policy")
    return POLICIES[name]


def _checked(name: str, policy: Policy, moment: Moment) -> Array | dict[str, Array]:
    scored = policy(moment)
    for part in scored.values() if isinstance(scored, dict) else [scored]:
        if np.shape(part) not in (moment.offered.shape, (len(moment.pool),), (1, len(moment.pool))):
            raise InvalidError(
                f"{name} gave the shape {np.shape(part)}, not {moment.offered.shape}.", "policy"
            )
        if (np.isnan(part) & moment.offered).any():
            raise InvalidError(f"{name} gave a question the score NaN.", "policy")
    return scored
