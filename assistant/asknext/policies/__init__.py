"""Policies: functions that score a moment's questions. The highest score is offered first.

A policy returns an array that broadcasts to (sessions, questions), or named arrays of which that is the sum.
The names let a suggestion's reason say what put it there.
"""

from collections.abc import Callable
from typing import TypeVar

from asknext.arrays import Array
from asknext.errors import InvalidError
from asknext.moment import Moment
from asknext.policies import active_inference, baselines, infomax, learned
from asknext.pool import Pool

Policy = Callable[[Moment], Array | dict[str, Array]]
P = TypeVar("P", bound=Policy)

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


def register_policy(name: str) -> Callable[[P], P]:
    """A decorator that makes your own policy available under `name`, in this process."""

    def register(policy: P) -> P:
        POLICIES[name] = policy
        return policy

    return register


def policy_named(name: str, pool: Pool) -> Policy:
    """Look a policy up. Raises InvalidError if there is none, or if it cannot work on this pool."""
    if name not in POLICIES:
        raise InvalidError(f"there is no policy {name!r}: use one of {', '.join(POLICIES)}.", "policy")
    if name in _NEED_HYPOTHESES and not pool.causes:
        raise InvalidError(f"{name} plans to tell hypotheses apart, and this pool has none.", "policy")
    return POLICIES[name]
