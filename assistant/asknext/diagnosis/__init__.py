"""What sessions believe: about the cause where a pool has hypotheses, and about the next answer in any."""

from asknext.diagnosis.base import BaseRates, Belief, BeliefModel
from asknext.diagnosis.hypotheses import Hypotheses
from asknext.diagnosis.independent import IndependentModel
from asknext.diagnosis.mixture.model import MixtureModel
from asknext.pools.questions import Questions

__all__ = ["BaseRates", "Belief", "BeliefModel", "Hypotheses", "fit_belief_model"]


def fit_belief_model(questions: Questions) -> BeliefModel:
    """The model that suits a pool, from what its author wrote."""
    spec = questions.revision.spec
    return MixtureModel.fit(questions) if spec.hypotheses or spec.cases else IndependentModel()
