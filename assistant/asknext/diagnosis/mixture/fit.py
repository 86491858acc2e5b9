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
from asknext.diagnosis.mixture.ignorance import Ignorance
from asknext.diagnosis.mixture.lapses import LIVE_LAPSES
from asknext.diagnosis.mixture.near_duplicates import find_near_duplicates
from asknext.diagnosis.mixture.smoothing import authors_pseudo_count, leave_one_out_pseudo_counts, normalised
from asknext.pools.questions import Questions


@dataclass(frozen=True)
class Fit:
    """A pool's components, and the number of cases that each hypothesis's likelihoods are worth."""

    components: Components
    pseudo_counts: Array  # (hypotheses, questions)


def fit(pool: Questions, numbers: Mapping[str, int], reported: Cases | None = None) -> Fit:
    """The same pool and outcomes always give the same fit. `numbers` has each hypothesis's position."""
    spec, hypotheses = pool.revision.spec, len(numbers)
    imported = read_cases(pool, numbers)
    cases = imported.shuffled_with(reported)
    likelihood, stated = authored.likelihoods(pool, numbers, hypotheses)
    described = np.asarray(stated.any(axis=0))
    stated[: len(spec.hypotheses)] |= described  # leaving a listed hypothesis out means `p_yes`
    sizes = np.bincount(cases.causes, minlength=hypotheses)
    priors = authored.priors(spec, sizes)
    asked = cases.asked(hypotheses)
    ignorance = (
        None if described.any() else Ignorance.of(asked, imported.asked(hypotheses) > 0, ~pool.is_open)
    )
    written = Components(
        likelihood,
        priors,
        np.arange(hypotheses),
        described,
        random_answers(pool, described),
        ignorance=ignorance,
        memory=pool.settings.memory,
    )
    if cases.answers.size:
        return _with_cases(pool, written, stated, cases, asked)
    pseudo_counts = np.where(stated, hp.LIKELIHOOD_PSEUDO_COUNT, hp.UNSTATED_PSEUDO_COUNT)
    return Fit(replace(written, weight=priors + sizes), pseudo_counts)


def random_answers(pool: Questions, described: Mask) -> Array:
    """(answers, questions): every answer alike, but `p_yes` where nothing is known of a question."""
    codes = np.arange(pool.prior.shape[1])[:, np.newaxis]
    uniform = (codes < pool.outcomes) / pool.outcomes
    return np.where(described, uniform, pool.prior.T)


def _with_cases(pool: Questions, written: Components, stated: Mask, cases: Cases, asked: Array) -> Fit:
    """Naive Bayes with Dirichlet smoothing, then split into clusters as far as the cases bear those out."""
    seen = cases.counts(*written.likelihood.shape[:2])
    described = written.described | seen.any(axis=(0, 1))
    guess = random_answers(pool, described)
    overall = normalised(seen.sum(axis=0) + (pool.prior.T + guess) / 2)

    refines_author = bool(written.described.any()) and not pool.revision.spec.cases  # by outcomes alone
    authors_worth = hp.LIKELIHOOD_PSEUDO_COUNT
    if refines_author:
        authors_worth = authors_pseudo_count(seen, written.likelihood, stated)
    prior_mean = np.where(stated[:, np.newaxis], written.likelihood, overall)
    prior_strength = np.where(stated, authors_worth, leave_one_out_pseudo_counts(seen, overall))
    prior_counts = prior_strength[:, np.newaxis] * prior_mean
    counts = seen + prior_counts
    from_cases_alone = described & ~written.described  # cases may well be older than an author's question
    components = replace(
        written,
        likelihood=normalised(counts),
        weight=written.weight + np.bincount(cases.causes, minlength=len(seen)),
        described=described,
        guess=guess,
        missing_rates=missingness.missing_rates(seen.sum(axis=1), asked, from_cases_alone),
    )

    # A partial case was asked what an earlier fit chose, and would bear that fit out.
    whole = cases.rows(cases.are_whole())
    if not refines_author:  # whose likelihoods allow for wrong answers, as live sessions do
        components = _with_noise(components, whole, overall, written.described)
    if most_clusters(components.likelihood) > 1:
        enough = max(hp.FEWEST_CASES, 2 * len(seen))
        clustered = (
            relevant_questions(cases, seen) if len(cases.causes) >= enough else np.ones_like(described)
        )
        judges = cases if refines_author else whole
        blend, candidates = (0.0, (0.0, *hp.BLENDS)) if refines_author else (hp.USUAL_BLEND, hp.BLENDS)
        if len(judges.causes) >= enough:
            judged = judges.counts(*seen.shape[:2]) + prior_counts
            blend = best_blend(judges.only(clustered), judged, written.weight, overall, candidates)
        if blend:
            components = _split(components, cases.only(clustered), written.weight, blend, clustered)
    return Fit(components, counts.sum(axis=1))


def _with_noise(averages: Components, whole: Cases, overall: Array, authored_questions: Mask) -> Components:
    """With lapses, and the near-duplicates that the whole cases show."""
    pseudo_counts = np.where(authored_questions, hp.LIKELIHOOD_PSEUDO_COUNT, hp.DUPLICATE_PSEUDO_COUNT)
    duplicates = find_near_duplicates(
        whole.answers, whole.causes, averages.likelihood, overall, pseudo_counts
    )
    return replace(averages, lapses=LIVE_LAPSES, near_duplicates=duplicates)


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
