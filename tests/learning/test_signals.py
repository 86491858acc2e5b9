"""Utility, against a plain learner that follows docs/method.md one rating at a time, with no arrays."""

import zlib
from collections import defaultdict, namedtuple

import numpy as np
import pytest

from asknext import hyperparameters as hp
from asknext import matching
from asknext.learning import Experience, Forecast, Goals, Profiles, UtilityModel, learn
from asknext.learning.rater_weight import rater_weight
from asknext.learning.signals import ORDER, SIGNALS
from asknext.learning.statistics import keys
from asknext.pools.revisions import revise
from asknext.pools.spec import PoolSpec, Question
from asknext.state.pool import Pool

GOALS = [
    None,
    "printer paper",
    "network cable printer",
    "a slow network all afternoon with one tiny broken red cable",
]
NOUNS = ["printer", "network cable", "paper", "screen"]

Rating = namedtuple("Rating", "question crowd_residual user_residual")


class PlainLearner:
    def __init__(self, pool):
        self.pool, self.slots, self.groups = pool, pool.slots.tolist(), pool.groups.tolist()
        self.totals, self.weights = defaultdict(float), defaultdict(float)
        self.histories = defaultdict(list)
        self.shortfall = 0.0

    def add(self, key, value, weight):
        self.totals[key] += value * weight
        self.weights[key] += weight

    def mean(self, key, pseudo_count, prior=0.0):
        return (self.totals[key] + prior * pseudo_count) / (self.weights[key] + pseudo_count)

    def reliability(self, question):
        return self.weights[question] / (self.weights[question] + hp.QUESTION_PSEUDO_COUNT)

    def crowd_rate(self, question):
        m, topics = hp.QUESTION_PSEUDO_COUNT, self.pool.topics
        rated = [each for each in range(len(self.pool)) if self.weights[each]]
        average = sum(self.mean(each, m) for each in rated) / (sum(map(self.reliability, rated)) or 1)
        alike = [each for each in rated if topics[each] == topics[question]]
        excess = sum(self.mean(each, m) - average * self.reliability(each) for each in alike)
        effect = excess / (sum(map(self.reliability, alike)) + hp.TOPIC_PSEUDO_COUNT / m)
        return self.mean(question, m, self.mean("pool", hp.POOL_PSEUDO_COUNT, hp.PRIOR_RATE) + effect)

    def coefficients(self):
        slopes = [self.mean(each, each.slope_prior.precision, each.slope_prior.mean) for each in SIGNALS]
        return np.clip(slopes, 0, hp.LARGEST_SLOPE)

    def pair(self, one, other):
        return "pair", *sorted([self.slots[one] % 128, self.slots[other] % 128])

    def words(self, goal, question):
        longest = sorted(dict.fromkeys(matching.words(goal or "")), key=len, reverse=True)[:6]
        fold, bucket = divmod(self.slots[question], 128)
        return [("word", (zlib.crc32(word.encode()) + fold) % 256, bucket) for word in longest]

    def step(self, previous, question):
        return "step", self.groups[previous] if previous >= 0 else -1, self.groups[question]

    def features(self, user, goal, previous, question):
        history, slopes = self.histories[user][-48:], self.coefficients()
        bias = sum(each.crowd_residual for each in history) / (len(history) + hp.USER_BIAS_PSEUDO_COUNT)
        alike = [each for each in history if self.groups[each.question] == self.groups[question]]
        topic = sum(each.crowd_residual - slopes[0] * bias for each in alike)
        topic /= len(alike) + hp.TOPIC_BIAS_PSEUDO_COUNT
        own = sum(hp.OWN_RATING_STEP * each.user_residual for each in history if each.question == question)
        own *= self.reliability(question)
        peers = similar = pull = 0.0
        if self.slots[question] >= 0:
            for each in history:
                if self.slots[each.question] >= 0:
                    covariance = self.mean(self.pair(question, each.question), hp.COVARIANCE_PSEUDO_COUNT)
                    peers += each.user_residual * covariance / hp.RATING_VARIANCE
            peers *= self.reliability(question) if len(self.pool) > 128 else 1
            words = self.words(goal, question)
            similar = sum(self.mean(word, hp.WORD_PSEUDO_COUNT) / len(words) for word in words)
        linear = self.crowd_rate(question) + slopes[:5] @ [bias, topic, own, peers, similar]
        utility = min(max(linear, 0.01), 0.99)
        if goal:
            match = self.pool.matcher.match(goal)
            pull = (match[question] - match.max() * utility) / 2
        order = self.mean(self.step(previous, question), hp.ORDER_PSEUDO_COUNT)
        return np.array([bias, topic, own, peers, similar, pull, order]), utility + slopes[5] * pull

    def learn(self, user, goal, previous, question, useful, weight):
        features, _ = self.features(user, goal, previous, question)
        terms = features * self.coefficients()
        net = useful - terms.sum()
        error = net - self.crowd_rate(question)
        partial = error + terms
        if self.slots[question] < 0:
            self.add(question, net, 1)
        else:
            excess = weight * (-error * self.reliability(question) - hp.CUSUM_SLACK)
            self.shortfall = max(self.shortfall + excess, 0)
            for key in question, "pool":
                self.add(key, net, weight)
            for signal, x, y in zip(SIGNALS, features, partial, strict=True):
                self.totals[signal] += weight * x * y
                self.weights[signal] += weight * x * x
            for each in self.histories[user][-hp.COVARIANCE_PARTNERS :]:
                if each.question != question and self.slots[each.question] >= 0:
                    pair = self.pair(question, each.question)
                    self.add(pair, each.user_residual * partial[3], weight * (1 + (pair[1] == pair[2])))
            for word in self.words(goal, question):
                self.add(word, partial[4], weight)
            if previous < 0 or self.groups[previous] >= 0:
                self.add(self.step(previous, question), partial[6], weight)
        self.histories[user].append(Rating(question, error + terms[:4].sum(), error))


class Both:
    """The engine and the plain learner, after the same ratings. User 0 gives 60, and so counts for less."""

    def __init__(self, size):
        questions = [Question(f"Is it the {NOUNS[n % 4]}?", f"q{n}", f"t{n % 3}") for n in range(size)]
        base = Pool.of(PoolSpec(questions=questions))
        own = PoolSpec(
            extends="p", questions=[Question("Mine?", "mine", "t1"), Question("Paper?", "too", "secret")]
        )
        self.pool = Pool(revise(own, base=base.revision), base)
        self.model, self.plain = UtilityModel(self.pool), PlainLearner(self.pool)
        self.profiles = defaultdict(lambda: Profiles.empty(1))
        self.asked = [0, 1, 2, 3, size - 4, size - 1, size, size + 1]  # the last two are private
        rng = np.random.default_rng(0)
        for number, user in enumerate([*range(8), *[0] * 11, 1, 2]):
            previous = -1
            for question in rng.choice(self.asked, 5, replace=False).tolist():
                chance = 0.1 if number > 18 else 0.95 if (question + user) % 2 == 0 else 0.3
                self.rate(user, GOALS[number % 4], previous, question, int(rng.random() < chance))
                previous = question
        assert self.model.statistics.decay_epoch == 0

    def forecast(self, user, goal, previous=-1):
        goals = Goals.of(self.pool.matcher, [goal])
        return Forecast(self.model, self.profiles[user], goals, np.array([previous]))

    def rate(self, user, goal, previous, question, useful):
        weight = rater_weight(self.model.statistics, self.profiles[user].counts).item()
        self.plain.learn(user, goal, previous, question, useful, weight)
        turn = Experience(
            *(np.array([each]) for each in (question, 0, useful, 1.0, 1.0, 1.0 * useful, False))
        )
        self.model.apply(learn(self.forecast(user, goal, previous), turn, diagnosing=False).delta())


@pytest.fixture(scope="module", params=[8, 131], ids=["small", "with shared buckets"])
def both(request):
    return Both(request.param)


def near(expected):
    """What is stored has half precision."""
    return pytest.approx(expected, abs=5e-4)


def test_utility_is_the_crowds_rate_plus_each_signal_times_its_coefficient(both):
    assert both.model.coefficients == near(both.plain.coefficients())
    for user, goal in enumerate([*GOALS, *GOALS[::-1], "printer"]):
        forecast = both.forecast(user, goal, previous=1)
        for question in [*both.asked, 5]:
            features, utility = both.plain.features(user, goal, 1, question)
            assert forecast.features_at(np.array([question]))[:, 0] == near(features)
            assert forecast.utility().value[0, question] == near(utility)


def test_standard_errors_fall_with_the_root_of_the_ratings(both):
    weights = both.plain.weights
    of_rates = [(0.2 / (weights[each] + 8)) ** 0.5 for each in both.asked]
    assert both.model.crowd.standard_error[both.asked] == near(of_rates)
    of_step = (0.2 / (weights["step", 0, 1] + 2)) ** 0.5
    assert ORDER.standard_errors(both.model.statistics)[1, 2] == near(of_step)


def test_a_shortfall_counts_toward_forgetting_as_far_as_its_question_is_settled(both):
    assert both.plain.shortfall > 0
    assert both.model.statistics.shortfall == near(both.plain.shortfall / hp.CUSUM_THRESHOLD)


def test_a_wave_forecasts_for_each_user_what_they_would_get_alone(both):
    users, goals, shared = [3, 0, 9, 1], GOALS, slice(0, -2)
    profiles = Profiles.empty(4)
    for row, user in enumerate(users):
        profiles[np.array([row])] = both.profiles[user]
    rows = np.array([3, 1, 2, 0])
    wave = Forecast(both.model, profiles[rows], Goals.of(both.pool.matcher, goals)[rows], np.full(4, -1))
    for row, utility in zip(rows, wave.utility().value, strict=True):
        assert utility[shared] == near(both.forecast(users[row], goals[row]).utility().value[0, shared])


def test_only_shared_questions_are_paired_and_only_a_goals_own_words_are_counted(both):
    statistics, weights = both.model.statistics, both.plain.weights
    by_word = sum(weight for key, weight in weights.items() if isinstance(key, tuple) and key[0] == "word")
    assert statistics.goal_words.weight.sum() == pytest.approx(by_word, rel=1e-3)
    stored = both.model.totals().keys
    pairs = stored[(stored >= keys.PAIRS) & (stored < keys.GOALS)]
    assert set(pairs % keys.ROW) == {each % 128 for each in both.asked[:-2]}
