"""Components made from past cases: a bounded number of clusters for each hypothesis."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asknext import hyperparameters as hp
from asknext.arrays import Array, Codes, Ints
from asknext.diagnosis.mixture.cases import Cases
from asknext.diagnosis.mixture.partial_cases import ClusterSums, add_partial_cases, one_hot
from asknext.pools.answers import UNASKED


class Clusters(NamedTuple):
    """A hypothesis's first component is its average. Each other has `deviation` from that, times a blend."""

    hypothesis: Ints  # (components,), ascending
    weight: Array  # (components,): the prior, in cases
    deviation: Array  # (components, answers, questions)
    missing_rates: Array  # (components, questions): the share of its cases with no answer

    def likelihood(self, average: Array, blend: float) -> Array:
        """(components, answers, questions). At 0 answers are independent, and at 1 only the cases count."""
        return average[self.hypothesis] + blend * self.deviation


def most_clusters(average: Array) -> int:
    """The number of clusters that each hypothesis may have. average: (hypotheses, answers, questions)."""
    by_count = hp.COMPONENTS // len(average)
    by_size = hp.COMPONENT_LIKELIHOODS // max(average.size, 1)
    return min(hp.COMPONENTS_PER_HYPOTHESIS, by_count, by_size) - 1


def cluster(cases: Cases, average: Array, priors: Array) -> Clusters:
    """Each hypothesis's average, weighted by its prior, then its clusters, weighted by their cases."""
    weights, deviations, missing_rates = [], [], []
    most, is_whole = most_clusters(average), cases.are_whole()
    sample = most * hp.CASES_PER_CLUSTER
    for cause, own_average in enumerate(average):
        whole = np.flatnonzero((cases.causes == cause) & is_whole)
        partial = np.flatnonzero((cases.causes == cause) & ~is_whole)
        sums = _cluster_whole_cases(cases.answers[whole[:sample]], len(whole), len(own_average), most)
        if len(partial):
            weight = max(len(partial) / sample, 1.0)
            sums = add_partial_cases(sums, cases.answers[partial[:sample]], weight, own_average, most)
        unknown = sums.asked - sums.answers.sum(axis=1)
        weights.append([priors[cause], *sums.sizes])
        missing_rates.append(unknown.sum(axis=0, keepdims=True) / np.maximum(sums.asked.sum(axis=0), 1))
        missing_rates.append(unknown / np.maximum(sums.asked, 1))
        deviations += [np.zeros((1, *own_average.shape)), sums.deviation(own_average)]
    hypothesis = np.repeat(np.arange(len(average)), list(map(len, weights)))
    return Clusters(
        hypothesis, np.concatenate(weights), np.concatenate(deviations), np.concatenate(missing_rates)
    )


def _cluster_whole_cases(sample: Codes, cases: int, width: int, most: int) -> ClusterSums:
    """The clusters of a (sample, questions) of so many cases, with at most `width` answers a question."""
    shares, centroids = _k_means(one_hot(sample, width), most)
    sizes = shares * cases
    answers = (centroids * sizes[:, np.newaxis]).reshape(len(sizes), width, sample.shape[1])
    return ClusterSums(sizes, answers, np.outer(sizes, (sample != UNASKED).any(axis=0)))


def _k_means(points: NDArray[np.float32], most: int) -> tuple[Array, Array]:
    """Lloyd's algorithm, from the first distinct points: each cluster's share of them, and its centroid."""
    distinct = {np.packbits(point > 0).tobytes(): point for point in points}
    if not distinct:
        return np.zeros(0), points.astype(float)
    centroids = np.array(list(distinct.values())[:most])
    for _ in range(hp.K_MEANS_ROUNDS if len(distinct) > most else 1):
        nearest = (points @ centroids.T - (centroids**2).sum(axis=1) / 2).argmax(axis=1)
        members = (nearest == np.unique(nearest)[:, np.newaxis]).astype(np.float32)
        sums, sizes = members @ points, members.sum(axis=1, keepdims=True)
        centroids = sums / sizes
    return sizes[:, 0].astype(float) / len(points), sums / sizes.astype(float)
