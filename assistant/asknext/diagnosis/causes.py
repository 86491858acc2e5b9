"""What a pool knows of its hypotheses."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from asknext.arrays import Array
from asknext.diagnosis.belief import Belief
from asknext.diagnosis.variants import Variants
from asknext.spec import Case, Decision, answer_name, hypothesis_ids

if TYPE_CHECKING:
    from asknext.pool import Pool


@dataclass(frozen=True)
class Causes:
    """A pool's hypotheses and decisions."""

    pool: "Pool"
    ids: list[str]
    texts: list[str]
    decisions: list[Decision]
    payoffs: Array
    variants: Variants
    outcomes: list[Case] = field(default_factory=list)

    @classmethod
    def fit(cls, pool: "Pool", outcomes: Sequence[Case] = ()) -> "Causes":
        spec = (pool.base or pool).edition.spec
        ids = hypothesis_ids(spec)
        ids += sorted({case.hypothesis for case in outcomes} - set(ids))
        numbers = {name: number for number, name in enumerate(ids)}
        likelihood = np.tile(pool.prior.T, (len(ids), 1, 1))
        support = np.full((len(ids), len(pool)), 0.5)
        for at, question in enumerate(pool.questions):
            for name, given in question.likelihood.items():
                if name in numbers:
                    support[:, at] = 10
                    row = (
                        given if isinstance(given, list) else [given, 1 - given][:: -1 if pool.yes[at] else 1]
                    )
                    likelihood[numbers[name], : len(row), at] = np.divide(row, sum(row))
        priors = {each.id: each.prior for each in spec.hypotheses if each.prior is not None}
        usual = sum(priors.values()) / max(len(priors), 1) or 1
        weight = np.array([priors.get(name, usual) for name in ids], dtype=float)
        weight *= 20 / weight.sum()
        counts = likelihood * support[:, np.newaxis]
        blanks = {str(each.id): each.blank for each in pool.questions if each.blank is not None}
        for case in [*(Case(each.hypothesis, blanks | each.answers) for each in spec.cases), *outcomes]:
            weight[numbers[case.hypothesis]] += 1
            for name, answer in case.answers.items():
                if name in pool.positions:
                    number = pool.answer_number(pool.positions[name], answer_name(answer))
                    counts[numbers[case.hypothesis], max(number, 0), pool.positions[name]] += number >= 0
        likelihood = counts / counts.sum(axis=1, keepdims=True)
        variants = Variants(likelihood, support, weight, np.arange(len(ids)), pool.settings.memory)
        texts = {each.id: each.text for each in spec.hypotheses}
        payoffs = np.array([[each.payoffs.get(name, 0.0) for name in ids] for each in spec.decisions])
        named = [texts.get(name) or name for name in ids]
        return cls(pool, ids, named, spec.decisions, payoffs.reshape(-1, len(ids)), variants, list(outcomes))

    def extended(self, pool: "Pool") -> "Causes":
        return self.fit(pool, self.outcomes)

    def with_outcomes(self, added: Sequence[Case], removed: Sequence[Case] = ()) -> "Causes":
        outcomes = [*self.outcomes, *added]
        for case in removed:
            outcomes.remove(case)
        return self.fit(self.pool, outcomes)

    @property
    def nbytes(self) -> int:
        return 2 * self.variants.likelihood.nbytes

    def start(self, sessions: int) -> Belief:
        return Belief.start(self.variants, sessions)
