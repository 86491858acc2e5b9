"""Adjusting a fit by a few more cases, without fitting again: a Dirichlet update of the components."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Ints
from asknext.diagnosis.mixture.fit import Fit


class Increment(NamedTuple):
    """Some cases of one cause, counted."""

    cases: float
    answers: Array  # (answers, questions)
    asked: Array  # (questions,): "unknown" included

    @classmethod
    def of(cls, cases: int, questions: Ints, codes: Ints, shape: tuple[int, ...]) -> Increment:
        """From their replies. shape: (answers, questions)."""
        answers = np.zeros(shape)
        np.add.at(answers, (codes[codes >= 0], questions[codes >= 0]), 1.0)
        return cls(cases, answers, np.bincount(questions, minlength=shape[1]).astype(float))

    def plus(self, other: Increment, weight: float) -> Increment:
        """With other cases, each counted with this weight."""
        cases = self.cases + weight * other.cases
        return Increment(cases, self.answers + weight * other.answers, self.asked + weight * other.asked)


def select_causes(fit: Fit, fitted: Sequence[str], causes: Sequence[str]) -> Fit:
    """The fit of exactly these causes. One that was not `fitted` starts from everyone's answers."""
    if list(fitted) == list(causes):
        return fit
    old, numbers = fit.components, {cause: number for number, cause in enumerate(fitted)}
    sources = np.array([numbers.get(cause, -1) for cause in causes])  # -1 picks a row that is appended
    spans = [
        np.flatnonzero(old.hypothesis == source) if source >= 0 else np.array([-1]) for source in sources
    ]
    rows = np.concatenate(spans)

    def picked(values: Array, picks: Ints, new: Array | float) -> Array:
        return np.concatenate([values, np.broadcast_to(new, (1, *values.shape[1:]))])[picks]

    components = replace(
        old,
        likelihood=picked(old.likelihood, rows, old.marginal_likelihood),
        weight=picked(old.weight, rows, 0.0),
        hypothesis=np.repeat(np.arange(len(causes)), [len(span) for span in spans]),
        missing_rates=None if old.missing_rates is None else picked(old.missing_rates, rows, 0.0),
        ignorance=old.ignorance and old.ignorance.with_asked(picked(old.ignorance.asked, sources, 0.0)),
    )
    return Fit(components, picked(fit.pseudo_counts, sources, hp.NEW_CAUSE_PSEUDO_COUNT))


def add_increments(fit: Fit, increments: Mapping[int, Increment]) -> Fit:
    """likelihood ← (m × likelihood + counts) ÷ (m + all counts), for each hypothesis by its number."""
    if not increments:
        return fit
    old = fit.components
    likelihood, weight, described = old.likelihood.copy(), old.weight.copy(), old.described.copy()
    asked = old.ignorance.asked.copy() if old.ignorance else np.zeros_like(fit.pseudo_counts)
    for number, increment in increments.items():
        own = slice(*np.searchsorted(old.hypothesis, [number, number + 1]))
        answered = increment.answers.sum(axis=0)
        likelihood[own] += (increment.answers - answered * likelihood[own]) / (
            fit.pseudo_counts[number] + answered
        )
        weight[own] += increment.cases * _shares(weight[own])
        described |= answered > 0
        asked[number] += increment.asked
    ignorance = old.ignorance and old.ignorance.with_asked(asked)
    components = replace(old, likelihood=likelihood, weight=weight, described=described, ignorance=ignorance)
    return Fit(components, fit.pseudo_counts)


def _shares(weights: Array) -> Array:
    total = weights.sum()
    return np.asarray(weights / total) if total else np.full(len(weights), 1 / len(weights))
