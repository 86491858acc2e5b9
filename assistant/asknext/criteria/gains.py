"""Each criterion's gain for the questions of a moment: (sessions or 1, questions), where more is better."""

from collections.abc import Callable
from functools import partial

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array
from asknext.criteria import formulas
from asknext.state.moment import Moment

_ROUNDING = 1e-12  # a smaller gain is none


def expected_surprise(moment: Moment) -> Array:
    """The bits that a turn is expected to earn. Where only a yes earns any, that is the yes's share."""
    if moment.pool.settings.insight == "any-answer":
        return moment.information
    bits = _p_yes(moment) * np.minimum(yes_surprise(moment), hp.MOST_SURPRISE)
    bits *= moment.wave.belief.answerable
    return np.where(moment.pool.is_open, hp.OPEN_SURPRISE, bits)


def yes_surprise(moment: Moment) -> Array:
    """Siregar's measure to the letter: the bits in a yes, however unlikely. An impossible yes is infinite."""
    bits = _rounded(moment.wave.belief.surprise_of(moment.pool.yes))
    return np.where(moment.pool.is_open, hp.OPEN_SURPRISE, np.where(_p_yes(moment) > 0, bits, np.inf))


def probability_gain(moment: Moment) -> Array:
    """The rise in the chance of guessing the cause."""
    return _measured(moment, formulas.probability_gain)


def impact(moment: Moment) -> Array:
    """The change in belief, whichever way."""
    return _measured(moment, formulas.impact)


def diagnosticity(moment: Moment) -> Array:
    """The expected likelihood ratio."""
    return _measured(moment, formulas.diagnosticity, useless=1)


def sharma_mittal(moment: Moment, order: float = 2.0, degree: float = 2.0) -> Array:
    """The fall in an entropy of the Sharma–Mittal family."""
    return _measured(moment, partial(formulas.sharma_mittal_gain, order=order, degree=degree))


def value_of_information(moment: Moment) -> Array:
    """The rise in the best decision's expected payoff, before the question's cost."""
    return _measured(moment, partial(formulas.value_of_information, payoffs=moment.pool.hypotheses.payoffs))


def curiosity(moment: Moment) -> Array:
    """Outcome uncertainty. The stakes are the pool's payoffs, or else the question's utility."""
    hypotheses = moment.pool.hypotheses
    if not hypotheses.decisions:
        return formulas.outcome_uncertainty(moment.predicted, moment.utility.value)
    stakes = _measured(moment, partial(formulas.stakes, payoffs=hypotheses.payoffs))
    return formulas.outcome_uncertainty(moment.predicted, stakes)


def margin(moment: Moment) -> Array:
    """1 when the two likeliest answers are level, and 0 when the answer is certain."""
    return _rounded(1 - formulas.margin(moment.predicted))


def variance(moment: Moment) -> Array:
    """1 when all answers are equally likely, and 0 when the answer is certain."""
    answers = np.maximum(np.count_nonzero(moment.pool.prior, axis=1), 2)
    return _rounded(1 - formulas.variance(moment.predicted, answers) * answers**2 / (answers - 1))


def _p_yes(moment: Moment) -> Array:
    return moment.predicted[:, np.arange(len(moment.pool)), moment.pool.yes]


def _measured(moment: Moment, formula: Callable[[Array], Array], useless: float = 0) -> Array:
    """The formula's value if there is an answer, and `useless` if there is none, weighed by their chances."""
    belief = moment.wave.belief
    return _rounded(belief.answerable * belief.measure(formula) + (1 - belief.answerable) * useless)


def _rounded(gain: Array) -> Array:
    return np.where(np.abs(gain) < _ROUNDING, 0.0, gain)
