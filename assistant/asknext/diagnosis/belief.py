"""What sessions believe about the cause, and what a further answer would do to that."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from asknext import measure
from asknext.arrays import UNKNOWN, Array, Ints, Mask
from asknext.diagnosis.twins import Sides
from asknext.diagnosis.variants import FLOOR, NEVER, Variants

_MISFIT = 30  # odds of "another cause" at which nothing fits; a true model gets there once in so many at most
_RIVAL = 0.01  # a variant still matters at this share of the strongest rival's probability
_CLEARLY_HELPS = 0.1  # bits
_SLIGHT, _SLIGHT_TOGETHER = 0.02, 0.25  # bits of one question, and of all, that are too few to go on for
_OUT_OF_PATTERN = 0.02  # the chance of "unknown" where past cases always had an answer, and the reverse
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
    hunch: Array  # (sessions, variants): log-likelihood of which questions got "unknown". Only gains use it
    heard: Sides  # (sessions, sets of twins)

    @classmethod
    def start(cls, variants: Variants, sessions: int) -> Belief:
        """Beliefs before any answer."""
        nothing = np.zeros((sessions, *variants.log_prior.shape))
        heard = variants.twins.silence(sessions) if variants.twins else np.zeros((sessions, 0), dtype=np.int8)
        return cls(variants, nothing + variants.log_prior, nothing, nothing[:, 0], nothing[:, 0], heard)

    def __getitem__(self, rows: Ints | Mask | slice) -> Belief:
        arrays = self.log_prior[rows], self.evidence[rows], self.contradictions[rows], self.hunch[rows]
        return Belief(self.variants, *arrays, self.heard[rows])

    def after(self, questions: Ints, answers: Ints) -> Belief:
        """After more answers. Both are (sessions, facts), oldest first; a negative answer moves nothing."""
        belief, facts = self, max(1, 4 * _CELLS // max(self.evidence.size, 1))
        for first in range(0, questions.shape[1], facts):
            belief = belief._after(questions[:, first : first + facts], answers[:, first : first + facts])
        return belief

    def without(self, hypotheses: Mask) -> Belief:
        """The beliefs with some hypotheses ruled out. At least one must remain."""
        log_prior = np.where(hypotheses[self.variants.hypothesis], -np.inf, self.log_prior)
        log_prior -= _normalised(log_prior)[1][:, np.newaxis, np.newaxis]
        return replace(self, log_prior=log_prior)

    @cached_property
    def probabilities(self) -> Array:
        """(sessions, hypotheses)."""
        return self.variants.by_hypothesis(self._weights)

    @property
    def predicted(self) -> Array:
        """(sessions, questions, answers): the probability of each answer, if there is one."""
        return self._outlook[0].swapaxes(1, 2)

    @cached_property
    def answerable(self) -> Array | float:
        """(sessions, questions): the chance of an answer other than "unknown"; 1 if no case had a gap."""
        if self.variants.gaps is None:
            return 1.0
        weights, _ = _normalised(self.log_prior + self.evidence + self.hunch[:, np.newaxis])
        return np.asarray(1 - (1 - _OUT_OF_PATTERN) * weights.sum(axis=1) @ self.variants.gaps)

    @cached_property
    def information_gain(self) -> Array:
        """(sessions, questions): the bits expected of each question about the hypothesis (Lindley 1956)."""
        predicted, ambiguity = self._outlook
        return _rounded((measure.entropy(predicted, axis=1) - ambiguity) * self.answerable)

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

        What the probabilities leave of 1 is for "unknown". A wave of one may ask about several questions.
        """
        variants, likelihood = self.variants, self.variants.likelihood.T[questions]

        def summed(weights: Array) -> Array:
            return variants.by_hypothesis(weights[:, np.newaxis] * likelihood).swapaxes(1, 2)

        rows = np.arange(len(self.heard))
        joint = self._joint(summed, slice(None), np.s_[rows, :, questions]).swapaxes(1, 2)
        predicted = np.add.reduce(joint, axis=2)
        after = joint / np.maximum(predicted, _TINY)[..., np.newaxis]
        odds = np.maximum(after, _TINY) / np.maximum(self.probabilities, _TINY)[:, np.newaxis]
        if isinstance(self.answerable, np.ndarray):
            predicted *= self.answerable[rows, questions, np.newaxis]
        return predicted, _rounded(np.vecdot(after, np.log2(odds)))

    def can_help(self, offered: Mask) -> Mask:
        """The sessions in which the offered questions may yet tell the leading hypothesis from its rivals."""
        gains = self.information_gain * offered
        best = gains.max(axis=1, initial=0)
        helps, doubtful = best > _CLEARLY_HELPS, best <= _CLEARLY_HELPS
        if not np.count_nonzero(doubtful):
            return np.asarray(helps)
        if self.variants.care.is_exact:  # only variants hide what questions tell together
            scale = np.minimum(measure.entropy(self.probabilities), 1)
            doubtful &= (best > _SLIGHT * scale) | (gains.sum(axis=1) > _SLIGHT_TOGETHER * scale)
        for row in np.flatnonzero(doubtful).tolist():
            helps[row] = self._rivals_differ(row, offered[row])
        return np.asarray(helps)

    def measure(self, criterion: Callable[[Array], Array]) -> Array:
        """(sessions, questions): a function of P(hypothesis, answer), which supposes that there is an answer.

        The criterion takes (sessions, hypotheses, answers, questions), and returns (sessions, questions).
        """
        values = np.empty((len(self.evidence), len(self.variants.described)))
        for rows, columns, joint in self._pieces():
            values[rows, columns] = criterion(joint)
        return values

    def _pieces(self) -> Iterator[tuple[slice, slice, Array]]:
        """P(hypothesis, answer) for some sessions and questions at a time, so that its size is bounded."""
        answers, questions = self.variants.guess.shape
        width = max(1, _CELLS // (len(self.variants.starts) * answers))
        height = max(1, width // max(questions, 1))
        for left in range(0, questions, width):
            for top in range(0, len(self.evidence), height):
                rows, columns = slice(top, top + height), slice(left, left + width)
                summed = partial(self.variants.joint, columns=columns)
                yield rows, columns, self._joint(summed, rows, np.s_[rows, :, columns])

    def _rivals_differ(self, row: int, offered: Mask) -> bool:
        """Whether the variants that still matter disagree on any offered question."""
        likelihood, weights = self.variants.likelihood, self._weights[row]
        rival = weights[self.variants.hypothesis != self.probabilities[row].argmax()].max(initial=0)
        first, *rest = np.flatnonzero(weights >= _RIVAL * rival)
        gaps = (np.abs(likelihood[other] - likelihood[first]) for other in rest)
        return bool(rival) and any(((gap > 1e-9) & offered).any() for gap in gaps)

    def _after(self, questions: Ints, answers: Ints) -> Belief:
        variants, heard = self.variants, self.heard
        counts = (answers >= 0) & variants.described[questions]
        given = answers * counts, questions
        exact = variants.likelihood.transpose(1, 2, 0)[given]
        likelihood = np.maximum(exact, FLOOR)[:, np.newaxis]  # (sessions, kinds of care, facts, variants)
        otherwise = variants.otherwise[given][:, np.newaxis, :, np.newaxis]
        if variants.twins and np.count_nonzero(variants.twins.sets[questions]):
            heard, *echoed = variants.twins.hear(heard, questions, given[0], counts)
            echo, echoing = (each[:, np.newaxis, :, np.newaxis] for each in echoed)
            otherwise = otherwise + variants.care.shares[0] * (echo - echoing * otherwise)
            likelihood = np.concatenate([(1 - echoing) * likelihood + echo, likelihood], axis=1)
        if not variants.care.is_exact:
            slips, guess = variants.care.slips.reshape(-1, 1, 1), np.maximum(variants.guess[given], FLOOR)
            likelihood = (1 - slips) * likelihood
            likelihood += slips * guess[:, np.newaxis, :, np.newaxis]
        weights, kept = _faded(counts, variants.memory)
        evidence = kept * self.evidence + (weights[:, np.newaxis] @ np.log(likelihood / otherwise))[:, :, 0]
        contradictions = kept * self.contradictions[:, np.newaxis] + weights @ (exact == 0)
        hunch = self._hunch_after(questions, answers)
        return Belief(variants, self.log_prior, evidence, contradictions[:, 0], hunch, heard)

    def _hunch_after(self, questions: Ints, answers: Ints) -> Array:
        if self.variants.gaps is None:
            return self.hunch
        gaps, unknown = self.variants.gaps.T[questions], answers == UNKNOWN
        chances = np.where(unknown[..., np.newaxis], gaps, 1 - gaps) + _OUT_OF_PATTERN
        replied = unknown | (answers >= 0)
        return np.asarray(self.hunch + (replied[:, np.newaxis] @ np.log(chances))[:, 0])

    def _joint(self, summed: Callable[[Array], Array], rows: slice, cells: tuple[Ints | slice, ...]) -> Array:
        """P(hypothesis, answer) with echoes and slips, as (sessions, hypotheses, …).

        `summed` adds each hypothesis's likelihoods up by (sessions, variants) weights.
        `cells` picks the same questions from a (sessions, answers, questions) array.
        """
        variants, slips = self.variants, self.variants.care.slips
        if variants.care.is_exact:
            return summed(self._weights[rows])

        def spread(weights: Array, chances: Array) -> Array:
            return np.asarray(np.einsum("sh,s...->sh...", variants.by_hypothesis(weights), chances))

        kinds = self._posterior[0][rows]
        joint = summed((1 - slips) @ kinds)
        guesses = np.broadcast_to(variants.guess, (len(self.heard), *variants.guess.shape))
        joint += spread(slips @ kinds, guesses[cells])
        if np.count_nonzero(self.heard[rows, 1:]) and (echo := self._echo[cells]).any():
            careful = (1 - slips[0]) * kinds[:, 0]
            joint += spread(careful, echo)
            joint -= echo.sum(axis=1, keepdims=True)[:, np.newaxis] * summed(careful)
        return joint

    @cached_property
    def _outlook(self) -> tuple[Array, Array]:
        """P(answer) as (sessions, answers, questions), and the bits of it that the cause leaves to chance."""
        variants, shape = self.variants, (len(self.evidence), *self.variants.guess.shape)
        if variants.care.is_exact:
            flat = self._weights @ variants.likelihood.reshape(len(variants.weight), -1)
            return flat.reshape(shape), self._weights @ variants.ambiguity
        predicted, together = np.empty(shape), np.empty(shape[::2])
        for rows, columns, joint in self._pieces():
            predicted[rows, :, columns] = joint.sum(axis=1)
            together[rows, columns] = -np.einsum("shaq,shaq->sq", joint, np.log2(np.maximum(joint, _TINY)))
        return predicted, together - measure.entropy(self.probabilities)[:, np.newaxis]

    @cached_property
    def _posterior(self) -> tuple[Array, Array]:
        return _normalised(self.log_prior + self.evidence)

    @cached_property
    def _weights(self) -> Array:
        """(sessions, variants): the probability of each variant."""
        return np.asarray(np.add.reduce(self._posterior[0], axis=1))

    @cached_property
    def _echo(self) -> Array:
        """(sessions, answers, questions): the probability that a careful answer is this echo of a twin's."""
        assert self.variants.twins is not None
        return self.variants.twins.echo(self.heard)


def _normalised(logs: Array) -> tuple[Array, Array]:
    """Each session's probabilities in proportion to exp(logs), and the logarithm of what that summed to."""
    largest = np.maximum.reduce(logs, axis=(1, 2), keepdims=True)
    weights = np.exp(logs - largest)
    total = np.add.reduce(weights, axis=(1, 2), keepdims=True)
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
