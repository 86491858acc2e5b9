"""When learning is halved, and what a halving leaves."""

from types import SimpleNamespace

import numpy as np
import pytest

from asknext.learning import Delta, UtilityModel
from asknext.learning.drift import cusum_steps
from asknext.learning.statistics import Tally, keys
from asknext.pools.spec import PoolSpec, Question
from asknext.state.pool import Pool


def steps(weights, residuals, given=10, level=0.0, learned=0, users=10_000):
    """In a pool of 100 questions that has been halved three times."""
    statistics = SimpleNamespace(
        decay_epoch=3,
        cusum=Tally(3 + level, 0),
        pool_rate=Tally(0, learned),
        raters=Tally(users, 0),
        rates=Tally(np.zeros(100), np.zeros(100)),
    )
    return cusum_steps(statistics, np.array(weights), np.array(residuals), np.full(len(weights), given))


def delta(key, total, weight, epoch=0):
    return Delta(np.array([key]), Tally(np.array([total], float), np.array([weight], float)), epoch)


@pytest.fixture
def model():
    return UtilityModel(Pool.of(PoolSpec(questions=[Question("A?"), Question("B?")])))


def test_a_shortfall_beyond_the_slack_adds_up_and_is_shared_by_weight():
    excess = (0.68 + 0.5 * 0.2 - 0.08 * 1.5) / 12
    assert steps([1, 0.5, 0], [-0.68, -0.2, -1]) == pytest.approx([excess * 2 / 3, excess / 3, 0])


@pytest.mark.parametrize(("level", "step"), [(0.5, -0.04), (0.01, -0.01), (0, 0)])
def test_good_ratings_take_the_shortfall_back_but_build_no_credit(level, step):
    assert steps([1], [0.4], level=level) == pytest.approx([step])


def test_an_alarm_halves_twice_and_no_more_however_large_the_wave():
    assert steps([1], [-0.68], level=0.96) == pytest.approx([1.05])
    assert steps([1] * 100, [-1] * 100).sum() == pytest.approx(2)


@pytest.mark.parametrize(("learned", "halvings"), [(201_999, 0), (202_001, 1)])
def test_old_learning_is_halved_in_any_case(learned, halvings):
    assert steps([1, 0.5], [0, 0], learned=learned).sum() == pytest.approx(halvings)


@pytest.mark.parametrize(("learned", "given", "halvings"), [(121, 4, 1), (119, 4, 0), (121, 5, 0)])
def test_a_newcomer_halves_learning_that_rests_on_few(learned, given, halvings):
    assert steps([1], [0], given=given, learned=learned, users=2) == pytest.approx([halvings])


def test_ratings_with_no_weight_halve_nothing():
    assert steps([0.0], [-1], learned=10**6).tolist() == [0]


def test_a_late_delta_is_worth_what_the_halvings_since_have_left(model):
    model.apply(delta(keys.POOL_RATE, 8, 16), delta(keys.CUSUM, 2, 1), delta(keys.POOL_RATE, 4, 4))
    for each in model, model.plus(), UtilityModel(model.pool).plus(model.totals()):
        assert (each.statistics.pool_rate.total, each.statistics.pool_rate.weight) == (3, 5)


def test_a_halving_can_be_taken_back_until_something_is_learned_after_it(model):
    halving = delta(keys.CUSUM, 1, 1)
    model.apply(delta(keys.POOL_RATE, 8, 16), halving)
    assert model.plus(-halving).statistics.pool_rate.weight == 16
    model.apply(delta(keys.POOL_RATE, 1, 1, epoch=1))
    assert model.plus(-halving).statistics.pool_rate.weight == 9


def test_a_halving_counts_once_when_the_first_goal_comes_with_it(model):
    model.apply(delta(keys.POOL_RATE, 8, 16), delta(keys.CUSUM, 1, 1), delta(keys.GOALS, 2, 4))
    assert (model.statistics.pool_rate.weight, model.statistics.goal_words.weight[0, 0]) == (8, 2)


@pytest.mark.parametrize(("products", "coefficient"), [(-100, 0), (2, 0.6), (100, 2)])
def test_a_coefficient_stays_between_zero_and_two(model, products, coefficient):
    assert model.plus(delta(0, products, 6)).coefficients[0] == pytest.approx(coefficient)


def test_merged_deltas_are_as_faded_as_the_newest():
    merged = Delta.merge([delta(keys.POOL_RATE, 8, 16), delta(keys.POOL_RATE, 1, 1, epoch=2)])
    assert (merged.decay_epoch, merged.tally.total.item(), merged.tally.weight.item()) == (2, 3, 5)
