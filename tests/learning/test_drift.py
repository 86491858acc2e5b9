"""When learning is halved, and what a halving leaves."""

from itertools import permutations
from types import SimpleNamespace

import numpy as np
import pytest

from asknext.learning import Delta, Profiles, UtilityModel
from asknext.learning.drift import observe_drift
from asknext.learning.statistics import Tally, keys
from asknext.pools.spec import PoolSpec, Question
from asknext.sessions import commands
from asknext.sessions.session import Reply, Start
from asknext.state.pool import Pool
from tests.learning.history import History, pool_of


def evidence(weights, residuals, given=10, level=0.0, learned=0, users=10_000):
    """In a pool of 100 questions."""
    statistics = SimpleNamespace(
        shortfall=level,
        pool_rate=Tally(0, learned),
        raters=Tally(users, 0),
        rates=Tally(np.zeros(100), np.zeros(100)),
    )
    return observe_drift(statistics, np.array(weights), np.array(residuals), np.full(len(weights), given))


def steps(*ratings, **pool):
    found = evidence(*ratings, **pool)
    return found.total * (found.keys == keys.SHORTFALL)


def votes(*ratings, **pool):
    found = evidence(*ratings, **pool)
    return found.total @ (found.keys == keys.HALVING_VOTES) > 0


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


@pytest.mark.parametrize(
    ("key", "total", "times", "epoch"),
    [
        (keys.SHORTFALL, 0.5, 1, 3),
        (keys.SHORTFALL, 0.5, 2, 5),
        (keys.SHORTFALL, 0.5, 16, 5),
        (keys.HALVING_VOTES, 1, 1, 4),
        (keys.HALVING_VOTES, 1, 16, 4),
    ],
)
def test_an_alarm_halves_twice_and_votes_once_however_many_there_are(model, key, total, times, epoch):
    model.apply(*[delta(key, total, 1, epoch=3)] * times)
    assert model.statistics.decay_epoch == epoch


def test_evidence_is_void_once_a_later_epoch_has_a_delta_in_whatever_order(model):
    log = [
        delta(keys.POOL_RATE, 8, 16),
        delta(keys.HALVING_VOTES, 1, 1),
        delta(keys.SHORTFALL, 0.75, 1),
        delta(keys.SHORTFALL, 0.5, 1, epoch=1),
        -delta(keys.HALVING_VOTES, 1, 1),
    ]
    for order in permutations(log):
        for each in model.plus(*order), model.plus(Delta.merge(order[:3]), *order[3:]):
            found = each.statistics
            assert (found.decay_epoch, found.shortfall, found.pool_rate.weight) == (1, 0.5, 8)
            assert each.totals().keys.tolist() == [keys.POOL_RATE, keys.SHORTFALL]


def test_the_shortfall_starts_again_after_an_alarm_which_totals_keep(model):
    model.apply(delta(keys.POOL_RATE, 8, 16), delta(keys.SHORTFALL, 1.25, 1))
    for each in model, UtilityModel(model.pool).plus(model.totals()):
        assert (each.statistics.shortfall, each.statistics.pool_rate.weight) == (0, 4)
        undone = each.plus(-delta(keys.SHORTFALL, 0.5, 1)).statistics
        assert (undone.shortfall, undone.pool_rate.weight) == (0.75, 16)


def test_sixteen_newcomers_at_once_halve_the_learning_once():
    history = History(pool_of(12))
    for _ in range(20):
        history.play("u0")
    model = history.model
    epoch = model.utility.statistics.decay_epoch
    session = commands.start(model.pool, "s", "new", "p", Start(), 0)
    turns = [
        commands.put_turn(model, session, Profiles.empty(1), "q1", Reply("yes", True)) for _ in range(16)
    ]
    model.utility.apply(*(each for turn in turns for each in turn.deltas))
    assert model.utility.statistics.decay_epoch == epoch + 1


def test_format_1_keeps_its_epoch_and_forgets_on_from_there(model):
    model.apply(delta(keys.CUSUM, 2.5, 1))
    assert model.statistics.decay_epoch == 2
    assert model.plus(delta(keys.HALVING_VOTES, 1, 1, epoch=2)).statistics.decay_epoch == 3


@pytest.mark.parametrize(("learned", "halvings"), [(201_999, 0), (202_001, 1)])
def test_old_learning_is_halved_in_any_case(learned, halvings):
    assert votes([1, 0.5], [0, 0], learned=learned) == halvings


@pytest.mark.parametrize(("learned", "given", "halvings"), [(121, 4, 1), (119, 4, 0), (121, 5, 0)])
def test_a_newcomer_halves_learning_that_rests_on_few(learned, given, halvings):
    assert votes([1], [0], given=given, learned=learned, users=2) == halvings


def test_ratings_with_no_weight_halve_nothing():
    assert not votes([0.0], [-1], learned=10**6)


def test_a_late_delta_is_worth_what_the_halvings_since_have_left(model):
    model.apply(delta(keys.POOL_RATE, 8, 16), delta(keys.CUSUM, 2, 1), delta(keys.POOL_RATE, 4, 4))
    for each in model, model.plus(), UtilityModel(model.pool).plus(model.totals()):
        assert (each.statistics.pool_rate.total, each.statistics.pool_rate.weight) == (3, 5)


@pytest.mark.parametrize("key", [keys.HALVING_VOTES, keys.CUSUM])
def test_a_halving_can_be_taken_back_until_something_is_learned_after_it(model, key):
    halving = delta(key, 1, 1)
    model.apply(delta(keys.POOL_RATE, 8, 16), halving)
    assert model.plus(-halving).statistics.pool_rate.weight == 16
    model.apply(delta(keys.POOL_RATE, 1, 1, epoch=1))
    assert model.plus(-halving).statistics.pool_rate.weight == 9


def test_a_halving_counts_once_when_the_first_goal_comes_with_it(model):
    model.apply(delta(keys.POOL_RATE, 8, 16), delta(keys.HALVING_VOTES, 1, 1), delta(keys.GOALS, 2, 4))
    assert (model.statistics.pool_rate.weight, model.statistics.goal_words.weight[0, 0]) == (8, 2)


@pytest.mark.parametrize(("products", "coefficient"), [(-100, 0), (2, 0.6), (100, 2)])
def test_a_coefficient_stays_between_zero_and_two(model, products, coefficient):
    assert model.plus(delta(0, products, 6)).coefficients[0] == pytest.approx(coefficient)


def test_merged_deltas_are_as_faded_as_the_newest():
    merged = Delta.merge([delta(keys.POOL_RATE, 8, 16), delta(keys.POOL_RATE, 1, 1, epoch=2)])
    assert (merged.decay_epoch, merged.tally.total.item(), merged.tally.weight.item()) == (2, 3, 5)
