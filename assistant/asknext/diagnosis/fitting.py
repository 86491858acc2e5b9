"""From an author's likelihoods and a pool's cases to variants."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from asknext import measure
from asknext.arrays import UNKNOWN, Array, Ints, Mask
from asknext.diagnosis import authored
from asknext.diagnosis.cases import Cases, read_cases, smoothing
from asknext.diagnosis.clusters import Clusters, cluster, room
from asknext.diagnosis.relevance import relevant
from asknext.diagnosis.twins import find_twins
from asknext.diagnosis.variants import FLOOR, MIXED, Variants

if TYPE_CHECKING:
    from asknext.pool import Pool

_UNSTATED_WORTH = 4.0  # cases that `p_yes` is worth where there are no likelihoods, and only outcomes to come
_TWIN_DOUBT = 0.25  # cases, for a question without likelihoods
_GAPS_BLEND = 0.8  # the weight of a cluster's own gaps, against its hypothesis's

_BLENDS = np.array([0.2, 0.4, 0.6, 0.8, 0.95])
_USUAL_BLEND = 0.8  # where cases are too few to choose by
_FEWEST_CASES = 30  # or two a hypothesis, to choose a blend and the relevant questions by
_FOLDS = 4
_HELD_OUT = 400  # cases, over all folds
_ASKED = 24  # questions put to each


@dataclass(frozen=True)
class Fit:
    """A pool's variants, and the number of cases that each hypothesis's likelihoods are worth."""

    variants: Variants
    worth: Array  # (hypotheses, questions)


def fit(pool: Pool, numbers: Mapping[str, int]) -> Fit:
    """The same pool always gives the same fit."""
    spec = pool.edition.spec
    likelihood, stated = authored.likelihoods(pool, numbers)
    stated[: len(spec.hypotheses)] |= stated.any(axis=0)  # leaving a listed hypothesis out means `p_yes`
    priors, described = authored.priors(spec, list(numbers)), np.asarray(stated.any(axis=0))
    variants = Variants(
        likelihood,
        priors,
        np.arange(len(priors)),
        described,
        guess(pool, described),
        memory=pool.settings.memory,
    )
    if not spec.cases or not len(pool):
        variants.weight[:] += np.bincount(
            [numbers[case.hypothesis] for case in spec.cases], minlength=len(priors)
        )
        return Fit(variants, np.where(stated, authored.LIKELIHOOD_WORTH, _UNSTATED_WORTH))
    return _with_cases(pool, variants, stated, read_cases(pool, numbers))


def widen(fitted: Variants, pool: Pool, numbers: Mapping[str, int]) -> Variants:
    """The variants of a shared pool, with the questions that a user's extension adds to it."""
    (answers, shared), shape = fitted.guess.shape, pool.prior.T.shape
    if shape == (answers, shared):
        return (
            replace(fitted, memory=pool.settings.memory) if fitted.memory != pool.settings.memory else fitted
        )
    own = authored.likelihoods(pool, numbers, first=shared)
    likelihood = np.zeros((len(fitted.weight), *shape))
    likelihood[:, :answers, :shared], likelihood[..., shared:] = (
        fitted.likelihood,
        own.likelihood[fitted.hypothesis],
    )
    described = np.concatenate([fitted.described, own.stated.any(axis=0)])
    return replace(
        fitted,
        likelihood=likelihood,
        described=described,
        guess=guess(pool, described),
        gaps=None if fitted.gaps is None else np.pad(fitted.gaps, ((0, 0), (0, shape[1] - shared))),
        twins=fitted.twins and fitted.twins.widened(shape[0] - answers, shape[1] - shared),
        memory=pool.settings.memory,
    )


def guess(pool: Pool, described: Mask) -> Array:
    """(answers, questions): every answer alike, but `p_yes` where nothing is known of a question."""
    sizes = np.array([len(answers) or 2 for answers in pool.answers], dtype=np.int64)
    return np.where(described, (np.arange(pool.prior.shape[1])[:, np.newaxis] < sizes) / sizes, pool.prior.T)


def _with_cases(pool: Pool, written: Variants, stated: Mask, cases: Cases) -> Fit:
    seen = cases.counts(*written.likelihood.shape[:2])
    described = written.described | seen.any(axis=(0, 1))
    anyhow = guess(pool, described)
    overall = _shares(seen.sum(axis=0) + (pool.prior.T + anyhow) / 2)
    worth = np.where(stated, authored.LIKELIHOOD_WORTH, smoothing(seen, overall))
    counts = seen + worth[:, np.newaxis] * np.where(stated[:, np.newaxis], written.likelihood, overall)
    average, sizes = _shares(counts), np.bincount(cases.causes, minlength=len(counts))
    doubt = np.where(written.described, authored.LIKELIHOOD_WORTH, _TWIN_DOUBT)
    variants = replace(
        written,
        likelihood=average,
        weight=written.weight + sizes,
        described=described,
        guess=anyhow,
        care=MIXED,
        twins=find_twins(cases.answers, cases.causes, average, overall, doubt),
        gaps=_gaps(seen.sum(axis=1), sizes[:, np.newaxis], described & ~written.described),
    )
    if room(average) > 1:
        used, blend = np.ones(len(pool), dtype=bool), _USUAL_BLEND
        if sizes.sum() >= max(_FEWEST_CASES, 2 * len(sizes)):
            used = relevant(cases, seen)
            cases = Cases(cases.causes, np.where(used, cases.answers, np.int8(UNKNOWN)))
            blend = _best_blend(cases, counts, written.weight, overall)
        variants = _split(variants, cluster(cases, average, written.weight), blend, used)
    return Fit(variants, counts.sum(axis=1))


def _gaps(answered: Array, sizes: Ints, learned: Mask) -> Array | None:
    """(hypotheses, questions): the share of cases with no answer, after adding one case like everyone's.

    Only questions `learned` from cases alone have gaps: cases may well be older than an author's question.
    """
    missing = (sizes - answered) * learned
    return (missing + missing.sum(axis=0) / sizes.sum()) / (sizes + 1) if missing.any() else None


def _split(averages: Variants, clusters: Clusters, blend: float, used: Mask) -> Variants:
    """Variants for the clusters, which were made from the questions `used`."""
    gaps = averages.gaps
    if gaps is not None:
        gaps = gaps[clusters.hypothesis]
        gaps += _GAPS_BLEND * (clusters.gaps - gaps) * (used & gaps.any(axis=0))
    likelihood = clusters.likelihood(averages.likelihood, blend)
    return replace(
        averages, likelihood=likelihood, weight=clusters.weight, hypothesis=clusters.hypothesis, gaps=gaps
    )


def _best_blend(cases: Cases, counts: Array, priors: Array, overall: Array) -> float:
    """The blend under which held-out cases, each asked a few questions, best point to their causes."""
    size = len(cases.causes)
    fold, fits = size // _FOLDS, np.zeros(len(_BLENDS))
    step = fold if fold < _HELD_OUT else _HELD_OUT
    for first in range(0, min(_HELD_OUT, _FOLDS * fold), step):
        held_out = cases.rows(slice(first, first + step))
        rest = cases.rows(np.r_[:first, first + step : size])
        average = _shares(np.maximum(counts - held_out.counts(*counts.shape[:2]), 0))
        fits += _fits(rest, held_out, average, priors, overall)
    return float(_BLENDS[fits.argmax()])


def _fits(rest: Cases, held_out: Cases, average: Array, priors: Array, overall: Array) -> Array:
    """(blends,): the log-probability of the held-out causes. Questions whose answers vary are asked most."""
    clusters = cluster(rest, average, priors)
    waits = np.random.default_rng(0).exponential(size=held_out.answers.shape)
    waits /= (held_out.answers >= 0) * measure.entropy(overall, axis=0) ** 2 + 1e-9
    questions = waits.argpartition(min(_ASKED, held_out.answers.shape[1]) - 1, axis=1)[:, :_ASKED]
    answers = np.take_along_axis(held_out.answers, questions, axis=1)
    blends = _BLENDS.reshape(-1, 1, 1).astype(np.float32)
    usual = np.maximum(average[clusters.hypothesis], FLOOR).T.astype(np.float32, order="C")
    deviation = clusters.deviation.T.astype(np.float32, order="C")
    posterior = np.tile(clusters.weight, (len(_BLENDS), len(answers), 1))
    for question, answer in zip(questions.T, answers.T, strict=True):
        given, known = (question, answer.clip(0)), answer[:, np.newaxis] >= 0
        posterior *= np.where(known, usual[given], 1) + blends * (deviation[given] * known)
    right = (posterior * (clusters.hypothesis == held_out.causes[:, np.newaxis])).sum(axis=2)
    return np.asarray(np.log(right / posterior.sum(axis=2) + FLOOR).sum(axis=1))


def _shares(counts: Array) -> Array:
    return np.asarray(counts / counts.sum(axis=-2, keepdims=True))
