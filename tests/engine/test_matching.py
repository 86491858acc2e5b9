import sys

import pytest

import asknext
from asknext.matching import MODEL_VARIABLE

QUESTIONS = [
    "Is the weather fine?",
    "Are payments failing?",
    "数据库连接超时了吗？",
    "Le café est-il fermé ?",
    "Is the car broken?",
]


def ranked(goal, questions=QUESTIONS):
    return [(each.text, each.score) for each in asknext.Assistant(questions).start(goal=goal).suggestions()]


@pytest.mark.parametrize(
    ("goal", "best"), [("a PAYMENT failed", 1), ("我的数据库很慢", 2), ("cafe ferme", 3)]
)
def test_a_goal_lifts_its_match_from_the_first_turn(goal, best):
    assert ranked(goal)[0][0] == QUESTIONS[best]


@pytest.mark.parametrize("goal", ["zebra", "is the", "🔥", " "])
def test_a_goal_that_matches_nothing_changes_nothing(goal):
    assert ranked(goal) == ranked(None)


@pytest.mark.parametrize("questions", [[], ["Is it?"]])
def test_a_pool_without_words(questions):
    assert ranked("anything", questions) == ranked(None, questions)


@pytest.mark.embeddings
def test_a_sentence_model_matches_without_shared_words(monkeypatch):
    goal = "my automobile won't start"
    assert ranked(goal)[0][0] != QUESTIONS[4]
    monkeypatch.setenv(MODEL_VARIABLE, "Xenova/all-MiniLM-L6-v2")
    assert ranked(goal)[0][0] == QUESTIONS[4]


def test_a_sentence_model_without_its_extra_is_refused(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setenv(MODEL_VARIABLE, "some/model")
    with pytest.raises(OSError, match=r'needs the extra "embeddings".*Intel Macs'):
        ranked("anything")
