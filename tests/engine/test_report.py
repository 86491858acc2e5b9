import pytest

import asknext


def test_the_report_says_which_questions_earn_their_place():
    questions = [{"text": "good"}, {"text": "dull"}, {"text": "new"}, {"text": "sure", "p_yes": 1}]
    assistant = asknext.Assistant({"questions": questions})
    for user in range(12):
        session = assistant.start(str(user))
        session.answer("good", user % 2 == 0, useful=True)
        session.answer("dull", user % 2 == 0, useful=False)
    report = assistant.report()
    assert [(each.question, each.useful, each.verdict) for each in report.questions] == [
        ("good", 12, "earns its place"),
        ("new", 0, "too few ratings"),
        ("dull", 0, "rarely useful"),
        ("sure", 0, "tells little"),
    ]
    assert (report.balance.equilibrium, report.balance.mean_answer_entropy) == (2, pytest.approx(0.75))
