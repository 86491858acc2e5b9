"""How far one user moves what others see, and one rating what that user sees."""

import numpy as np
import pytest

from asknext.learning import Experience, Forecast, Profiles, UtilityModel, learn
from asknext.learning.rater_weight import bounded_rater_weight
from asknext.pools.revisions import revise
from asknext.pools.spec import PoolSpec, Question
from asknext.state.pool import Pool

YES, NO, UNRATED = 0, 1, -1


def model_of(size=10, p_yes=0.5):
    questions = [Question(f"Question {n}", f"q{n}", f"t{n % 3}", p_yes=p_yes) for n in range(size)]
    return UtilityModel(Pool.of(PoolSpec(questions=questions)))


def turn(model, profile, question, answer=YES, rating=UNRATED, repeats=None, diagnosing=False):
    fields = (np.array([each]) for each in (question, answer, rating, 1.0, 1.0, 1.0 * (rating > 0), False))
    experience = Experience(*fields, None if repeats is None else np.array([min(repeats, 255)]))
    delta = learn(Forecast(model, profile, None, np.array([-1])), experience, diagnosing).delta()
    model.apply(delta)
    return delta


def utility(model, profile=None):
    return Forecast(model, profile or Profiles.empty(1), None, np.array([-1])).utility().value[0]


def crowd(model, users, chance=0.6, diagnosing=False):
    """Each rates every question, and finds it useful by this chance."""
    rng = np.random.default_rng(0)
    for _ in range(users):
        profile = Profiles.empty(1)
        for question in rng.permutation(len(model.pool)):
            turn(model, profile, question, rng.integers(2), int(rng.random() < chance), 0, diagnosing)
    return model


@pytest.mark.parametrize("honest", [0, 10, 100, 2000])
@pytest.mark.parametrize("p_yes", [0.001, 0.5])
def test_500_answers_from_one_token_move_p_yes_by_a_tenth_at_most(honest, p_yes):
    model, profile = model_of(1, p_yes), Profiles.empty(1)
    for _ in range(honest):
        turn(model, profile, 0, NO)
    before = model.answer_rates.probabilities[0, YES]
    for repeats in range(500):
        turn(model, profile, 0, YES, repeats=repeats)
    assert 0.04 < model.answer_rates.probabilities[0, YES] - before <= 0.1
    assert model.counts.asked.tolist() == [honest + 500]


def test_a_repeat_counts_by_halves_and_is_undone_exactly():
    model = model_of(1)
    delta = turn(model, Profiles.empty(1), 0, rating=1, repeats=2)
    assert model.answer_rates.probabilities[0, YES] == (10 + 0.25) / (20 + 0.25)
    assert model.statistics.rates.weight == pytest.approx([0.25 / 12], rel=1e-3)
    assert [each.item() for each in model.counts] == [1, 1, 1]
    assert not model.plus(-delta).totals()


def test_a_private_question_counts_every_repeat_in_full():
    base = model_of(1).pool
    own = revise(PoolSpec(extends="p", questions=[Question("Mine?")]), base=base.revision)
    model = UtilityModel(Pool(own, base))
    turn(model, Profiles.empty(1), 1, rating=1, repeats=9)
    assert model.answer_rates.probabilities[1, YES] == 11 / 21
    assert model.statistics.rates.weight[1] == 1


@pytest.mark.parametrize("others", [0, 1])
def test_all_of_a_tokens_ratings_weigh_forty_times_the_share_of_a_quorum(others):
    statistics = model_of().statistics
    statistics.raters.total[...], statistics.raters.weight[...] = others + 1, 5 * others
    for given in range(5000):
        statistics.raters.weight[...] += bounded_rater_weight(statistics, np.array([given])).item()
    assert statistics.raters.weight - 5 * others == pytest.approx(40.4 * (others + 2) / 12, abs=0.05)


@pytest.mark.parametrize("size", [10, 100])
@pytest.mark.parametrize("rating", [0, 1])
def test_500_ratings_from_one_token_move_a_new_pools_utility_by_a_tenth_at_most(size, rating):
    model, profile = model_of(size), Profiles.empty(1)
    for number in range(500):
        turn(model, profile, number % size, rating=rating, repeats=number // size)
    assert 0.01 < np.abs(model.crowd.rate - 0.6).max() <= 0.1


def test_the_most_surprise_follows_the_answers():
    model = model_of(2)
    assert model.answer_rates.most_surprise.tolist() == [1, 1]
    for _ in range(20):
        turn(model, Profiles.empty(1), 1, NO)
    assert model.answer_rates.most_surprise.tolist() == [1, 2]


@pytest.mark.parametrize("diagnosing", [False, True])
@pytest.mark.parametrize("users", [0, 8, 100])
def test_one_bad_rating_leaves_a_question_about_half_its_utility(users, diagnosing):
    model, profile = crowd(model_of(), users, diagnosing=diagnosing), Profiles.empty(1)
    before = utility(model)[0]
    turn(model, profile, 0, NO, 0, diagnosing=diagnosing)
    assert 0.5 < utility(model, profile)[0] / before < 0.75


@pytest.mark.parametrize(("chance", "rating"), [(0.9, 0), (0.1, 1)])
def test_two_contrary_ratings_outweigh_the_crowd(chance, rating):
    model, profile = crowd(model_of(), 100, chance), Profiles.empty(1)
    turn(model, profile, 0, rating=rating)
    turn(model, profile, 0, rating=rating)
    assert round(utility(model, profile)[0]) == rating
