import random
from pathlib import Path

import pytest

import asknext

POOL = {"questions": [{"text": f"Question {number}?", "topic": "ab"[number % 2]} for number in range(12)]}


def play(assistant, users):
    for user in users:
        dice, session = random.Random(user), assistant.start(f"user {user % 3}", "question 7", seed=user)
        for _ in range(5):
            session.answer(session.suggestions()[0], dice.random() < 0.3, useful=dice.random() < 0.5)
    return session


def test_saving_halfway_changes_nothing(tmp_path):
    unbroken, broken = asknext.Assistant(POOL), asknext.Assistant(POOL)
    expected = play(unbroken, range(20))
    halfway = play(broken, range(10))
    broken.save(tmp_path / "saved.json")
    loaded = asknext.Assistant.load(tmp_path / "saved.json")
    assert loaded.resume(halfway.id).view() == halfway.view()
    assert play(loaded, range(10, 20)).suggestions() == expected.suggestions()
    assert loaded.report() == unbroken.report()
    assert [path.name for path in tmp_path.iterdir()] == ["saved.json"]


def test_format_1_still_opens():
    assistant = asknext.Assistant.load(Path(__file__).with_name("saved-format-1.json"))
    session = assistant.resume("kept")
    assert [(turn.question, turn.answer, turn.useful) for turn in session.view().turns] == [
        ("deploy", "yes", True)
    ]
    assert "flood" in [each.id for each in session.view().hypotheses]
    assert assistant.report().useful == 1
    session.undo("deploy")
    assert assistant.report().useful == 0


@pytest.mark.parametrize(
    ("text", "cause"), [('{"format": 3}', "upgrade"), ("{}", "not a saved"), ("x", "not a saved")]
)
def test_other_files_are_refused(tmp_path, text, cause):
    (tmp_path / "other").write_text(text)
    with pytest.raises(asknext.InvalidError, match=cause):
        asknext.Assistant.load(tmp_path / "other")
