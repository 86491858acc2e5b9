"""Variants made from past cases: a bounded number of clusters, each blended with its hypothesis's average."""

from typing import NamedTuple

import numpy as np

from asknext.arrays import Array, Ints
from asknext.diagnosis.cases import Cases

# These bound the cost of a turn, however many cases there are.
_MOST_OF_ONE = 64  # variants of a hypothesis
_MOST_VARIANTS = 1_024
_MOST_LIKELIHOODS = 2**20

_CASES_A_CLUSTER = 24  # in the sample from which clusters are made
_ROUNDS = 5  # of k-means


class Clusters(NamedTuple):
    """A hypothesis's first variant is its average. Each other has `deviation` from that, times a blend."""

    hypothesis: Ints  # (variants,), ascending
    weight: Array  # (variants,): the prior, in cases
    deviation: Array  # (variants, answers, questions)
    gaps: Array  # (variants, questions): the share of its cases with no answer

    def likelihood(self, average: Array, blend: float) -> Array:
        """(variants, answers, questions). At 0 answers are independent, and at 1 only the cases count."""
        return average[self.hypothesis] + blend * self.deviation


def room(average: Array) -> int:
    """The number of clusters that each hypothesis may have. average: (hypotheses, answers, questions)."""
    return min(_MOST_OF_ONE, _MOST_VARIANTS // len(average), _MOST_LIKELIHOODS // max(average.size, 1)) - 1


def cluster(cases: Cases, average: Array, priors: Array) -> Clusters:
    """Each hypothesis's average, weighted by its prior, then its clusters, weighted by their cases."""
    weights, deviations, gaps, most = [], [], [], room(average)
    for cause, usual in enumerate(average):
        rows = np.flatnonzero(cases.causes == cause)
        said = (
            cases.answers[rows[: most * _CASES_A_CLUSTER], np.newaxis] == np.arange(len(usual))[:, np.newaxis]
        )
        shares, means = _k_means(said.reshape(len(said), usual.size).astype(np.float32), most)
        means = means.reshape(len(means), *usual.shape)
        weights.append([priors[cause], *(shares * len(rows))])
        known = means.sum(axis=1)  # the rest of a cluster's answers are taken to be the average ones
        gaps += [[shares @ (1 - known)], 1 - known]
        deviations += [np.zeros((1, *usual.shape)), means - known[:, np.newaxis] * usual]
    hypothesis = np.repeat(np.arange(len(average)), list(map(len, weights)))
    return Clusters(hypothesis, np.concatenate(weights), np.concatenate(deviations), np.concatenate(gaps))


def _k_means(points: Array, most: int) -> tuple[Array, Array]:
    """The share of the points in each cluster, and its mean. It starts from the first distinct points."""
    distinct = {np.packbits(point > 0).tobytes(): point for point in points}
    if not distinct:
        return np.zeros(0), points
    means = np.array(list(distinct.values())[:most])
    for _ in range(_ROUNDS if len(distinct) > most else 1):
        nearest = (points @ means.T - (means**2).sum(axis=1) / 2).argmax(axis=1)
        members = (nearest == np.unique(nearest)[:, np.newaxis]).astype(np.float32)
        sums, sizes = members @ points, members.sum(axis=1, keepdims=True)
        means = sums / sizes
    return sizes[:, 0].astype(float) / len(points), sums / sizes.astype(float)
