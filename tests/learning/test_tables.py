"""The Q-table and the small tables beside it, after a few turns whose sums can be followed by hand."""

import numpy as np
import pytest

from asknext.learning import Delta, Experience, Forecast, Profiles, Update, UtilityModel, learn, q_learning
from asknext.learning.answer_bias import AnswerBias
from asknext.learning.signals import ORDER
from asknext.learning.signals.own_rating import OWN_RATING
from asknext.learning.statistics import Tally, keys
from asknext.learning.statistics.matrices import FoldedMatrix
from asknext.pools.revisions import revise
from asknext.pools.spec import PoolSpec, Question
from asknext.state.pool import Pool

YES, NO, UNKNOWN, UNRATED = 0, 1, -1, -1


@pytest.fixture
def model():
    """Topic a has two questions, and topic b one, which is open."""
    questions = [
        Question("A?", topic="a"),
        Question("B?", topic="a"),
        Question("C?", topic="b", answers="open"),
    ]
    return UtilityModel(Pool.of(PoolSpec(questions=questions)))


def teach(model, *turns, profiles=None, diagnosing=False):
    """A wave of turns: (previous, question, answer, rating, insight, final)."""
    previous, questions, answers, ratings, insight, final = map(np.array, zip(*turns, strict=True))
    forecast = Forecast(model, profiles or Profiles.empty(len(turns)), None, previous)
    update = learn(
        forecast, Experience(questions, answers, ratings, insight, insight, insight, final), diagnosing
    )
    model.apply(update.delta())
    return update


@pytest.fixture
def played(model):
    """Start → a earns 1, then a → b earns 2 and ends the session. With each cell's shrunk means."""
    teach(model, (-1, 0, YES, 1, 1.0, False), (0, 2, 0, 1, 2.0, True))
    a, b = (1 + 0.4) / 2, (2 + 0.4) / 2
    rewards = np.array([[(1 + 2 * a) / 3, b], [a, (2 + 2 * b) / 3], [a, b]])  # from the start, a and b
    return model, rewards, np.array([[1, 1 / 2], [1, 1 / 3], [1, 1 / 2]])


def test_the_settled_table_discounts_by_how_often_sessions_go_on(played):
    model, rewards, goes_on = played
    table = np.zeros((3, 2))
    for _ in range(100):
        table = rewards + 0.7 * goes_on * table[1:].max(axis=1)
        table[2, 1] = 0  # b's only question cannot follow itself
    assert model.q_values() == pytest.approx(table[[1, 2, 0]])


@pytest.mark.parametrize("slope", [0.25, 1.5])
def test_ranking_looks_two_turns_ahead_without_endings_and_as_far_as_order_matters(played, slope):
    model, rewards, _ = played
    model.statistics.slopes.total[ORDER.number], model.statistics.slopes.weight[ORDER.number] = (
        slope - 0.45,
        0,
    )
    values = (rewards + 0.7 * rewards[1:].max(axis=1)).max(axis=1)
    assert model.lookahead_values == pytest.approx(min(slope, 1) * 0.7 * (values - values.mean()))


def test_the_textbook_table_is_the_mean_of_its_targets(played):
    model, *_ = played
    teach(model, (-1, 0, YES, 1, 0.5, False), (2, 1, YES, 1, 0.25, True))
    table = q_learning.textbook_values(model.statistics)
    assert [table[0, 1], table[1, 2], table[2, 1]] == pytest.approx(
        [(1 + 0.5 + 0.7 * 2) / 2, 2, 0.25], abs=1e-3
    )


def test_a_rating_is_judged_against_others_after_the_same_answer(model):
    said = [(0, YES, 1), (0, YES, 1), (0, NO, 0), (0, UNKNOWN, 0), (2, 0, 0), (0, NO, UNRATED)]
    teach(model, *[(-1, *each, 0.0, False) for each in said], diagnosing=True)
    assert model.statistics.rate_by_answer.weight.tolist() == [1, 2]
    overall = (2 + 0.5) / (3 + 1)
    after_yes, after_no = (2 + overall) / 3 - overall, overall / 2 - overall
    bias = AnswerBias(model.pool, np.array([1, 1, 1, 2]), np.array([YES, NO, UNKNOWN, 0]))
    assert bias.estimate(model.statistics) == pytest.approx([after_yes, after_no, 0, 0])

    for diagnosing, net_rating in (True, -after_no), (False, 0):
        other = model.plus()
        teach(other, (2, 1, NO, 0, 0.0, False), diagnosing=diagnosing)
        assert other.statistics.rates.total[1] == pytest.approx(net_rating, abs=1e-3)


def test_in_a_wave_only_those_who_rated_are_counted(model):
    profiles = Profiles.empty(3)
    teach(model, *[(-1, 0, YES, each, 0.0, False) for each in (1, UNRATED, 0)], profiles=profiles)
    teach(model, *[(0, 1, NO, each, 0.0, False) for each in (UNRATED, UNRATED, 1)], profiles=profiles)
    assert profiles.counts.tolist() == [1, 0, 2]
    assert profiles.history().crowd_residuals[:, 0] == pytest.approx([0.4, 0], abs=1e-3)
    assert np.array(model.counts).tolist() == [[3, 3, 0], [2, 1, 0], [1, 1, 0]]
    assert (model.statistics.raters.total, model.statistics.raters.weight) == (2, 3)


@pytest.mark.parametrize("undone", range(4))
def test_an_undo_takes_its_own_rating_out_of_the_profile_and_no_other(model, undone):
    profile, said = Profiles.empty(1), [(0, 1), (1, 1), (0, 0), (2, UNRATED)]
    updates = [teach(model.plus(), (-1, at, 0, rating, 0.0, False), profiles=profile) for at, rating in said]
    rest = profile.without(Update.from_undo_record(updates[undone].undo_record())).history()
    kept = [each for number, each in enumerate(said[:3]) if number != undone][::-1]
    assert rest.slots[:, 0].tolist() == [question for question, _ in kept]
    assert rest.crowd_residuals[:, 0] == pytest.approx([rating - 0.6 for _, rating in kept], abs=1e-3)


def test_without_topics_a_question_leans_lightly_on_its_neighbours():
    model = UtilityModel(Pool.of(PoolSpec(questions=[Question(f"Question {n}?") for n in range(16)])))
    teach(model, (-1, 0, YES, 1, 0.0, False), (-1, 15, YES, 0, 0.0, False))
    pool_rate, effect = (1 + 6) / 12, (0.5 / 9) / (1 / 9 + 80 / 8)
    assert model.crowd.rate[[1, 7, 14]] == pytest.approx([pool_rate + effect, pool_rate, pool_rate - effect])
    assert model.crowd.average_rate == pytest.approx(0.5)


def test_the_keys_of_stored_learning_stay_where_they_are():
    """Rows of 256: the pool has 1, transitions 33, the textbook 33, pairs 128 and words 256."""
    assert keys.transition(2, 5) == (1 + 2) * 256 + 3 * 5
    assert keys.textbook(2, 5) == (34 + 2) * 256 + 5
    assert keys.pair(2, 133) == (67 + 2) * 256 + 5
    assert keys.goal_word(255, 261) == (195 + 1) * 256 + 5
    assert keys.question(np.array([0, 2, -1])).tolist() == [451 * 256, 453 * 256, -256]


def test_a_reward_three_turns_away_or_in_a_hidden_topic_is_not_looked_for():
    base = Pool.of(PoolSpec(questions=[Question(f"{name}?", name, name) for name in "abcde"]))
    model = UtilityModel(Pool(revise(PoolSpec(extends="p", hide=["e"]), base=base.revision), base))
    rewards = model.statistics.rewards
    rewards.weight[:] = 1e9
    for state, action, reward in (1, 2, 0.1), (2, 3, 0.1), (3, 4, 1), (1, 5, 9):
        rewards.total[state, action] = 1e9 * reward
    values = np.array([0.7, 0.7, 0.1 + 0.7, 1, 0.7, 0.7])  # c → d is two turns from anywhere
    assert model.lookahead_values == pytest.approx(0.45 * 0.7 * (values - values.mean()), abs=1e-6)


def test_a_users_private_topic_is_no_step_of_the_table(model):
    own = PoolSpec(extends="p", questions=[Question("Mine?", topic="secret")])
    pool = Pool(revise(own, base=model.pool.revision), model.pool)
    assert UtilityModel(pool).items.group_sizes.tolist() == [0, 2, 1]


def test_answers_refine_the_first_questions_p_yes_and_never_an_open_question(model):
    before = model.answer_rates.probabilities.copy()
    teach(model, (-1, 0, UNKNOWN, UNRATED, 0.0, False), *[(-1, at, 0, UNRATED, 0.0, False) for at in (0, 2)])
    assert model.answer_rates.probabilities == pytest.approx(np.array([[11 / 21, 10 / 21], *before[1:]]))


def test_the_rating_of_a_removed_question_is_not_taken_for_anothers(model):
    profile = Profiles.empty(1)
    profile.record(np.array([True]), np.array([[7], [5], [0.4], [0.4]]))  # a slot and a group that it lacks
    terms = Forecast(model, profile, None, np.array([-1])).utility().terms
    assert not terms[OWN_RATING].any()


def test_a_short_profile_replaces_all_of_a_long_one(model):
    profiles = Profiles.empty(2)
    teach(model, *[(-1, 1, YES, 1, 0.0, False)] * 2, profiles=profiles)
    profiles[np.array([0])] = Profiles.empty(1)
    assert profiles.history().crowd_residuals[0] == pytest.approx([0, 0.4], abs=1e-3)


def test_an_undo_leaves_an_erased_profile_empty(model):
    assert Profiles.empty(1).without(teach(model, (-1, 0, YES, 1, 0.0, False))).counts.tolist() == [0]


def test_a_total_outlasts_weights_that_cancel():
    one, other = (Delta(np.array([0]), Tally(np.array([1.0]), np.array([weight]))) for weight in (1.0, -1.0))
    assert Delta.merge([one, other]).tally.total.tolist() == [2]


def test_learning_for_questions_that_the_pool_lacks_is_kept_aside_even_by_a_copy(model):
    lacking = keys.question(np.array([-1, 7]))
    delta = Delta(np.append(lacking, keys.GOALS), Tally(np.ones(3), np.ones(3)))
    copy = model.plus(delta).plus()
    assert sorted(copy.totals().keys) == sorted(delta.keys)
    assert copy.statistics.goal_words.weight.sum() == 1


def test_a_folded_row_runs_from_the_tables_last_row_round_to_its_first():
    numbers = np.arange(6.0).reshape(3, 2)
    matrix = FoldedMatrix(Tally(numbers, numbers), columns=4)
    assert matrix.rows(np.array([2])).total[0, :4].tolist() == [4, 5, 0, 1]
    assert matrix.cells(np.array([2]), np.arange(4)).total.tolist() == [4, 5, 0, 1]


@pytest.mark.parametrize("weights", [[1, 1, 1, 1, 1], [2, 1, 1, 1, 1], [1, 2, 1, 2, 2], [1, 1, 1, 1, 2]])
def test_an_undo_record_gives_back_every_weight(weights):
    halves = np.array(weights, np.float16)
    record = Update(0, np.arange(5), halves, halves, np.array([0]), halves[:1]).undo_record()
    assert Update.from_undo_record(record).weights.tolist() == weights


def test_a_goals_learning_for_a_question_added_later_is_kept_aside(model):
    delta = Delta(keys.goal_word(np.array([3]), np.array([50])), Tally(np.ones(1), np.ones(1)))
    assert model.plus(delta, delta).totals().tally.weight.tolist() == [2]


def test_a_user_can_rate_their_own_question_on_an_empty_shared_pool():
    base = Pool.of(PoolSpec())
    own = PoolSpec(extends="p", questions=[Question("Mine?")])
    model, profile = UtilityModel(Pool(revise(own, base=base.revision), base)), Profiles.empty(1)
    teach(model, (-1, 0, YES, 1, 0.0, False), profiles=profile)
    assert Forecast(model, profile, None, np.array([-1])).utility().value.item() > 0.6


def test_a_pool_that_has_lost_every_question_has_nothing_for_a_returning_user(plain, rate, ranked):
    assistant = plain(2)
    rate(assistant, "ann", q0=True)
    assistant.edit([])
    assert ranked(assistant, "ann") == {}
