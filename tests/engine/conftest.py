import pytest

import asknext


@pytest.fixture
def die():
    return asknext.Assistant(
        {
            "questions": [
                {"id": "six", "text": "Is it a six?", "p_yes": 1 / 6},
                {"id": "even", "text": "Is it even?", "p_yes": 1 / 2},
                {"id": "whole", "text": "Is it a whole number?", "p_yes": 1},
            ]
        }
    )


@pytest.fixture
def outage():
    return asknext.Assistant(
        {
            "questions": [
                {"id": "deploy", "text": "After a deploy?", "likelihood": {"release": 0.95, "load": 0.05}},
                {"id": "busy", "text": "Is it busy?", "likelihood": {"release": 0.3, "load": 0.8}},
                {"id": "rain", "text": "Is it raining?"},
            ],
            "hypotheses": [{"id": "release", "text": "A bad release"}, {"id": "load"}],
            "decisions": [
                {"id": "roll-back", "payoffs": {"release": 10, "load": -2}},
                {"id": "scale-up", "payoffs": {"release": -1, "load": 8}},
            ],
        }
    )
