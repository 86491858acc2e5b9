"""What sessions believe: about the cause where a pool has hypotheses, and about the next answer in any."""

from asknext.diagnosis.base import BaseRates, Belief, BeliefModel
from asknext.diagnosis.casebook import Casebook, fit_belief_model
from asknext.diagnosis.hypotheses import Hypotheses
from asknext.diagnosis.outcomes import Outcome

__all__ = ["BaseRates", "Belief", "BeliefModel", "Casebook", "Hypotheses", "Outcome", "fit_belief_model"]
