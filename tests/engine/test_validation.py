import pytest

import asknext

TWO = [{"id": "a"}, {"id": "b"}]


def one(**fields):
    return {"questions": [{"text": "Q", **fields}], "hypotheses": TWO}


@pytest.mark.parametrize(
    ("pool", "field"),
    [
        *[
            ({"hypotheses": [{"id": "a", "prior": bad}]}, "hypotheses[0].prior")
            for bad in (float("nan"), 1e999, -1, 0)
        ],
        ({"hypotheses": [{"id": "a"}, {"id": "a"}]}, "hypotheses[1].id"),
        ({"questions": [{}]}, "questions[0].text"),
        (one(text="  "), "questions[0].text"),
        (one(p_yes=1.4), "questions[0].p_yes"),
        (one(cost=0), "questions[0].cost"),
        (one(id="a/b"), "questions[0].id"),
        (one(id="bell\a"), "questions[0].id"),
        (one(pyes=0.1), "questions[0].pyes"),
        (one(answers=["yes"]), "questions[0].answers"),
        (one(answers=["yes", True]), "questions[0].answers"),
        (one(answers=["low", "unknown"]), "questions[0].answers"),
        (one(requires={"other": "yes"}), "questions[0].requires"),
        (one(requires={"q": "maybe"}), "questions[0].requires"),
        (one(likelihood={"c": 0.5}), "questions[0].likelihood"),
        (one(likelihood={"a": [0.5, 0.1]}), "questions[0].likelihood.a"),
        (one(answers=["x", "y", "z"], likelihood={"a": 0.5}), "questions[0].likelihood.a"),
        (one() | {"decisions": [{"id": "go", "payoffs": {"c": 1}}]}, "decisions[0].payoffs"),
        (one() | {"cases": [{"hypothesis": "a", "answers": {"q": "maybe"}}]}, "cases[0].answers.q"),
        (one() | {"extends": "other"}, "extends"),
    ],
)
def test_a_bad_pool_is_refused_with_its_field(pool, field):
    with pytest.raises(asknext.InvalidError) as refusal:
        asknext.Assistant(pool)
    assert refusal.value.field == field


def test_a_pool_past_a_product_limit_is_refused():
    pool = {
        "questions": [{"id": str(number), "text": "Q"} for number in range(10_001)],
        "hypotheses": [{"id": str(number)} for number in range(1_000)],
    }
    with pytest.raises(asknext.TooLargeError, match="questions × hypotheses"):
        asknext.Assistant(pool)
