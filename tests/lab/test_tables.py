"""Tables of ratings and of cases, replayed as users."""

import pytest

from asknext.arrays import UNKNOWN
from asknext.errors import InvalidError
from asknext_lab import Habits, Scenario, Stage, load_scenarios, simulate

TRAINING = "label,fever,rash,cough\n" + "flu,yes,,yes\nflu,yes,,\nmeasles,no,yes,no\nmeasles,no,yes,yes\n" * 3


@pytest.fixture
def file(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text)
        return str(tmp_path / name)

    return write


def test_each_person_of_a_rating_table_comes_once(file):
    ratings = file("ratings.csv", "person,a,b,c\nana,5,1,\nben,4,4.5,3\ncy,2,,5\n")
    comparison = simulate(Scenario(ratings=ratings, like=4, policies=("fixed",), runs=2))
    standing = comparison.standings["fixed"]
    assert comparison.users == 3
    assert standing.runs["useful_rate"] == pytest.approx([4 / 9] * 2)
    assert {each.text: each.useful_rate for each in standing.most_asked} == pytest.approx(
        {"a": 2 / 3, "b": 1 / 3, "c": 1 / 3}, 1e-5
    )


def test_rating_columns_find_their_questions_by_id(file):
    file("ratings.csv", "person,b,other,a\nana,0,0,1\n")
    scenario = file(
        "s.yaml", "ratings: ratings.csv\npool: {questions: [{id: a, text: A}, {id: b, text: B}]}\n"
    )
    assert Stage(*load_scenarios(scenario))(0).tastes.likes.tolist() == [[True, False]]


def test_a_test_table_reads_as_its_training_table_did(file):
    cases = file("test.csv", "ticket,cough,Label,rash,fever\n1,,Flu,,Y\n2,TRUE,mumps,yes,0\n")
    played = Stage(Scenario(pool=file("train.csv", TRAINING), cases=cases)).cases
    assert played.causes.tolist() == [0, -1]
    assert played.answers.tolist() == [[0, 1, UNKNOWN], [1, 0, 0]]


def test_what_was_self_reported_is_known_at_the_start_and_an_unlisted_cause_is_missed(file):
    cases = file("test.csv", "label,self_reported,fever,rash\nflu,fever|rash,yes,\nmumps,fever|rash,no,yes\n")
    scenario = Scenario(pool=file("train.csv", TRAINING), cases=cases, users=2, habits=Habits(stays=True))
    standing = simulate(scenario).standings["sn-q"]
    assert [each.question for each in standing.most_asked] == ["cough"]
    assert standing.figures["accuracy"].mean == 0.5


def test_a_pool_of_cases_is_never_tested_on_those_it_learned_from(file):
    population = Stage(Scenario(pool=file("train.csv", TRAINING)))(0)
    assert (len(population.pool.edition.spec.cases), len(population.truths.order)) == (10, 2)


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        ("ratings", "person,a,b,c\nana,1,good,1\n", "'ana' holds a rating that is no number"),
        ("ratings", "person,a,b\nana,1,1\n", "rates 2 things, but the pool has 3"),
        ("ratings", "person,a,b,c\n", "row"),
        ("cases", "label,x\nflu,yes\n", "no column of table.csv is a question"),
        ("cases", "what,fever\nflu,yes\n", "name the column"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(file, field, text, message):
    with pytest.raises(InvalidError, match=message):
        simulate(Scenario(pool=file("train.csv", TRAINING), **{field: file("table.csv", text)}))
