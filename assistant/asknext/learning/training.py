"""From turns to what they teach, by backfitting: each table learns what the others leave unexplained."""

from typing import NamedTuple

import numpy as np

from asknext.arrays import Array, Ints, Mask
from asknext.learning import drift, q_learning
from asknext.learning.answer_bias import AnswerBias
from asknext.learning.answer_rates import observe_answers
from asknext.learning.forecast import Forecast
from asknext.learning.model import UtilityModel
from asknext.learning.rater_weight import bounded_rater_weight, rater_weight, repeat_weight
from asknext.learning.signals import SIGNALS, Ratings
from asknext.learning.statistics import Observations, Statistics, Update, keys

_POOL_KEYS = np.array([[*(signal.number for signal in SIGNALS), keys.RATERS, keys.POOL_RATE]]).T
_PERSONAL = np.array([signal.number for signal in SIGNALS if signal.is_personal])


class Experience(NamedTuple):
    """One turn of each session. Each is (sessions,)."""

    questions: Ints
    answers: Ints
    ratings: Ints
    surprise: Array
    expected: Array
    insight: Array
    final: Mask  # whether it ended the session
    repeats: Ints | None = None  # if sent with users' own tokens: their earlier turns on these questions


class _Residuals(NamedTuple):
    """Ratings, set against their forecasts. Each is (sessions,), or (signals, sessions)."""

    features: Array  # by signal
    net_ratings: Array  # less all signals: what a rating says of the crowd's rate
    user: Array  # less the crowd's rate too: the forecast's error
    partial: Array  # by signal: the error, had that signal been left out
    crowd: Array  # the error, had the personal signals been left out


def learn(forecast: Forecast, turns: Experience, diagnosing: bool) -> Update:
    """Work out what the turns teach, and record their ratings in the forecast's profiles.

    The model is left alone. A private question's rating teaches only its own row.
    """
    model, profiles, questions = forecast.model, forecast.profiles, turns.questions
    statistics, items = model.statistics, model.items
    slots, rated = items.slots.take(questions), turns.ratings >= 0
    observations = [_observe_answers(model, turns)]
    if not np.count_nonzero(rated):
        return Update.of(statistics.decay_epoch, observations, slots)

    weights = _rating_weights(statistics, profiles.counts, turns) * rated * items.shared.take(questions)
    states, groups = forecast.context.states, items.groups.take(questions)
    transitions = keys.transition(states, groups)
    transition_weights = items.transition_weights(forecast.previous, questions, weights)
    ratings = Ratings(slots, items.buckets.take(questions), weights, groups, transitions, transition_weights)
    bias = AnswerBias(model.pool, questions, turns.answers) if diagnosing else None
    targets = turns.ratings - bias.estimate(statistics) if bias else turns.ratings
    residuals = _residuals(forecast, questions, targets)

    observations += _observe_questions(items.rows.take(questions), turns.ratings, ratings, residuals)
    observations += _observe_pool(forecast, questions, weights, residuals)
    for signal in SIGNALS:
        observations += signal.update(forecast.context, ratings, residuals.partial[signal.number])
    observations += q_learning.observe_transitions(statistics, states, ratings, turns.insight, ~turns.final)
    if bias:
        observations.append(bias.observe(turns.ratings, weights))

    crowd_residuals = residuals.crowd.astype(np.float16)
    profiles.record(rated, np.array([slots, items.topics.take(questions), crowd_residuals, residuals.user]))
    return Update.of(statistics.decay_epoch, observations, slots, crowd_residuals)


def _observe_answers(model: UtilityModel, turns: Experience) -> Observations:
    questions = turns.questions
    if turns.repeats is None:
        discounts = np.zeros(len(questions))
    else:
        is_shared = model.items.shared.take(questions)
        discounts = model.answer_rates.discounts(questions, turns.repeats) * is_shared
    return observe_answers(model.pool, model.items, questions, turns.answers, discounts)


def _rating_weights(statistics: Statistics, given: Ints, turns: Experience) -> Array:
    if turns.repeats is None:
        return rater_weight(statistics, given)
    evidence = statistics.rates.weight.take(turns.questions)
    return bounded_rater_weight(statistics, given) * repeat_weight(turns.repeats, evidence)


def _residuals(forecast: Forecast, questions: Ints, targets: Array | Ints) -> _Residuals:
    features = forecast.features_at(questions)
    terms = features * np.array(forecast.context.coefficients)[:, np.newaxis]
    net_ratings = targets - np.add.reduce(terms)
    errors = net_ratings - forecast.context.crowd.rate.take(questions)
    personal = np.add.reduce(terms.take(_PERSONAL, axis=0))
    return _Residuals(features, net_ratings, errors, errors + terms, errors + personal)


def _observe_questions(
    rows: Ints, given: Ints, ratings: Ratings, residuals: _Residuals
) -> list[Observations]:
    """Each question's rate, and the plain count of its ratings."""
    once = (given >= 0).astype(float)
    weights = np.where(ratings.slots < 0, once, ratings.weights)
    return [
        Observations.of(rows + keys.RATE, residuals.net_ratings, weights),
        Observations.of(rows + keys.RATINGS, given, once),
    ]


def _observe_pool(
    forecast: Forecast, questions: Ints, weights: Array, residuals: _Residuals
) -> list[Observations]:
    """The test for drift, each signal's regression, the number of raters, and the pool's rate."""
    context, given = forecast.context, forecast.profiles.counts
    settled_errors = residuals.user * context.crowd.reliability.take(questions)
    weighted_features = residuals.features * weights
    pool_keys = _POOL_KEYS.repeat(len(questions), axis=1)
    return [
        drift.observe_drift(context.statistics, weights, settled_errors, given),
        Observations(
            pool_keys[:-2], weighted_features * residuals.partial, weighted_features * residuals.features
        ),
        Observations.of(pool_keys[-2], given == 0, weights),
        Observations.of(pool_keys[-1], residuals.net_ratings, weights),
    ]
