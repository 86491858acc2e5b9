"""What sessions believe about the cause, and what a further answer would do to that."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from asknext import measure
from asknext.arrays import Array, Ints, Mask
from asknext.diagnosis.twins import Sides
from asknext.diagnosis.variants import EXACT, FLOOR, NEVER, Variants

_MISFIT = 30  # odds of "another cause" at which nothing fits; a true model gets there once in so many at most
_RIVAL = 0.01  # a variant still matters at this share of the strongest rival's probability
_CLEARLY_HELPS = 0.1  # bits
_SLIGHT, _SLIGHT_TOGETHER = 0.02, 0.25  # bits of one question, and of all, that are too few to go on for
_DIGITS = 12  # of bits. The rest is rounding error, which must not break a tie
_CELLS = 2**18  # numbers worked on at a time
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
        belief, facts = self, max(1, 4 * _CELLS // max(self.evidence.size, 1))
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

        def summed(weights: Array) -> Array:
            flat: Array = weights @ likelihood.reshape(len(likelihood), -1)
            return flat.reshape(len(flat), 1, *likelihood.shape[1:])

        return self._joint(summed, slice(None), np.s_[:, :, :])[:, 0].swapaxes(1, 2)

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
        """For a question a session: each answer's probability, and the bits by which it moves the belief.

        A wave of one may be asked about several questions at once.
        """
        variants, likelihood = self.variants, self.variants.likelihood.T[questions]

        def summed(weights: Array) -> Array:
            return variants.by_hypothesis(weights[:, np.newaxis] * likelihood).swapaxes(1, 2)

        cells = np.s_[np.arange(len(self.heard)), :, questions]
        joint = self._joint(summed, slice(None), cells).swapaxes(1, 2)
        predicted = joint.sum(axis=2)
        after = joint / np.maximum(predicted, _TINY)[..., np.newaxis]
        odds = np.maximum(after, _TINY) / np.maximum(self.probabilities, _TINY)[:, np.newaxis]
        return predicted, _rounded((after * np.log2(odds)).sum(axis=2))

    def can_help(self, offered: Mask) -> Mask:
        """The sessions in which the offered questions may yet tell the leading hypothesis from its rivals."""
        gains = self.information_gain * offered
        best = gains.max(axis=1, initial=0)
        helps, doubtful = best > _CLEARLY_HELPS, best <= _CLEARLY_HELPS
        if self.variants.care is EXACT and doubtful.any():  # only variants hide what questions tell together
            scale = np.minimum(measure.entropy(self.probabilities), 1)
            doubtful &= (best > _SLIGHT * scale) | (gains.sum(axis=1) > _SLIGHT_TOGETHER * scale)
        for row in np.flatnonzero(doubtful).tolist():
            helps[row] = self._rivals_differ(row, offered[row])
        return np.asarray(helps)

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
                summed = partial(self.variants.joint, columns=columns)
                values[rows, columns] = criterion(self._joint(summed, rows, np.s_[rows, :, columns]))
        return values

    def _rivals_differ(self, row: int, offered: Mask) -> bool:
        """Whether the variants that still matter disagree on any offered question."""
        likelihood, weights = self.variants.likelihood, self._weights[row]
        rival = weights[self.variants.hypothesis != self.probabilities[row].argmax()].max(initial=0)
        first, *rest = np.flatnonzero(weights >= _RIVAL * rival)
        gaps = (np.abs(likelihood[other] - likelihood[first]) for other in rest)
        return bool(rival) and any(((gap > 1e-9) & offered).any() for gap in gaps)

    def _after(self, questions: Ints, answers: Ints) -> "Belief":
        variants, heard = self.variants, self.heard
        counts = (answers >= 0) & variants.described[questions]
        given = answers * counts, questions
        exact = variants.likelihood.transpose(1, 2, 0)[given]
        likelihood = np.maximum(exact, FLOOR)[:, np.newaxis]  # (sessions, kinds of care, facts, variants)
        otherwise = variants.otherwise[given][:, np.newaxis, :, np.newaxis]
        if variants.twins:
            heard, *echoed = variants.twins.hear(heard, questions, given[0], counts)
            echo, echoing = (each[:, np.newaxis, :, np.newaxis] for each in echoed)
            otherwise = otherwise + variants.care.shares[0] * (echo - echoing * otherwise)
            likelihood = np.concatenate([(1 - echoing) * likelihood + echo, likelihood], axis=1)
        if variants.care is not EXACT:
            slips, guess = variants.care.slips.reshape(-1, 1, 1), np.maximum(variants.guess[given], FLOOR)
            likelihood = (1 - slips) * likelihood + slips * guess[:, np.newaxis, :, np.newaxis]
        weights, kept = _faded(counts, variants.memory)
        evidence = kept * self.evidence + (weights[:, np.newaxis] @ np.log(likelihood / otherwise))[:, :, 0]
        contradictions = kept * self.contradictions[:, np.newaxis] + weights @ (exact == 0)
        return Belief(variants, self.log_prior, evidence, contradictions[:, 0], heard)

    def _joint(self, summed: Callable[[Array], Array], rows: slice, cells: tuple[Ints | slice, ...]) -> Array:
        """P(hypothesis, answer) with echoes and slips, as (sessions, hypotheses, …).

        `summed` adds likelihoods up by (sessions, variants) weights: for each hypothesis, or over them all.
        `cells` picks the same questions from a (sessions, answers, questions) array.
        """
        variants, slips = self.variants, self.variants.care.slips
        if variants.care is EXACT:
            return summed(self._weights[rows])
        kinds = self._posterior[0][rows]
        joint = summed((1 - slips) @ kinds)
        share = variants.by_hypothesis if joint.shape[1] > 1 else partial(np.sum, axis=1, keepdims=True)

        def spread(weights: Array, chances: Array) -> Array:
            return np.asarray(np.einsum("sh,s...->sh...", share(weights), chances[cells]))

        guesses = np.broadcast_to(variants.guess, (len(self.heard), *variants.guess.shape))
        joint += spread(slips @ kinds, guesses)
        if self.heard[rows, 1:].any():
            careful, echoing = (1 - slips[0]) * kinds[:, 0], self._echo[cells].sum(axis=1, keepdims=True)
            joint += spread(careful, self._echo) - echoing[:, np.newaxis] * summed(careful)
        return joint

    @cached_property
    def _posterior(self) -> tuple[Array, Array]:
        return _normalised(self.log_prior + self.evidence)

    @cached_property
    def _weights(self) -> Array:
        """(sessions, variants): the probability of each variant."""
        return np.asarray(self._posterior[0].sum(axis=1))

    @cached_property
    def _echo(self) -> Array:
        """(sessions, answers, questions): the probability that a careful answer is this echo of a twin's."""
        assert self.variants.twins is not None
        return self.variants.twins.echo(self.heard)


def _normalised(logs: Array) -> tuple[Array, Array]:
    """Each session's probabilities in proportion to exp(logs), and the logarithm of what that summed to."""
    largest = logs.max(axis=(1, 2), keepdims=True)
    weights = np.exp(logs - largest)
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
