"""Simulated users do what their scenario says."""

import numpy as np
import pytest

from asknext.arrays import NO_RATING
from asknext.pools.answers import UNKNOWN
from asknext_lab import Contender, Engine, Habits, Stage, Visitors, load_scenarios, transcripts
from asknext_lab.users.arrivals import COHORT, CONTRARY, Pace, arrivals

SURE = {"questions": [{"text": f"Question {number}", "p_yes": 1} for number in range(6)]}
TOPICS = {"kind": "topics", "questions": 20, "topics": 4}
CROWD = Visitors.of(0, np.arange(4000), np.arange(4000), 0)
NONE = np.full(len(CROWD), -1)


def population(**fields):
    return Stage(*load_scenarios(None, **fields))(0)


def play(people, policy="fixed", users=2000, turns=4, wave=None):
    """A run's transcript, by name of array."""
    engine = Engine(people.pool, Contender(policy))
    waves = list(transcripts(people, engine, users, turns, 0, wave, growth=1))
    names = ("questions", "answers", "useful", "ratings", "causes", "asked")
    return {name: np.hstack([getattr(told, name) for told in waves]) for name in names} | {"engine": engine}


def chances(people, previous=NONE, who=CROWD, answer=0):
    """(questions, people): the chance that each question helps."""
    each = [np.full(len(who), at) for at in range(len(people.pool))]
    return np.array(
        [people.tastes(who, questions, np.full(len(who), answer), previous) for questions in each]
    )


def test_ideal_users_take_the_top_question_answer_truly_and_rate_every_turn():
    run = play(population(pool=SURE))
    assert (run["questions"].T == [0, 1, 2, 3]).all()
    assert (run["answers"] == 0).all()
    assert (run["ratings"] == run["useful"]).all()


def test_slips_come_as_often_as_their_habits_say():
    run = play(population(pool=SURE, habits={"wrong": 0.2, "unknown": 0.1, "rates": 0.5, "misrates": 0.25}))
    answered, rated = run["answers"] != UNKNOWN, run["ratings"] != NO_RATING
    assert answered.mean() == pytest.approx(0.9, abs=0.02)
    assert run["answers"][answered].mean() == pytest.approx(0.2, abs=0.02)
    assert rated.mean() == pytest.approx(0.5, abs=0.02)
    assert (run["ratings"] != run["useful"])[rated].mean() == pytest.approx(0.25, abs=0.02)


def test_people_pass_over_suggestions_but_take_only_what_is_offered():
    run = play(population(pool=SURE, habits={"passes": 0.5}), turns=9)
    assert np.bincount(run["questions"][0]) / 2000 == pytest.approx(
        [1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 16], abs=0.03
    )
    assert (np.sort(run["questions"], axis=0).T == [-1, -1, -1, 0, 1, 2, 3, 4, 5]).all()


def test_people_give_up_only_after_a_useless_question():
    run = play(population(pool=SURE, habits={"gives_up": 1}))
    assert (run["asked"][1:] == run["useful"][:-1]).all()


def test_late_ratings_count_once():
    run = play(population(pool=SURE, habits={"late": 0.5, "rates": 0.8}), users=200)
    counts = run["engine"].model.utility.counts
    assert counts.asked.tolist() == [200] * 4 + [0] * 2
    assert counts.rated[:4].tolist() == (run["ratings"] != NO_RATING).sum(axis=1).tolist()
    assert counts.useful[:4].tolist() == (run["ratings"] == 1).sum(axis=1).tolist()


def test_the_contrary_user_teaches_the_opposite_and_is_not_measured():
    run = play(population(pool=SURE, tastes={"base": [1, 1]}, habits={"contrary": 5}), users=20)
    counts = run["engine"].model.utility.counts
    assert run["useful"].shape == (4, 20)
    assert (counts.rated[0], counts.useful[0]) == (25, 20)


def test_a_session_has_the_same_luck_under_every_policy_and_in_any_wave():
    people = population(
        made={"kind": "foraging", "places": 2, "readings": 3}, habits={"wrong": 0.2, "stays": True}
    )
    one, other = play(people, "fixed", 60, 6), play(people, "random", 60, 6, wave=2)
    by_question = other["questions"].argsort(axis=0)
    assert (one["questions"] != other["questions"]).any()
    assert (one["causes"] == other["causes"]).all()
    for name in ("answers", "useful"):
        assert (one[name] == np.take_along_axis(other[name], by_question, axis=0)).all()


@pytest.mark.parametrize("users", [1, 50, COHORT + 5])
def test_everybody_makes_each_visit_once_and_in_order(users):
    waves = list(arrivals(users, Habits(visits=2, contrary=3), 0, Pace(0.5, 700)))
    theirs = [who for who in waves if who.people[0] != CONTRARY]
    visits = [(person, who.visit) for who in theirs for person in who.people.tolist()]
    assert sorted(visits, key=lambda each: each[0]) == [(p, visit) for p in range(users) for visit in (0, 1)]
    assert np.hstack([who.sessions for who in theirs]).tolist() == list(range(2 * users))
    assert len(waves) - len(theirs) == 3
    assert max(map(len, waves)) <= 700


def test_a_scenario_may_say_how_fast_waves_grow():
    people = population(pool=SURE)
    waves = transcripts(people, Engine(people.pool, Contender()), 15, 1, 0, growth=1)
    assert [len(told.who) for told in waves] == [1, 2, 4, 8]


def test_causes_follow_the_priors_and_answers_their_likelihoods():
    question = {"text": "Q", "answers": ["no", "yes"], "likelihood": {"a": 0.9, "b": 0.2}}
    hypotheses = [{"id": "a", "prior": 3}, {"id": "b", "prior": 1}]
    truths = population(pool={"questions": [question], "hypotheses": hypotheses}).truths
    is_a, yes = truths.causes(CROWD) == 0, truths.answers(CROWD, np.zeros(len(CROWD), dtype=int)) == 1
    assert (is_a.mean(), yes[is_a].mean(), yes[~is_a].mean()) == pytest.approx((0.75, 0.9, 0.2), abs=0.03)


def test_a_perturbed_world_differs_from_the_pool_in_log_odds():
    fair = {"questions": [{"text": f"Question {number}"} for number in range(200)]}
    truths = population(pool=fair, reality={"perturbed": 1}).truths
    noes = np.array([truths.answers(CROWD, np.full(len(CROWD), at)).mean() for at in range(200)])
    assert np.log(noes / (1 - noes)).std() == pytest.approx(1, abs=0.15)


def test_unanswerable_questions_can_be_made_useless():
    fields = {"reality": {"unanswerable": 0.5}, "tastes": {"base": [1, 1], "useless": ["unknown"]}}
    run = play(population(pool=SURE, **fields), users=20, turns=6)
    assert sorted(run["useful"].mean(axis=1)) == [0, 0, 0, 1, 1, 1]
    assert (run["useful"] == (run["answers"] != UNKNOWN)).all()


def test_every_no_can_be_made_useless():
    people = population(pool=SURE, tastes={"base": [1, 1], "useless": ["no"]})
    assert (chances(people, answer=0).min(), chances(people, answer=1).max()) == (1, 0)


def test_each_person_keeps_one_favourite_topic_from_visit_to_visit():
    people = population(made=TOPICS, tastes={"base": [0, 0], "favourite": 1, "states_goal": 1})
    likes = chances(people)
    favourites = people.pool.topics[likes.argmax(axis=0)]
    assert (likes == (people.pool.topics[:, np.newaxis] == favourites)).all()
    assert np.bincount(favourites) / len(CROWD) == pytest.approx([0.25] * 4, abs=0.03)
    assert (chances(people, who=Visitors.of(0, CROWD.sessions + 5000, CROWD.people, 1)) == likes).all()
    assert people.goals(CROWD) == [people.pool.topic_names[topic] for topic in favourites]


@pytest.mark.parametrize(("leaning", "pairs"), [("order", 4), ("unlock", 1)])
def test_some_topics_help_more_right_after_another(leaning, pairs):
    people = population(made=TOPICS, tastes={leaning: 0.4})
    first, topics = chances(people)[:, 0], people.pool.topics
    lifts = np.array([chances(people, np.full(len(CROWD), at))[:, 0] - first for at in range(20)])
    lifted = {(topics[before], topics[after]) for before, after in zip(*lifts.nonzero(), strict=True)}
    assert lifts[lifts != 0] == pytest.approx([0.4] * 25 * pairs)
    assert len(lifted) == pairs
    assert all(before != after for before, after in lifted)


@pytest.mark.parametrize(("over", "halfway"), [(0, 1), (2000, 0.5)])
def test_tastes_flip_at_once_or_drift(over, halfway):
    likes = chances(population(made=TOPICS, tastes={"base": [0, 1], "flip_after": 1000, "flip_over": over}))
    flipped = likes[0] != likes[0, 0]
    assert likes[:, -1] == pytest.approx(1 - likes[:, 0])
    assert (flipped[:1000].mean(), flipped[1000:3000].mean(), flipped[3000:].mean()) == pytest.approx(
        (0, halfway, 1), abs=0.04
    )
