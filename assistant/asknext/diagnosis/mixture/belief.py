"""Inference in the mixture: the posterior after some answers, and what a further one would do to it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from asknext import hyperparameters as hp
from asknext import information
from asknext.arrays import Array, Ints, Mask
from asknext.diagnosis.mixture import missingness
from asknext.diagnosis.mixture.components import LOG_ZERO, Components
from asknext.diagnosis.mixture.lapses import with_lapses
from asknext.diagnosis.mixture.near_duplicates import Sides

_DIGITS = 12  # of bits. The rest is rounding error, which must not break a tie
_ROUNDING = 1e-9  # of a probability
_CELLS = 2**18  # numbers worked on at a time
_TINY = 1e-300


@dataclass(frozen=True)
class MixtureBelief:
    """A `Belief` over the type of respondent and the component, by Bayes' rule in logarithms."""

    components: Components
    log_prior: Array  # (sessions, types, components); -inf once ruled out
    log_ratio: Array  # the same shape: of the answers' likelihood to their background likelihood
    contradictions: Array  # (sessions, components): the answers that a component calls impossible
    log_missingness: Array  # (sessions, components): of which questions got "unknown". Only gains use it
    heard: Sides  # (sessions, sets of near-duplicates)

    @classmethod
    def start(cls, components: Components, sessions: int) -> MixtureBelief:
        """Beliefs before any answer."""
        zeros = np.zeros((sessions, *components.log_prior.shape))
        duplicates = components.near_duplicates
        heard = duplicates.silence(sessions) if duplicates else np.zeros((sessions, 0), dtype=np.int8)
        return cls(components, zeros + components.log_prior, zeros, zeros[:, 0], zeros[:, 0], heard)

    def __len__(self) -> int:
        return len(self.log_ratio)

    def __getitem__(self, rows: Ints | Mask | slice) -> MixtureBelief:
        arrays = self.log_prior, self.log_ratio, self.contradictions, self.log_missingness
        log_prior, log_ratio, contradictions, log_missingness = (each[rows] for each in arrays)
        return MixtureBelief(
            self.components, log_prior, log_ratio, contradictions, log_missingness, self.heard[rows]
        )

    # Taking in evidence

    def update(self, questions: Ints, answers: Ints) -> MixtureBelief:
        belief, step = self, max(1, 4 * _CELLS // max(self.log_ratio.size, 1))
        for first in range(0, questions.shape[1], step):
            belief = belief._update(questions[:, first : first + step], answers[:, first : first + step])
        return belief

    def weigh(self, log_likelihood: Array) -> MixtureBelief:
        log_prior = self.log_prior + log_likelihood[:, np.newaxis, self.components.hypothesis]
        _, log_total = _softmax(log_prior)
        return replace(self, log_prior=log_prior - log_total[:, np.newaxis, np.newaxis])

    def _update(self, questions: Ints, answers: Ints) -> MixtureBelief:
        components = self.components
        informative = (answers >= 0) & components.described[questions]
        codes = answers * informative
        exact = components.likelihood.transpose(1, 2, 0)[codes, questions]  # (sessions, given, components)
        ratios, heard = self._likelihood_ratios(exact, questions, codes, informative)

        weights, retained = _exponential_forgetting(informative, components.memory)
        log_ratio = retained * self.log_ratio + (weights[:, np.newaxis] @ np.log(ratios))[:, :, 0]
        contradictions = retained * self.contradictions[:, np.newaxis] + weights @ (exact == 0)
        log_missingness = self.log_missingness
        if components.missing_rates is not None:
            pattern = missingness.pattern_log_likelihood(components.missing_rates, questions, answers)
            log_missingness = log_missingness + pattern
        return MixtureBelief(
            components, self.log_prior, log_ratio, contradictions[:, 0], log_missingness, heard
        )

    def _likelihood_ratios(
        self, exact: Array, questions: Ints, answers: Ints, informative: Mask
    ) -> tuple[Array, Sides]:
        """(sessions, types, given, components): each answer's noisy likelihood over the background's."""
        components, heard = self.components, self.heard
        lapses, duplicates = components.lapses, components.near_duplicates
        spread = np.s_[:, np.newaxis, :, np.newaxis]
        likelihood = np.maximum(exact, hp.LIKELIHOOD_FLOOR)[:, np.newaxis]
        background = components.background_likelihood[answers, questions][spread]
        if duplicates and np.count_nonzero(duplicates.sets[questions]):
            heard, echoes = duplicates.hear(heard, questions, answers, informative)
            background = echoes.mixed_into(background, share=lapses.shares[0])
            likelihood = np.concatenate([echoes.mixed_into(likelihood), likelihood], axis=1)
        if not lapses.never:
            guess = np.maximum(components.guess[answers, questions], hp.LIKELIHOOD_FLOOR)[spread]
            likelihood = with_lapses(likelihood, guess, lapses.rates.reshape(-1, 1, 1))
        return likelihood / background, heard

    # The posterior

    @cached_property
    def probabilities(self) -> Array:
        return self.components.by_hypothesis(self._weights)

    @cached_property
    def nothing_fits(self) -> Mask:
        """Every hypothesis calls an answer impossible, or the Bayes factor is for the background."""
        refuted = (self.contradictions > 0.5) | (self.log_prior[:, 0] < LOG_ZERO / 2)
        _, log_bayes_factor = self._posterior
        return np.asarray(refuted.all(axis=1) | (log_bayes_factor < -np.log(hp.MISFIT_ODDS)))

    def is_confident(self, confidence: float) -> Mask:
        if self.is_ignorant and len(self.components.starts) == 1:  # it has had no rival to beat
            return np.zeros(len(self), dtype=bool)
        leading = self.probabilities.max(axis=1)
        return np.asarray((leading >= confidence - _ROUNDING) & ~self.nothing_fits)

    @cached_property
    def _posterior(self) -> tuple[Array, Array]:
        """(sessions, types, components) probabilities, and the log Bayes factor against the background."""
        return _softmax(self.log_prior + self.log_ratio)

    @cached_property
    def _weights(self) -> Array:
        """(sessions, components): the probability of each component."""
        return np.asarray(np.add.reduce(self._posterior[0], axis=1))

    # The next answer

    @property
    def predicted(self) -> Array:
        return self._predictive[0].swapaxes(1, 2)

    @cached_property
    def answerable(self) -> Array | float:
        if self.components.missing_rates is None:
            return 1.0
        weights, _ = _softmax(self.log_prior + self.log_ratio + self.log_missingness[:, np.newaxis])
        return missingness.chance_of_an_answer(self.components.missing_rates, weights.sum(axis=1))

    @cached_property
    def information_gain(self) -> Array:
        """H(answer) − H(answer | hypothesis) (Lindley 1956), times the chance of an answer."""
        predicted, conditional_entropy = self._predictive
        mutual_information = information.entropy(predicted, axis=1) - conditional_entropy
        return _rounded(mutual_information * self.answerable)

    @cached_property
    def novelty(self) -> Array | None:
        ignorance = self.components.ignorance
        return self.probabilities @ ignorance.novelty if ignorance else None

    @property
    def is_ignorant(self) -> bool:
        return bool(self.components.ignorance and self.components.ignorance.is_general)

    @cached_property
    def most_surprise(self) -> Array:
        return information.most_surprise(self.predicted)

    @cached_property
    def component_gain(self) -> Array:
        """(sessions, questions): about the bits that each answer would reveal of the component."""
        conditional_entropy = self._weights @ self.components.conditional_entropy
        return _rounded(information.entropy(self.predicted) - conditional_entropy)

    def surprises(self, questions: Ints) -> tuple[Array, Array]:
        """The surprise is Bayesian: KL(belief after ‖ belief before) (Itti and Baldi 2009)."""
        components, sessions = self.components, np.arange(len(self))
        likelihood = components.likelihood.T[questions]

        def summed(weights: Array) -> Array:
            return components.by_hypothesis(weights[:, np.newaxis] * likelihood).swapaxes(1, 2)

        joint = self._joint(summed, slice(None), np.s_[sessions, :, questions]).swapaxes(1, 2)
        predicted = np.add.reduce(joint, axis=2)
        after = joint / np.maximum(predicted, _TINY)[..., np.newaxis]
        bits = information.kl_divergence(after, self.probabilities[:, np.newaxis])
        if isinstance(self.answerable, np.ndarray):
            predicted *= self.answerable[sessions, questions, np.newaxis]
        return predicted, np.minimum(_rounded(bits), hp.MOST_SURPRISE)

    def surprise_of(self, answers: Ints) -> Array:
        bits = np.empty((len(self), len(answers)))
        for rows, columns, joint in self._joints():
            picked = answers[columns].reshape(1, 1, 1, -1)
            given = np.take_along_axis(joint, picked, axis=2)[:, :, 0].swapaxes(1, 2)
            after = given / np.maximum(given.sum(axis=2, keepdims=True), _TINY)
            bits[rows, columns] = information.kl_divergence(after, self.probabilities[rows, np.newaxis])
        return bits

    def measure(self, criterion: Callable[[Array], Array]) -> Array:
        values = np.empty((len(self), len(self.components.described)))
        for rows, columns, joint in self._joints():
            values[rows, columns] = criterion(joint)
        return values

    def can_help(self, remaining: Mask) -> Mask:
        """Whether the remaining questions may yet tell the leading hypothesis from its rivals."""
        gains = self.information_gain * remaining
        best = gains.max(axis=1, initial=0)
        helps: Mask = best > hp.CLEAR_GAIN
        doubtful = ~helps
        if not np.count_nonzero(doubtful):
            return helps
        if self.components.is_naive_bayes:  # only clusters hide what questions tell together
            scale = np.minimum(information.entropy(self.probabilities), 1)
            doubtful &= (best > hp.SLIGHT_GAIN * scale) | (gains.sum(axis=1) > hp.SLIGHT_TOTAL_GAIN * scale)
        for session in np.flatnonzero(doubtful).tolist():
            helps[session] = self._rivals_differ(session, remaining[session])
        return helps

    def _rivals_differ(self, session: int, remaining: Mask) -> bool:
        """Whether the components that still matter disagree on any remaining question."""
        likelihood, weights = self.components.likelihood, self._weights[session]
        of_rivals = self.components.hypothesis != self.probabilities[session].argmax()
        strongest_rival = weights[of_rivals].max(initial=0)
        first, *others = np.flatnonzero(weights >= hp.RIVAL_SHARE * strongest_rival)
        differences = (np.abs(likelihood[other] - likelihood[first]) for other in others)
        return bool(strongest_rival) and any(((each > _ROUNDING) & remaining).any() for each in differences)

    @cached_property
    def _predictive(self) -> tuple[Array, Array]:
        """P(answer) as (sessions, answers, questions), and H(answer | hypothesis) for each question."""
        components = self.components
        shape = (len(self), *components.guess.shape)
        if components.is_naive_bayes:
            predicted = self._weights @ components.likelihood.reshape(len(components), -1)
            return predicted.reshape(shape), self._weights @ components.conditional_entropy
        predicted, joint_entropy = np.empty(shape), np.empty(shape[::2])
        for rows, columns, joint in self._joints():
            predicted[rows, :, columns] = joint.sum(axis=1)
            log_joint = np.log2(np.maximum(joint, _TINY))
            joint_entropy[rows, columns] = -np.einsum("shaq,shaq->sq", joint, log_joint)
        return predicted, joint_entropy - information.entropy(self.probabilities)[:, np.newaxis]

    def _joints(self) -> Iterator[tuple[slice, slice, Array]]:
        """P(hypothesis, answer) for some sessions and questions at a time, so that its size is bounded."""
        answers, questions = self.components.guess.shape
        width = max(1, _CELLS // (len(self.components.starts) * answers))
        height = max(1, width // max(questions, 1))
        for left in range(0, questions, width):
            for top in range(0, len(self), height):
                rows, columns = slice(top, top + height), slice(left, left + width)
                summed = partial(self.components.joint, columns=columns)
                yield rows, columns, self._joint(summed, rows, np.s_[rows, :, columns])

    def _joint(self, summed: Callable[[Array], Array], rows: slice, cells: tuple[Ints | slice, ...]) -> Array:
        """P(hypothesis, answer) with lapses and echoes, as (sessions, hypotheses, …).

        `summed` adds each hypothesis's likelihoods up by (sessions, components) weights.
        `cells` picks the same questions from a (sessions, answers, questions) array.
        """
        components, lapse_rates = self.components, self.components.lapses.rates
        if components.lapses.never:
            return summed(self._weights[rows])

        def whatever_the_cause(weights: Array, chances: Array) -> Array:
            return np.asarray(np.einsum("sh,s...->sh...", components.by_hypothesis(weights), chances))

        posterior = self._posterior[0][rows]
        guesses = np.broadcast_to(components.guess, (len(self), *components.guess.shape))
        joint = summed((1 - lapse_rates) @ posterior)
        joint += whatever_the_cause(lapse_rates @ posterior, guesses[cells])
        if np.count_nonzero(self.heard[rows, 1:]) and (echo := self._echo[cells]).any():
            careful = (1 - lapse_rates[0]) * posterior[:, 0]
            any_echo = echo.sum(axis=1, keepdims=True)[:, np.newaxis]
            joint += whatever_the_cause(careful, echo)
            joint -= any_echo * summed(careful)
        return joint

    @cached_property
    def _echo(self) -> Array:
        """(sessions, answers, questions): the probability that a careful answer is this echo."""
        assert self.components.near_duplicates is not None
        return self.components.near_duplicates.echo(self.heard)


def _softmax(logs: Array) -> tuple[Array, Array]:
    """Each session's probabilities in proportion to exp(logs), and the logarithm of what that summed to."""
    largest = np.maximum.reduce(logs, axis=(1, 2), keepdims=True)
    weights = np.exp(logs - largest)
    total = np.add.reduce(weights, axis=(1, 2), keepdims=True)
    return weights / total, (largest + np.log(total)).ravel()


def _exponential_forgetting(informative: Mask, memory: float) -> tuple[Array, Array | float]:
    """The (sessions, 1, given) weights of new answers, and the share of older evidence that outlasts them.

    An answer's weight is memory ** (the informative answers after it).
    """
    informative = informative[:, np.newaxis]
    if memory == 1:
        return informative.astype(float), 1.0
    total = informative.sum(axis=2, keepdims=True)
    later = total - informative.cumsum(axis=2)
    return informative * memory**later, memory**total


def _rounded(bits: Array) -> Array:
    return np.maximum(bits, 0).round(_DIGITS)
