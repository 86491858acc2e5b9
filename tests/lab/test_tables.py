"""Tables of ratings and of cases, replayed as users."""

import os

import numpy as np
import pytest

from asknext.errors import InvalidError, TooLargeError
from asknext.pools.answers import UNKNOWN
from asknext_lab import Habits, Scenario, Stage, Visitors, load_scenarios, simulate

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


def test_ratings_may_be_words_or_missing_as_exports_write_them(file):
    ratings = file("ratings.csv", "Survey\n\nperson;a;b;c\nana;4,5;NA;Yes\n\n;n/a;1;FALSE\n;;5\n")
    assert Stage(Scenario(ratings=ratings, like=4)).likes.likes.tolist() == [[1, 0, 1], [0, 0, 0], [0, 1, 0]]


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


def test_test_cases_may_be_typed_another_way_and_need_a_cause(file):
    training = file("train.csv", "label,System\n" + "bad cable,Mac OS\nold driver,Linux\n" * 2)
    cases = file("test.csv", "label,system\nOld  driver.,mac  os\n,Linux\nBad cable,linux.\n")
    played = Stage(Scenario(pool=training, cases=cases)).cases
    assert (played.causes.tolist(), played.answers.tolist()) == ([1, 0], [[1], [0]])


def test_blanks_are_no_in_both_tables_where_only_what_came_up_was_recorded(file):
    table = file("cases.csv", "label,a,b\n" + "x,yes,\nx,no,\ny,,yes\ny,,no\n" + "z,,\n" * 100)
    assert Stage(Scenario(pool=table, cases=table)).cases.answers[-1].tolist() == [1, 1]


def test_a_few_cases_do_not_stand_in_for_the_causes_that_an_author_described():
    pool = {
        "questions": [{"text": "Is it?", "likelihood": {"a": 0.9, "b": 0.1}}],
        "hypotheses": [{"id": "a"}, {"id": "b"}],
        "cases": [{"hypothesis": "a"}] * 4,
    }
    crowd = Visitors.of(0, np.arange(50), np.arange(50), 0)
    assert set(Stage(*load_scenarios(None, pool=pool))(0).truths.causes(crowd)) == {0, 1}


def test_the_results_say_how_the_tables_were_read_and_played(file):
    def notes(training, **fields):
        scenario = Scenario(
            pool=file("train.csv", training),
            users=1,
            turns=2,
            runs=1,
            measures=("turns_to_finish",),
            **fields,
        )
        return " ".join(simulate(scenario).notes)

    assert 'Read blanks as "no" under "rash"' in notes(TRAINING)
    assert "kept from the pool and played. An unfinished session counts as 2 turns" in notes(TRAINING)
    assert "flatters" in notes("label,fever\nflu,yes\ncold,no\n")
    assert "lacks the cause of 1 " in notes(TRAINING, cases=file("test.csv", "label,fever\nflu,y\nmumps,n\n"))


@pytest.mark.parametrize("field", ["ratings", "cases", "scenario"])
def test_a_file_past_the_limit_is_not_read_whole(file, field):
    os.truncate(huge := file("huge.csv", ""), 2**36)  # a hole, which takes no room on disk
    fields = {"pool": file("train.csv", TRAINING), field: huge}
    with pytest.raises(TooLargeError, match="32 MB"):
        load_scenarios(huge) if field == "scenario" else Stage(Scenario(**fields))


def test_what_was_self_reported_is_known_at_the_start_and_an_unlisted_cause_is_missed(file):
    cases = file("test.csv", "label,self_reported,fever,rash\nflu,fever|rash,yes,\nmumps,fever|rash,no,yes\n")
    scenario = Scenario(pool=file("train.csv", TRAINING), cases=cases, users=2, habits=Habits(stays=True))
    standing = simulate(scenario).standings["sn-q"]
    assert [each.question for each in standing.most_asked] == ["cough"]
    assert standing.figures["accuracy"].mean == 0.5


def test_a_pool_of_cases_is_never_tested_on_those_it_learned_from(file):
    population = Stage(Scenario(pool=file("train.csv", TRAINING)))(0)
    assert (len(population.pool.revision.spec.cases), len(population.truths.order)) == (10, 2)


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        ("ratings", "person,a,b,c\nana,1,good,1\n", 'row 2: a rating is "good"'),
        ("ratings", "person,item,rating\nana,1,5\nana,2,4\n", 'row 3: "ana" has a row already'),
        ("ratings", "person,a,b\nana,1,1\n", "rates 2 things, but the pool has 3"),
        ("ratings", "person,a,b,c\n", "row"),
        ("cases", "label,x\nflu,yes\n", "table.csv: no column is a question"),
        ("cases", "what,fever\nflu,yes\n", "--label"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(file, field, text, message):
    with pytest.raises(InvalidError, match=message):
        simulate(Scenario(pool=file("train.csv", TRAINING), **{field: file("table.csv", text)}))
