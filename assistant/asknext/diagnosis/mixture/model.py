"""What a pool knows of its hypotheses: from its author, its past cases and its sessions' outcomes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from asknext import limits
from asknext.arrays import Array
from asknext.diagnosis.base import BaseRates
from asknext.diagnosis.hypotheses import Hypotheses
from asknext.diagnosis.mixture.belief import MixtureBelief
from asknext.diagnosis.mixture.components import Components
from asknext.diagnosis.mixture.fit import Fit, fit, widen
from asknext.diagnosis.mixture.outcomes import Outcomes
from asknext.pools.questions import Questions
from asknext.pools.spec import Case


@dataclass(frozen=True)
class MixtureModel:
    """The `BeliefModel` of a pool that has hypotheses or cases."""

    hypotheses: Hypotheses
    components: Components
    _fit: Fit
    _outcomes: Outcomes
    _extension: Questions | None = None

    @classmethod
    def fit(cls, pool: Questions) -> MixtureModel:
        """The model before any outcome."""
        hypotheses = Hypotheses.of(pool.revision.spec)
        fitted = fit(pool, hypotheses.numbers)
        return cls(hypotheses, fitted.components, fitted, Outcomes(pool.positions, pool.answers))

    @property
    def priors(self) -> Array:
        return self._first_belief.probabilities.ravel()

    @property
    def nbytes(self) -> int:
        if self._extension and not self._extension.revision.spec.questions:
            return 2 * self.components.guess.nbytes
        return self.components.likelihood.nbytes * (4 if self._outcomes.cases and not self._extension else 2)

    def start(self, sessions: int, base_rates: BaseRates) -> MixtureBelief:
        """Answers are predicted from the hypotheses, so the base rates play no part."""
        return self._first_belief if sessions == 1 else MixtureBelief.start(self.components, sessions)

    def extended(self, questions: Questions) -> MixtureModel:
        components = widen(self.components, questions, self.hypotheses.numbers)
        return replace(self, components=components, _extension=questions)

    def with_outcomes(self, added: Sequence[Case], removed: Sequence[Case] = ()) -> MixtureModel:
        """New causes join while the limits leave room."""
        fitted, own = self._fit.components, self.hypotheses.ids[: len(self._fit.pseudo_counts)]
        outcomes = self._outcomes.changed(added, removed, fitted.guess.shape)
        most = min(limits.HYPOTHESES, limits.LIKELIHOODS // max(fitted.guess.size, 1))
        new = sorted(outcomes.cases.keys() - own, key=lambda name: (-outcomes.cases[name], name))
        ids = [*own, *sorted(new[: max(most - len(own), 0)])]
        components = outcomes.taught(self._fit, ids) if outcomes.cases else fitted
        hypotheses = replace(self.hypotheses, ids=ids)
        model = replace(self, hypotheses=hypotheses, components=components, _outcomes=outcomes)
        return model.extended(self._extension) if self._extension else model

    @cached_property
    def _first_belief(self) -> MixtureBelief:
        """Every session of the service starts from this one, so what it works out is worked out once."""
        return MixtureBelief.start(self.components, 1)
