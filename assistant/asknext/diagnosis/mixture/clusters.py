"""Components made from past cases: a bounded number of clusters for each hypothesis."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asknext import hyperparameters as hp
from asknext.arrays import Array, Ints
from asknext.diagnosis.mixture.cases import Cases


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
    most, codes = most_clusters(average), np.arange(average.shape[1])[:, np.newaxis]
    for cause, own_average in enumerate(average):
        rows = np.flatnonzero(cases.causes == cause)
        one_hot = cases.answers[rows[: most * hp.CASES_PER_CLUSTER], np.newaxis] == codes
        points = one_hot.reshape(len(one_hot), own_average.size).astype(np.float32)
        shares, centroids = _k_means(points, most)
        centroids = centroids.reshape(len(centroids), *own_average.shape)
        known = centroids.sum(axis=1)  # the rest of a cluster's answers are taken to be the average ones
        weights.append([priors[cause], *(shares * len(rows))])
        missing_rates += [[shares @ (1 - known)], 1 - known]
        deviations += [np.zeros((1, *own_average.shape)), centroids - known[:, np.newaxis] * own_average]
    hypothesis = np.repeat(np.arange(len(average)), list(map(len, weights)))
    return Clusters(
        hypothesis, np.concatenate(weights), np.concatenate(deviations), np.concatenate(missing_rates)
    )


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
