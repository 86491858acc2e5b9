"""Learning from sessions' outcomes. They are kept as counts, so that they add, subtract and stay bounded."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array
from asknext.diagnosis.mixture.components import Components
from asknext.diagnosis.mixture.fit import Fit
from asknext.pools.answers import answer_name
from asknext.pools.spec import Case


@dataclass(frozen=True)
class Outcomes:
    """How often each hypothesis turned out to be the cause, and with which answers."""

    positions: Mapping[str, int]  # of the questions, as in the pool
    answers: Sequence[tuple[str, ...]]
    cases: Counter[str] = field(default_factory=Counter)
    counts: Mapping[str, Array] = field(default_factory=dict)  # (answers, questions) by hypothesis

    def changed(self, added: Sequence[Case], removed: Sequence[Case], shape: tuple[int, ...]) -> Outcomes:
        """With more cases, and without some. A question or an answer that the pool lacks is passed over."""
        cases, counts = self.cases.copy(), dict(self.counts)
        for name in {case.hypothesis for case in (*added, *removed)}:
            counts[name] = counts[name].copy() if name in counts else np.zeros(shape, dtype=np.float32)
        for step, some in ((1, added), (-1, removed)):
            for case in some:
                cases[case.hypothesis] += step
                for answer, position in self._cells(case):
                    counts[case.hypothesis][answer, position] += step
        return replace(self, cases=+cases, counts={name: counts[name] for name in +cases})

    def taught(self, fitted: Fit, ids: Sequence[str]) -> Components:
        """The components of `ids`: those fitted, then new ones. An outcome pulls all of its cause's."""
        old, new = fitted.components, np.arange(len(fitted.pseudo_counts), len(ids))
        likelihood = np.concatenate(
            [
                old.likelihood,
                np.broadcast_to(old.marginal_likelihood, (len(new), *old.marginal_likelihood.shape)),
            ]
        )
        weight, hypothesis = np.pad(old.weight, (0, len(new))), np.concatenate([old.hypothesis, new])
        described = old.described.copy()
        for number, name in enumerate(ids):
            if name in self.cases:
                first, end = np.searchsorted(hypothesis, [number, number + 1])
                pseudo_count = (
                    fitted.pseudo_counts[number]
                    if number < len(fitted.pseudo_counts)
                    else hp.NEW_CAUSE_PSEUDO_COUNT
                )
                counts = self.counts[name].clip(0).astype(float)
                seen = counts.sum(axis=0)
                likelihood[first:end] += (counts - seen * likelihood[first:end]) / (pseudo_count + seen)
                weight[first] += self.cases[name]
                described |= seen > 0
        # An outcome leaves out what was never asked, so it says nothing of what cannot be answered.
        missing_rates = (
            None if old.missing_rates is None else np.pad(old.missing_rates, ((0, len(new)), (0, 0)))
        )
        return replace(
            old,
            likelihood=likelihood,
            weight=weight,
            hypothesis=hypothesis,
            described=described,
            missing_rates=missing_rates,
        )

    def _cells(self, case: Case) -> set[tuple[int, int]]:
        said = (
            (self.positions.get(question), answer_name(answer)) for question, answer in case.answers.items()
        )
        return {
            (self.answers[at].index(name), at)
            for at, name in said
            if at is not None and name in self.answers[at]
        }
