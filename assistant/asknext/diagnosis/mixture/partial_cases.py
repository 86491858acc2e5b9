"""Adding cases that were asked only some questions to a hypothesis's clusters, by EM (Dempster et al. 1977).

A session chooses each question by the answers before it, so what it leaves out is missing at random. Such a
case may belong to any cluster that fits its answers, and says nothing of the questions that it never met.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asknext import hyperparameters as hp
from asknext.arrays import Array, Codes
from asknext.pools.answers import UNASKED

type Singles = NDArray[np.float32]


class ClusterSums(NamedTuple):
    """The sufficient statistics of some clusters, in cases."""

    sizes: Array  # (clusters,)
    answers: Array  # (clusters, answers, questions)
    asked: Array  # (clusters, questions)

    def deviation(self, average: Array) -> Array:
        """How far each cluster's answers lie from the average. One that it lacks is taken to be that."""
        answered = self.answers.sum(axis=1, keepdims=True)
        return np.asarray((self.answers - answered * average) / np.maximum(self.asked, 1)[:, np.newaxis])


def one_hot(answers: Codes, width: int) -> Singles:
    """(cases, answers × questions)."""
    ones = answers[:, np.newaxis] == np.arange(width)[:, np.newaxis]
    return ones.reshape(len(answers), width * answers.shape[1]).astype(np.float32)


def add_partial_cases(
    whole: ClusterSums, answers: Codes, weight: float, average: Array, most: int
) -> ClusterSums:
    """The clusters of the `whole` cases with these (cases, questions) answers, each worth `weight` cases."""
    points, asked = one_hot(answers, len(average)), (answers != UNASKED).astype(np.float32)
    seeds = _seeds(whole, points, asked, most - len(whole.sizes))
    fixed = ClusterSums(*(np.pad(each, [(0, len(seeds))] + [(0, 0)] * (each.ndim - 1)) for each in whole))
    own_clusters = np.eye(len(fixed.sizes), dtype=np.float32)[len(whole.sizes) :]

    def maximise(responsibilities: Singles) -> ClusterSums:
        responsibilities[seeds] = own_clusters  # a seed stays in the cluster that it started
        shares = responsibilities.T * np.float32(weight)
        counts = (shares @ points).reshape(fixed.answers.shape)
        return ClusterSums(
            fixed.sizes + shares.sum(axis=1), fixed.answers + counts, fixed.asked + shares @ asked
        )

    sums = maximise(np.zeros((len(points), len(fixed.sizes)), dtype=np.float32))
    for _ in range(hp.EM_ROUNDS):
        sums = maximise(_responsibilities(sums, points, average))
    return sums


def _responsibilities(sums: ClusterSums, points: Singles, average: Array) -> Singles:
    """(cases, clusters): the posterior of each case's cluster."""
    likelihood = np.maximum(average + hp.USUAL_BLEND * sums.deviation(average), hp.LIKELIHOOD_FLOOR)
    log_likelihood = np.log(likelihood, dtype=np.float32).reshape(len(likelihood), -1)
    logs = points @ log_likelihood.T + np.log(np.maximum(sums.sizes, 1e-30), dtype=np.float32)
    posterior: Singles = np.exp(logs - logs.max(axis=1, keepdims=True))
    return np.asarray(posterior / posterior.sum(axis=1, keepdims=True))


def _seeds(whole: ClusterSums, points: Singles, asked: Singles, room: int) -> list[int]:
    """The cases that start a cluster: those that contradict every cluster so far, the most asked first."""
    _, width, questions = whole.answers.shape

    def fitting(counts: Array | Singles) -> NDArray[np.bool_]:
        """(cases,): whether any of these clusters has seen no other answer than each that the case gave."""
        counts = counts.reshape(-1, width, questions)
        never = (counts == 0) & counts.any(axis=1, keepdims=True)
        contradictions = points @ never.reshape(-1, width * questions).T.astype(np.float32)
        return np.asarray((contradictions == 0).any(axis=1))

    seeds: list[int] = []
    priority = np.where(fitting(whole.answers), -1, asked.sum(axis=1))
    while len(seeds) < room and priority.max() >= 0:
        seeds.append(int(priority.argmax()))
        priority[fitting(points[seeds[-1]])] = -1
    return seeds
