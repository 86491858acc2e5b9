"""From an author's likelihoods and a pool's cases to the mixture's components."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Mask
from asknext.diagnosis.mixture import authored, missingness
from asknext.diagnosis.mixture.cases import Cases, read_cases
from asknext.diagnosis.mixture.clusters import cluster, most_clusters
from asknext.diagnosis.mixture.components import Components
from asknext.diagnosis.mixture.cross_validation import best_blend
from asknext.diagnosis.mixture.feature_selection import relevant_questions
from asknext.diagnosis.mixture.lapses import LIVE_LAPSES
from asknext.diagnosis.mixture.near_duplicates import find_near_duplicates
from asknext.diagnosis.mixture.smoothing import leave_one_out_pseudo_counts, normalised
from asknext.pools.answers import UNKNOWN
from asknext.pools.questions import Questions


@dataclass(frozen=True)
class Fit:
    """A pool's components, and the number of cases that each hypothesis's likelihoods are worth."""

    components: Components
    pseudo_counts: Array  # (hypotheses, questions)


def fit(pool: Questions, numbers: Mapping[str, int]) -> Fit:
    """The same pool always gives the same fit. `numbers` has each hypothesis's position, by its id."""
    spec = pool.revision.spec
    likelihood, stated = authored.likelihoods(pool, numbers)
    described = np.asarray(stated.any(axis=0))
    stated[: len(spec.hypotheses)] |= described  # leaving a listed hypothesis out means `p_yes`
    priors = authored.priors(spec, list(numbers))
    one_each = np.arange(len(priors))
    guess = _guess(pool, described)
    written = Components(likelihood, priors, one_each, described, guess, memory=pool.settings.memory)
    if spec.cases and len(pool):
        return _with_cases(pool, written, stated, read_cases(pool, numbers))
    sizes = np.bincount([numbers[case.hypothesis] for case in spec.cases], minlength=len(priors))
    pseudo_counts = np.where(stated, hp.LIKELIHOOD_PSEUDO_COUNT, hp.UNSTATED_PSEUDO_COUNT)
    return Fit(replace(written, weight=priors + sizes), pseudo_counts)


def widen(shared: Components, pool: Questions, numbers: Mapping[str, int]) -> Components:
    """The components of a shared pool, with the questions that a user's extension adds to it."""
    answers, questions = shared.guess.shape
    more_answers, more_questions = pool.prior.shape[1] - answers, len(pool) - questions
    if not more_answers and not more_questions:
        memory = pool.settings.memory
        return shared if shared.memory == memory else replace(shared, memory=memory)
    own = authored.likelihoods(pool, numbers, first=questions)
    likelihood = np.pad(shared.likelihood, ((0, 0), (0, more_answers), (0, more_questions)))
    likelihood[..., questions:] = own.likelihood[shared.hypothesis]
    described = np.concatenate([shared.described, own.stated.any(axis=0)])
    missing_rates, duplicates = shared.missing_rates, shared.near_duplicates
    return replace(
        shared,
        likelihood=likelihood,
        described=described,
        guess=_guess(pool, described),
        missing_rates=None if missing_rates is None else np.pad(missing_rates, ((0, 0), (0, more_questions))),
        near_duplicates=duplicates and duplicates.widened(more_answers, more_questions),
        memory=pool.settings.memory,
    )


def _guess(pool: Questions, described: Mask) -> Array:
    """(answers, questions): every answer alike, but `p_yes` where nothing is known of a question."""
    codes = np.arange(pool.prior.shape[1])[:, np.newaxis]
    uniform = (codes < pool.outcomes) / pool.outcomes
    return np.where(described, uniform, pool.prior.T)


def _with_cases(pool: Questions, written: Components, stated: Mask, cases: Cases) -> Fit:
    """Naive Bayes with Dirichlet smoothing, then split into clusters if there is room for them."""
    seen = cases.counts(*written.likelihood.shape[:2])
    sizes = np.bincount(cases.causes, minlength=len(seen))
    described = written.described | seen.any(axis=(0, 1))
    guess = _guess(pool, described)
    overall = normalised(seen.sum(axis=0) + (pool.prior.T + guess) / 2)

    prior_mean = np.where(stated[:, np.newaxis], written.likelihood, overall)
    prior_strength = np.where(stated, hp.LIKELIHOOD_PSEUDO_COUNT, leave_one_out_pseudo_counts(seen, overall))
    counts = seen + prior_strength[:, np.newaxis] * prior_mean
    average = normalised(counts)

    against_duplicates = np.where(written.described, hp.LIKELIHOOD_PSEUDO_COUNT, hp.DUPLICATE_PSEUDO_COUNT)
    from_cases_alone = described & ~written.described  # cases may well be older than an author's question
    components = replace(
        written,
        likelihood=average,
        weight=written.weight + sizes,
        described=described,
        guess=guess,
        lapses=LIVE_LAPSES,
        near_duplicates=find_near_duplicates(
            cases.answers, cases.causes, average, overall, against_duplicates
        ),
        missing_rates=missingness.missing_rates(seen.sum(axis=1), sizes, from_cases_alone),
    )
    if most_clusters(average) > 1:
        clustered, blend = np.ones(len(pool), dtype=bool), hp.USUAL_BLEND
        if sizes.sum() >= max(hp.FEWEST_CASES, 2 * len(sizes)):
            clustered = relevant_questions(cases, seen)
            cases = Cases(cases.causes, np.where(clustered, cases.answers, np.int8(UNKNOWN)))
            blend = best_blend(cases, counts, written.weight, overall)
        components = _split(components, cases, written.weight, blend, clustered)
    return Fit(components, counts.sum(axis=1))


def _split(averages: Components, cases: Cases, priors: Array, blend: float, clustered: Mask) -> Components:
    """A component for each cluster of the cases, which have answers to the `clustered` questions alone."""
    clusters = cluster(cases, averages.likelihood, priors)
    missing_rates = averages.missing_rates
    if missing_rates is not None:
        of_hypothesis = missing_rates[clusters.hypothesis]
        missing_rates = missingness.blend_missing_rates(of_hypothesis, clusters.missing_rates, clustered)
    return replace(
        averages,
        likelihood=clusters.likelihood(averages.likelihood, blend),
        weight=clusters.weight,
        hypothesis=clusters.hypothesis,
        missing_rates=missing_rates,
    )
