import pytest

import asknext


@pytest.fixture
def plain():
    """Makes an assistant for questions q0, q1, …, dealt into topics t0, t1, …"""

    def make(size, topics=0, **fields):
        questions = [
            {"id": f"q{n}", "text": f"Question {n}?", **({"topic": f"t{n % topics}"} if topics else {})}
            for n in range(size)
        ]
        return asknext.Assistant({"questions": questions, **fields})

    return make


@pytest.fixture
def rate():
    """Plays one session, in which a user rates these questions in this order."""

    def play(assistant, user, goal=None, **ratings):
        session = assistant.start(user, goal)
        for question, useful in ratings.items():
            session.answer(question, useful=useful)
        return session

    return play


@pytest.fixture
def ranked():
    """A new session's suggestions by id, best first, with no bonus unless it is asked for."""

    def look(assistant, user="newcomer", goal=None, explore=False, **choices):
        session = assistant.start(user, goal, explore=explore, **choices)
        return {each.question: each for each in session.suggestions(1000)}

    return look
