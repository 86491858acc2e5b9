"""When to ask."""

import numpy as np
import pytest

import asknext
from asknext.hyperparameters import DISCOUNT
from asknext.learning.q_learning import value_iteration
from asknext.pools.spec import PoolSpec, Question
from asknext.state.pool import Pool
from asknext_lab import Contender, Engine, Population, transcripts
from asknext_lab.truths import NoTruths

TOPICS = ["quick", "dull", "rich"]
# The chance that a topic helps (a column), after each topic and at the start (a row). An answer is one bit.
CHANCES = np.array([[0.3, 0.05, 0.0], [0.3, 0.05, 1.0], [0.3, 0.05, 0.0], [0.3, 0.05, 0.0]])


def best_values(rewards):
    values = np.zeros(len(rewards))
    for _ in range(100):
        table = [[reward + DISCOUNT * values[action] for action, reward in enumerate(row)] for row in rewards]
        values = [max(row) for row in table]
    return np.array(table)


def play(policy, users):
    """The engine after so many sessions of six turns, and the topics of its last wave's turns."""
    questions = [Question(f"{topic} {n}", topic=topic) for topic in TOPICS for n in range(6)]
    pool = Pool.of(PoolSpec(questions=questions))

    def tastes(who, asked, answers, previous):
        return CHANCES[np.where(previous < 0, -1, pool.topics[previous]), pool.topics[asked]]

    engine = Engine(pool, Contender(policy))
    *_, last = transcripts(Population(pool, NoTruths(), tastes), engine, users, 6, seed=0, wave=32)
    return engine, pool.topics[last.questions]


def test_value_iteration_by_hand():
    rewards = np.array([[1.0, 0.0], [4.0, 0.0]])
    assert value_iteration(rewards, 0.5, sweeps=1).tolist() == [[1.5, 2.0], [4.5, 2.0]]


def test_the_table_reaches_value_iterations_values():
    best = best_values(CHANCES)
    assert (CHANCES[-1].argmax(), best[-1].argmax()) == (0, 1)  # greed takes "quick", and is wrong
    engine, _ = play("random", 4000)
    assert engine.model.utility.q_values() == pytest.approx(best, abs=0.04)


def test_sn_q_learns_by_itself_to_ask_the_dull_question_first():
    engine, topics = play("sn-q", 400)
    assert engine.model.utility.q_values()[-1].max() == pytest.approx(best_values(CHANCES)[-1].max(), abs=0.1)
    assert (topics.T == [1, 2, 1, 2, 1, 2]).all()


def test_the_textbook_baseline_learns_too():
    _, topics = play("q-table", 600)
    assert (topics[1:][topics[:-1] == 1] == 2).mean() > 0.7


def test_a_last_turn_has_no_next_value(plain, rate):
    assistant = plain(1)
    for number in range(200):
        rate(assistant, f"u{number}", q0=True)
    assert assistant.report().q_table.values[-1] == [pytest.approx(1.0, abs=0.01)]


def test_a_turn_that_reaches_the_threshold_has_no_next_value(plain):
    def value(threshold):
        assistant = plain(4, topics=1)
        for number in range(60):
            session = assistant.start(f"u{number}", threshold=threshold)
            session.answer("q0", useful=True)
        return assistant.report().q_table.values[-1][0]

    assert value(threshold=1) == pytest.approx(1.0, abs=0.02)
    assert value(threshold=5) == pytest.approx(1 / (1 - DISCOUNT), abs=0.1)


def test_late_ratings_are_credited_to_the_state_in_which_their_question_was_asked(plain, rate):
    prompt, late = plain(6, topics=3), plain(6, topics=3)
    rate(prompt, "ana", q1=False, q2=True)
    session = rate(late, "ana", q1=None, q2=None)
    session.rate("q2", True)
    session.rate("q1", False)
    table = late.report().q_table.values
    assert table == prompt.report().q_table.values
    assert table[1][2] > table[3][2]
    assert table[3][1] < table[2][1]


def test_a_lone_user_teaches_the_table(plain, rate):
    assistant = plain(6, topics=3)
    for _ in range(40):
        rate(assistant, "me", q0=False, q1=True)
        rate(assistant, "me", q2=False, q1=False)
    after = {}
    for first in ("q0", "q2"):
        suggestions = rate(assistant, "me", **{first: None}).suggestions()
        [after[first]] = (each for each in suggestions if each.question == "q1")
    assert after["q0"].score > after["q2"].score + 0.4
    assert "at this point" in after["q0"].reason


def test_a_question_that_tells_nothing_is_lifted_only_by_what_it_unlocks(ranked):
    questions = [
        {"id": "idle", "text": "Is water wet?", "p_yes": 1},
        {"id": "weak", "text": "Is it a rare case?", "p_yes": 0.02},
        {"id": "gate", "text": "May I go on?", "p_yes": 1},
        {"id": "inner", "text": "Are you sure?", "p_yes": 1, "requires": {"gate": "yes"}},
        {"id": "rich", "text": "Is it even?", "requires": {"inner": "yes"}},
    ]
    found = ranked(asknext.Assistant({"questions": questions}), explore=True)
    assert list(found) == ["gate", "weak", "idle"]
    assert found["idle"].score == pytest.approx(0)
    assert "unlock" in found["gate"].reason
