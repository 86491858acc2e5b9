"""What a pool knows of its hypotheses: from its author, its past cases and its sessions' outcomes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from asknext.arrays import Array
from asknext.diagnosis.base import BaseRates
from asknext.diagnosis.hypotheses import Hypotheses
from asknext.diagnosis.mixture.belief import MixtureBelief
from asknext.diagnosis.mixture.cases import Cases
from asknext.diagnosis.mixture.extension import widen
from asknext.diagnosis.mixture.fit import Fit, fit
from asknext.diagnosis.mixture.increments import Increment, add_increments, select_causes
from asknext.pools.questions import Questions


@dataclass(frozen=True)
class MixtureModel:
    """The `BeliefModel` of a pool that has hypotheses, cases or outcomes."""

    hypotheses: Hypotheses
    fitted: Fit
    shares_arrays: bool = False  # with the pool that it extends

    @classmethod
    def fit(cls, pool: Questions, hypotheses: Hypotheses, reported: Cases | None = None) -> MixtureModel:
        """From what the author wrote, and the cases that sessions have `reported`."""
        return cls(hypotheses, fit(pool, hypotheses.numbers, reported))

    @property
    def priors(self) -> Array:
        return self._first_belief.probabilities.ravel()

    @property
    def nbytes(self) -> int:
        components = self.fitted.components
        return 2 * (components.guess if self.shares_arrays else components.likelihood).nbytes

    def start(self, sessions: int, base_rates: BaseRates) -> MixtureBelief:
        """Answers are predicted from the hypotheses, so the base rates play no part."""
        return self._first_belief if sessions == 1 else MixtureBelief.start(self.fitted.components, sessions)

    def extended(self, questions: Questions) -> MixtureModel:
        components = widen(self.fitted.components, questions, self.hypotheses)
        shares_arrays = components.likelihood is self.fitted.components.likelihood
        return MixtureModel(self.hypotheses, replace(self.fitted, components=components), shares_arrays)

    def adjusted(
        self, causes: Sequence[str], hypotheses: Hypotheses, increments: Mapping[str, Increment]
    ) -> MixtureModel:
        """The model of these causes, which are to be shown as `hypotheses`, with more cases of some."""
        by_number = {number: increments[cause] for number, cause in enumerate(causes) if cause in increments}
        selected = select_causes(self.fitted, self.hypotheses.ids, causes)
        return MixtureModel(hypotheses, add_increments(selected, by_number))

    @cached_property
    def _first_belief(self) -> MixtureBelief:
        """Every session of the service starts from this one, so what it works out is worked out once."""
        return MixtureBelief.start(self.fitted.components, 1)
