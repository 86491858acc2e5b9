"""What sessions believe about the cause, and what a further answer would do to that."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from asknext import measure
from asknext.arrays import Array, Ints, Mask
from asknext.diagnosis.twins import Sides
from asknext.diagnosis.variants import EXACT, NEVER, Variants

FLOOR = 1e-3  # the least likelihood in an update, so that a mistyped answer loses no cause for good
_MISFIT = 30  # odds of "another cause" at which nothing fits; a true model gets there once in so many at most
_RIVAL = 0.01  # a variant still matters at this share of the strongest rival's probability
_CLEARLY_HELPS = 0.1  # bits
_DIGITS = 12  # of bits. The rest is rounding error, which must not break a tie
_CELLS = 2**16  # numbers worked on at a time
_TINY = 1e-300


@dataclass(frozen=True)
class Belief:
    """The beliefs of a wave of sessions. Every array has a row for each."""

    variants: Variants
    log_prior: Array  # (sessions, kinds of care, variants); -inf once ruled out
    evidence: Array  # (sessions, kinds of care, variants): log-odds of the answers against "another cause"
    contradictions: Array  # (sessions, variants): the answers that a variant calls impossible
    heard: Sides  # (sessions, sets of twins)

    @classmethod
    def start(cls, variants: Variants, sessions: int) -> "Belief":
        """Beliefs before any answer."""
        nothing = np.zeros((sessions, *variants.log_prior.shape))
        heard = variants.twins.silence(sessions) if variants.twins else np.zeros((sessions, 0), dtype=np.int8)
        return cls(variants, nothing + variants.log_prior, nothing, nothing[:, 0], heard)

    def __getitem__(self, rows: Ints | Mask | slice) -> "Belief":
        arrays = self.log_prior[rows], self.evidence[rows], self.contradictions[rows]
        return Belief(self.variants, *arrays, self.heard[rows])

    def after(self, questions: Ints, answers: Ints) -> "Belief":
        """After more answers. Both are (sessions, facts), oldest first; a negative answer moves nothing."""
        belief, facts = self, max(1, 16 * _CELLS // max(self.evidence.size, 1))
        for first in range(0, questions.shape[1], facts):
            belief = belief._after(questions[:, first : first + facts], answers[:, first : first + facts])
        return belief

    def without(self, hypotheses: Mask) -> "Belief":
        """The beliefs with some hypotheses ruled out. At least one must remain."""
        log_prior = np.where(hypotheses[self.variants.hypothesis], -np.inf, self.log_prior)
        log_prior -= _normalised(log_prior)[1][:, np.newaxis, np.newaxis]
        return Belief(self.variants, log_prior, self.evidence, self.contradictions, self.heard)

    @cached_property
    def probabilities(self) -> Array:
        """(sessions, hypotheses)."""
        return self.variants.by_hypothesis(self._weights)

    @cached_property
    def predicted(self) -> Array:
        """(sessions, questions, answers): the probability of each answer."""
        likelihood = self.variants.likelihood
        sums = self._careful @ likelihood.reshape(len(likelihood), -1)
        sums = sums.reshape(len(sums), 1, *likelihood.shape[1:])
        shares = self._shares.sum(axis=1, keepdims=True)
        return self._as_answered(sums, shares, slice(None), slice(None))[:, 0].swapaxes(1, 2)

    @cached_property
    def information_gain(self) -> Array:
        """(sessions, questions): the bits expected of each answer about the hypothesis (Lindley 1956)."""
        if self.variants.care is EXACT:
            ambiguity = self._weights @ self.variants.ambiguity
        else:
            together = self.measure(lambda joint: measure.entropy(joint, axis=1).sum(axis=1))
            ambiguity = together - measure.entropy(self.probabilities)[:, np.newaxis]
        return _rounded(measure.entropy(self.predicted) - ambiguity)

    @cached_property
    def variant_gain(self) -> Array:
        """(sessions, questions): about the bits that each answer would reveal of the variant."""
        return _rounded(measure.entropy(self.predicted) - self._weights @ self.variants.ambiguity)

    @cached_property
    def nothing_fits(self) -> Mask:
        """The sessions whose answers contradict every hypothesis, or are far likelier under another cause."""
        refuted = (self.contradictions > 0.5) | (self.log_prior[:, 0] < NEVER / 2)
        return np.asarray(refuted.all(axis=1) | (self._posterior[1] < -np.log(_MISFIT)))

    def surprises(self, questions: Ints) -> tuple[Array, Array]:
        """For a question a session: each answer's probability, and the bits by which it moves the belief."""
        variants = self.variants
        joint = variants.by_hypothesis(self._careful[:, np.newaxis] * variants.likelihood.T[questions])
        if variants.care is not EXACT:
            echo = self._echo[np.arange(len(questions)), :, questions]
            joint *= 1 - echo.sum(axis=1)[:, np.newaxis, np.newaxis]
            joint += np.stack([echo, variants.guess.T[questions]], axis=2) @ self._shares.swapaxes(1, 2)
        predicted = joint.sum(axis=2)
        after = joint / np.maximum(predicted, _TINY)[..., np.newaxis]
        odds = np.maximum(after, _TINY) / np.maximum(self.probabilities, _TINY)[:, np.newaxis]
        return predicted, _rounded((after * np.log2(odds)).sum(axis=2))

    def can_help(self, offered: Mask) -> Mask:
        """The sessions in which some offered question bears on the leading hypothesis against its rivals.

        A question that tells nothing alone counts if it might together with another.
        """
        variants = self.variants
        helps = np.asarray(((self.information_gain > _CLEARLY_HELPS) & offered).any(axis=1))
        for row in np.flatnonzero(~helps):
            weights, leader = self._weights[row], self.probabilities[row].argmax()
            if rival := weights[variants.hypothesis != leader].max(initial=0):
                first, *rest = np.flatnonzero(weights >= _RIVAL * rival)
                gaps = (np.abs(variants.likelihood[other] - variants.likelihood[first]) for other in rest)
                helps[row] = any(((gap > 1e-9) & offered[row]).any() for gap in gaps)
        return helps

    def measure(self, criterion: Callable[[Array], Array]) -> Array:
        """(sessions, questions): a function of P(hypothesis, answer), worked out in pieces of bounded size.

        The criterion takes (sessions, hypotheses, answers, questions), and returns (sessions, questions).
        """
        answers, questions = self.variants.guess.shape
        values = np.empty((len(self.evidence), questions))
        width = max(1, _CELLS // (len(self.variants.starts) * answers))
        height = max(1, width // max(questions, 1))
        for left in range(0, questions, width):
            for top in range(0, len(values), height):
                rows, columns = slice(top, top + height), slice(left, left + width)
                sums = self.variants.joint(self._careful[rows], columns)
                values[rows, columns] = criterion(self._as_answered(sums, self._shares[rows], rows, columns))
        return values

    def _after(self, questions: Ints, answers: Ints) -> "Belief":
        variants, heard = self.variants, self.heard
        counts = (answers >= 0) & variants.described[questions]
        given = answers * counts, questions
        exact = variants.likelihood.transpose(1, 2, 0)[given]
        likelihood, otherwise = np.maximum(exact, FLOOR), variants.otherwise[given][..., np.newaxis]
        if variants.twins:
            heard, echoes = variants.twins.hear(heard, questions, answers)
            echo, fresh = (
                np.take_along_axis(echoes, given[0][..., np.newaxis], 2),
                1 - echoes.sum(2, keepdims=True),
            )
            likelihood, otherwise = fresh * likelihood + echo, fresh * otherwise + echo
        if variants.care is EXACT:
            odds = (likelihood / np.maximum(otherwise, FLOOR))[:, np.newaxis]
        else:
            slips, guess = (
                variants.care.slips.reshape(-1, 1, 1),
                variants.guess[given][:, np.newaxis, :, np.newaxis],
            )
            odds = (1 - slips) * likelihood[:, np.newaxis] + slips * guess
            odds = np.maximum(odds, _TINY) / np.maximum(otherwise, FLOOR)[:, np.newaxis]
        weights, kept = _faded(counts, variants.memory)
        evidence = kept * self.evidence + (weights[:, np.newaxis] @ np.log(odds))[:, :, 0]
        contradictions = kept * self.contradictions[:, np.newaxis] + weights @ (exact == 0)
        return Belief(variants, self.log_prior, evidence, contradictions[:, 0], heard)

    def _as_answered(self, sums: Array, shares: Array, rows: slice, columns: slice) -> Array:
        """Add echoes and slips to (sessions, hypotheses, answers, questions) sums over careful answers."""
        variants = self.variants
        if variants.twins:
            echo = self._echo[rows, np.newaxis, :, columns]
            sums *= 1 - echo.sum(axis=2, keepdims=True)
            sums += shares[..., 0, np.newaxis, np.newaxis] * echo
        if variants.care is not EXACT:
            sums += shares[..., 1, np.newaxis, np.newaxis] * variants.guess[:, columns]
        return sums

    @cached_property
    def _posterior(self) -> tuple[Array, Array]:
        return _normalised(self.log_prior + self.evidence)

    @cached_property
    def _weights(self) -> Array:
        """(sessions, variants): the probability of each variant."""
        return np.asarray(self._posterior[0].sum(axis=1))

    @cached_property
    def _careful(self) -> Array:
        """(sessions, variants): the probability of each variant, and that the next answer is no slip."""
        return np.asarray((1 - self.variants.care.slips) @ self._posterior[0])

    @cached_property
    def _shares(self) -> Array:
        """(sessions, hypotheses, 2): each hypothesis's probability, with no slip next and with one."""
        slips = self.variants.care.slips
        return self.variants.by_hypothesis(np.array([1 - slips, slips]) @ self._posterior[0]).swapaxes(1, 2)

    @cached_property
    def _echo(self) -> Array:
        """(sessions, answers, questions): the probability that each answer comes as a twin's echo."""
        twins, shape = self.variants.twins, (len(self.heard), *self.variants.guess.shape)
        return twins.echo(self.heard) if twins else np.broadcast_to(0.0, shape)


def _normalised(logs: Array) -> tuple[Array, Array]:
    """Each session's probabilities in proportion to exp(logs), and the logarithm of what that summed to."""
    largest = logs.max(axis=(1, 2), keepdims=True)
    weights = np.exp(logs - largest)
    weights *= weights > 1e-200  # smaller ones would become subnormal in products, which is slow
    total = weights.sum(axis=(1, 2), keepdims=True)
    return weights / total, (largest + np.log(total)).ravel()


def _faded(counts: Mask, memory: float) -> tuple[Array, Array | float]:
    """The (sessions, 1, facts) weights of new answers, and the share of older evidence that outlasts them."""
    counts = counts[:, np.newaxis]
    if memory == 1:
        return counts.astype(float), 1.0
    total = counts.sum(axis=2, keepdims=True)
    return counts * memory ** (total - counts.cumsum(axis=2)), memory**total


def _rounded(bits: Array) -> Array:
    return np.maximum(bits, 0).round(_DIGITS)
