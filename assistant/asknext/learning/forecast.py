"""The chance that users find questions useful: a linear probability model over the signals."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Ints, add_up
from asknext.learning.goals import Goals
from asknext.learning.model import UtilityModel
from asknext.learning.profiles import Profiles
from asknext.learning.signals import GOAL_MATCH, SIGNALS, Context, Signal
from asknext.learning.signals.features import Feature


class Utility(NamedTuple):
    """P(useful), and the terms that were added to the crowd's rate to make it."""

    value: Array  # (users, questions)
    terms: dict[Signal, Array]  # each broadcasts to that


class Forecast:
    """What a model expects of a wave's next ratings. Ranking and training read the same features."""

    def __init__(self, model: UtilityModel, profiles: Profiles, goals: Goals | None, previous: Ints) -> None:
        """previous: (users,), the position of the question that each was asked last, or -1."""
        self.model, self.profiles, self.goals, self.previous = model, profiles, goals, previous

    @cached_property
    def context(self) -> Context:
        model, history = self.model, self.profiles.history()
        states = model.items.states.take(self.previous)
        return Context(
            model.statistics, model.items, model.crowd, model.coefficients, history, self.goals, states
        )

    def utility(self) -> Utility:
        """Each user's utility for every question."""
        context, goals = self.context, self.goals
        coefficients, features = context.coefficients, self._features.items()
        terms = {signal: feature.times(coefficients[signal.number]) for signal, feature in features}
        value = add_up([context.crowd.rate, *terms.values()], (len(self.profiles), len(context.items)))
        value.clip(hp.LEAST_UTILITY, hp.MOST_UTILITY, out=value)
        if goals is not None:
            pull = GOAL_MATCH.pull(goals.match, goals.best, value)
            terms[GOAL_MATCH] = coefficients[GOAL_MATCH.number] * pull
            value += terms[GOAL_MATCH]
        return Utility(value, terms)

    def features_at(self, questions: Ints) -> Array:
        """(signals, users): what each signal says of one question a user, before its coefficient."""
        context, goals = self.context, self.goals
        features = np.zeros((len(SIGNALS), len(questions)))
        for signal, feature in self._features.items():
            features[signal.number] = feature.at(questions)
        if goals is not None:
            linear = context.crowd.rate.take(questions) + np.dot(context.coefficients, features)
            utility = linear.clip(hp.LEAST_UTILITY, hp.MOST_UTILITY)
            match = goals.match[np.arange(len(questions)), questions]
            features[GOAL_MATCH.number] = GOAL_MATCH.pull(match, goals.best[:, 0], utility)
        for signal in _OUTSIDE_UTILITY:
            if other := signal.predict(context):
                features[signal.number] = other.at(questions)
        return features

    @cached_property
    def _features(self) -> dict[Signal, Feature]:
        """Of the signals that add up to utility, and have something to say."""
        context = self.context
        if not len(context.items):
            return {}
        return {signal: feature for signal in _IN_UTILITY if (feature := signal.predict(context))}


_IN_UTILITY = [signal for signal in SIGNALS if signal.in_utility]
_OUTSIDE_UTILITY = [signal for signal in SIGNALS if not signal.in_utility]
