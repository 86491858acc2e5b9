"""What sessions believe about the cause, and what a further answer would do to that."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from asknext import measure
from asknext.arrays import Array, Ints, Mask
from asknext.diagnosis.variants import Variants

FLOOR = 1e-3  # the least likelihood in an update, so that a mistyped answer loses no cause for good
_MISFIT = np.log(50)  # log-odds for "something else" at which nothing fits
_CELLS = 2**17  # numbers worked on at a time
_RIVAL = 0.01  # a variant still matters at this share of the strongest rival's probability
_ALIKE = 1e-6  # likelihoods that differ by less are the same


@dataclass(frozen=True)
class Belief:
    """The beliefs of a wave of sessions. Every array has a row for each."""

    variants: Variants
    log_prior: Array  # (sessions, variants); -inf once ruled out
    evidence: Array  # (sessions, variants): log-odds of the answers, against "something else"
    contradictions: Array  # (sessions, variants): answers that the variant calls impossible

    @classmethod
    def start(cls, variants: Variants, sessions: int) -> "Belief":
        """Beliefs before any answer."""
        nothing = np.zeros((sessions, len(variants)))
        return cls(variants, nothing + variants.log_prior, nothing, nothing)

    def __getitem__(self, rows: Ints | Mask | slice) -> "Belief":
        return Belief(self.variants, self.log_prior[rows], self.evidence[rows], self.contradictions[rows])

    def after(self, questions: Ints, answers: Ints) -> "Belief":
        """The beliefs after more answers. Both are (sessions, facts), oldest first; a negative answer is none."""
        variants, counts = self.variants, answers >= 0
        answers = answers * counts
        likelihood = variants.likelihood.transpose(1, 2, 0)[answers, questions]
        otherwise = np.maximum(variants.overall[answers, questions], 0.1)
        log_odds = np.log(np.maximum(likelihood, FLOOR) / otherwise[..., np.newaxis])
        kept = variants.memory ** counts.sum(axis=1, keepdims=True)
        weights = (counts * kept / variants.memory ** counts.cumsum(axis=1))[:, np.newaxis]
        return Belief(
            variants,
            self.log_prior,
            kept * self.evidence + (weights @ log_odds)[:, 0],
            kept * self.contradictions + (weights @ (likelihood == 0))[:, 0],
        )

    def without(self, hypotheses: Mask) -> "Belief":
        """The beliefs with some hypotheses ruled out. At least one must remain."""
        log_prior = np.where(hypotheses[self.variants.hypothesis], -np.inf, self.log_prior)
        log_prior -= np.logaddexp.reduce(log_prior, axis=1, keepdims=True)
        return Belief(self.variants, log_prior, self.evidence, self.contradictions)

    @cached_property
    def weights(self) -> Array:
        """(sessions, variants): the probability of each variant."""
        logs = self.log_prior + self.evidence
        weights = np.exp(logs - logs.max(axis=1, keepdims=True))
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    @cached_property
    def probabilities(self) -> Array:
        """(sessions, hypotheses)."""
        return self._by_hypothesis(self.weights)

    @cached_property
    def predicted(self) -> Array:
        """(sessions, questions, answers): the probability of each answer."""
        likelihood = self.variants.likelihood
        flat = self.weights @ likelihood.reshape(len(likelihood), -1)
        return np.asarray(flat.reshape(len(flat), *likelihood.shape[1:]).swapaxes(1, 2))

    @cached_property
    def information_gain(self) -> Array:
        """(sessions, questions): bits that each answer is expected to reveal about the hypothesis (Lindley 1956)."""
        if self.variants.is_plain:
            ambiguity = self.weights @ self.variants.ambiguity
        else:
            ambiguity = self.measure(lambda joint: measure.entropy(joint, axis=1).sum(axis=1))
            ambiguity -= measure.entropy(self.probabilities)[:, np.newaxis]
        gain = measure.entropy(self.predicted) - ambiguity
        return np.asarray(gain * (gain > 1e-12))

    @cached_property
    def nothing_fits(self) -> Mask:
        """Sessions whose answers contradict every hypothesis, or are far likelier under none of them."""
        contradicted = ((self.contradictions > 0.5) | (self.log_prior < -1e5)).all(axis=1)
        return np.asarray(
            contradicted | (np.logaddexp.reduce(self.log_prior + self.evidence, axis=1) < -_MISFIT)
        )

    def surprises(self, questions: Ints) -> tuple[Array, Array]:
        """For one question a session: each answer's probability, and the bits by which it would move the belief."""
        joint = self._by_hypothesis(self.weights[:, np.newaxis] * self.variants.likelihood.T[questions])
        predicted = joint.sum(axis=2)
        after = joint / np.maximum(predicted, 1e-300)[..., np.newaxis]
        before = np.log2(np.maximum(self.probabilities, 1e-300))[:, np.newaxis]
        bits = -measure.entropy(after) - (after * before).sum(axis=2)
        return predicted, bits * (bits > 1e-12)

    def can_help(self, offered: Mask) -> Mask:
        """Sessions in which some offered question could tell the leading hypothesis from its rivals."""
        helps = ((self.information_gain > 0.1) & offered).any(axis=1)
        for row in np.flatnonzero(~helps):
            weights = self.weights[row]
            rival = weights[self.variants.hypothesis != self.probabilities[row].argmax()].max(initial=0)
            spread = np.ptp(self.variants.likelihood[weights >= _RIVAL * rival], axis=0)
            helps[row] = rival > 0 and (spread[:, offered[row]] > _ALIKE).any()
        return np.asarray(helps)

    def measure(self, criterion: Callable[[Array], Array]) -> Array:
        """(sessions, questions): a function of P(hypothesis, answer), worked out in pieces of bounded size.

        The criterion takes (sessions, hypotheses, answers, questions), and returns (sessions, questions).
        """
        _, answers, questions = self.variants.likelihood.shape
        values = np.empty((len(self.weights), questions))
        columns = max(1, _CELLS // (len(self.variants.starts) * answers))
        rows = max(1, columns // max(questions, 1))
        for row in range(0, len(values), rows):
            for column in range(0, questions, columns):
                piece = slice(row, row + rows), slice(column, column + columns)
                values[piece] = criterion(self._joint(*piece))
        return values

    def _joint(self, rows: slice, columns: slice) -> Array:
        weights, likelihood = self.weights[rows], self.variants.likelihood[..., columns]
        if self.variants.is_plain:
            return weights[..., np.newaxis, np.newaxis] * likelihood
        parts = [weights[:, span] @ likelihood[span].swapaxes(0, 1) for span in self.variants.spans]
        return np.array(parts).transpose(2, 0, 1, 3)

    def _by_hypothesis(self, values: Array) -> Array:
        return values if self.variants.is_plain else np.add.reduceat(values, self.variants.starts, axis=-1)
