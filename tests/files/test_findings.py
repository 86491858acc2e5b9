import pytest

from asknext.lint import findings
from asknext.pools.revisions import revise
from asknext.pools.spec import PoolSpec, Question
from asknext.state.pool import Pool


@pytest.fixture
def found(read):
    def found(text, name="pool.yaml"):
        return [(each.kind, each.ids) for each in findings(Pool.of(read(text, name).spec))]

    return found


def test_the_same_text_is_a_duplicate(found):
    text = "id,text\na,Is it up?\nb,is it  UP\nc,Is it not up?\nd,Is x > 1?\ne,Is x < 1?"
    assert found(text, "pool.csv") == [("duplicate", ["a", "b"])]


def test_the_same_answers_in_many_cases_are_a_duplicate(found):
    rows = "x,yes,yes,no\ny,no,no,no\ny,no,no,yes\n"
    assert found("label,a,b,c\n" + rows * 20, "pool.csv") == [("duplicate", ["a", "b"])]
    assert found("label,a,b,c\n" + rows * 2, "pool.csv") == []


def test_a_certain_answer_tells_nothing_unless_it_unlocks_another(found):
    text = """
        questions:
          - {id: sure, text: A, p_yes: 1}
          - {id: gate, text: B, p_yes: 1}
          - {id: rare, text: C, p_yes: 0.001, requires: {gate: yes}}
    """
    assert found(text) == [("tells nothing", ["sure"])]


def test_likelihoods_that_do_not_differ(found):
    text = """
        hypotheses: [{id: x}, {id: y}, {id: z}]
        questions:
          - {id: good, text: A, p_yes: 0.2, likelihood: {x: 0.9, y: [0.2, 0.8]}}
          - {id: flat, text: B, likelihood: {x: 0.5}}
          - {id: none, text: C, answers: [a, b, c]}
          - {id: note, text: D, answers: open}
    """
    assert found(text) == [("tells nothing", ["flat", "none"]), ("inseparable", ["y", "z"])]


def test_cases_that_do_not_differ(found):
    text = "label,a,b\nx,yes,no\ny,yes,no\ny,yes,no\nz,no,no"
    assert found(text, "pool.csv") == [("tells nothing", ["b"]), ("inseparable", ["x", "y"])]


def test_questions_that_tell_only_together_are_no_flaw(found):
    assert found("label,a,b\nx,yes,yes\nx,no,no\ny,yes,no\ny,no,yes", "pool.csv") == []


def test_a_circle_of_requirements_and_what_waits_for_it(found):
    text = "id,text,requires\na,A?,b\nb,B?,c\nc,C?,a\nd,D?,a\ne,E?,\nf,F?,e"
    assert found(text, "pool.csv") == [("circular", ["a", "b", "c"]), ("circular", ["d"])]
    assert found("id,text,requires\na,A?,a", "pool.csv") == [("circular", ["a"])]


def test_an_extension_is_checked_with_what_it_shows_of_its_base():
    base = revise(PoolSpec(questions=[Question("A?", "a"), Question("B?", "b")]))
    own = PoolSpec(extends="base", hide=["b"], questions=[Question("A?", "my-a"), Question("B?", "my-b")])
    assert [each.ids for each in findings(Pool(revise(own, base=base), Pool(base)))] == [["a", "my-a"]]
