"""What sessions know beside their answers, and the shape of a source of evidence."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from asknext.arrays import Array
from asknext.diagnosis.base import BeliefModel


class SideInformation(NamedTuple):
    """Each field has an entry for each session of a wave, or is empty if no session has any."""

    goals: Sequence[str | None] = ()
    ruled_out: Sequence[Sequence[str]] = ()  # hypotheses, by id


# Gives (sessions, hypotheses) log-likelihoods, or None if it has nothing to say of any session.
type Source = Callable[[BeliefModel, SideInformation], Array | None]
