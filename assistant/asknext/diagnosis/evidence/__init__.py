"""The sources of evidence other than answers, a file each.

To add one, write a `Source` and list it in `SOURCES`. If it reads something that sessions do not have yet,
add that to `SideInformation`.
"""

from asknext.diagnosis.base import Belief, BeliefModel
from asknext.diagnosis.evidence.base import SideInformation, Source
from asknext.diagnosis.evidence.ruled_out import ruled_out

__all__ = ["SideInformation", "with_side_information"]

SOURCES: tuple[Source, ...] = (ruled_out,)


def with_side_information(belief: Belief, model: BeliefModel, side: SideInformation) -> Belief:
    """The belief after every source has had its say. Sources are taken to be independent given the cause."""
    for source in SOURCES:
        log_likelihood = source(model, side)
        if log_likelihood is not None:
            belief = belief.weigh(log_likelihood)
    return belief
