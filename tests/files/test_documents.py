import gzip

import msgspec
import pytest

from asknext.errors import NotFoundError
from asknext.files import load_pool, starter_names
from asknext.pools.spec import Case, Question

POOL = """\
title: Why is the service failing?
questions:
  - id: deploy
    text: Did it start after a deploy?
    likelihood: {release: 0.9, overload: .1}
  - text: Did rolling back help?
    cost: 2
    help:
    requires: {deploy: yes}
  - Is the café affected?
hypotheses:
  - {id: release, prior: 6e-1}
  - {id: overload}
settings: {learn_answers: no, threshold: null}
"""


def test_yaml_gives_the_pool_that_it_describes(read):
    spec = read(POOL, "pool.yaml").spec
    assert spec.questions == [
        Question("Did it start after a deploy?", "deploy", likelihood={"release": 0.9, "overload": 0.1}),
        Question("Did rolling back help?", cost=2, requires={"deploy": "yes"}),
        Question("Is the café affected?"),
    ]
    assert spec.hypotheses[0].prior == 0.6
    assert (spec.settings.learn_answers, spec.settings.threshold) == (False, None)


def test_json_gzip_and_other_encodings_give_the_same_pool(read):
    spec = read(POOL, "pool.yaml").spec
    assert read(msgspec.json.encode(spec), "pool.json").spec == spec
    assert read(gzip.compress(POOL.encode()), "POOL.YML.gz").spec == spec
    assert read(POOL.replace("\n", "\r\n").encode("utf-16"), "pool.yaml").spec == spec
    assert read(b"\xef\xbb\xbf" + msgspec.json.encode(spec), "pool.json").spec == spec


@pytest.mark.parametrize(
    "word", ["yes", "no", "on", "off", "007", "1.10", "1e3", "12:30", "2024-01-01", "NO"]
)
def test_an_unquoted_word_means_what_its_author_typed(read, word):
    text = f"""
        questions:
          - {{id: {word}, text: {word}, answers: [{word}, other]}}
          - {{text: Next, requires: {{{word}: {word}}}}}
        cases:
          - {{hypothesis: {word}, answers: {{{word}: {word}}}}}
    """
    spec = read(text, "pool.yaml").spec
    assert spec.questions == [
        Question(word, word, answers=(word, "other")),
        Question("Next", requires={word: word}),
    ]
    assert spec.cases == [Case(word, {word: word})]


def test_true_is_yes_as_an_answer_and_text_as_an_id(read):
    spec = read("questions: [{id: true, text: A}, {text: B, requires: {true: true}}]", "pool.yaml").spec
    assert (spec.questions[0].id, spec.questions[1].requires) == ("true", {"true": True})


def test_anchors_and_merges_work(read):
    text = "questions:\n  - &a {text: A, cost: 3, answers: &levels [low, high]}\n  - {<<: *a, text: B}\n"
    spec = read(text + "  - {text: C, answers: *levels}", "pool.yaml").spec
    assert [(each.text, each.cost, each.answers) for each in spec.questions] == [
        ("A", 3, ("low", "high")),
        ("B", 3, ("low", "high")),
        ("C", 1, ("low", "high")),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("questions:\n  - text: A\n    text: B", 'line 3: "text" is given twice'),
        ("questions:\n  - text: A\n  - text: B\n    p_yes: 1.4", "line 3: p_yes: Expected `float` <= 1.0"),
        ("questions:\n  - {text: A, pyes: 1}", "line 2: pyes: Object contains unknown field"),
        (
            "questions:\n  - {text: A, id: a}\n  - {text: B, id: a}",
            "line 3: id: 'a' is already the id of line 2",
        ),
        ("questions:\n  - text: Note: this\n", "line 2: mapping values are not allowed"),
        ("questions: [A]\n---\nquestions: [B]", "line 2: a second document"),
        ("questions: &q [*q]", "line 1: *q names no anchor"),
        ("? [a]\n: b", "line 1: a key has to be plain text"),
        ("questions: [A]\nhypotheses:\n  - {id: h, prior: .nan}", "line 3: prior:"),
        ("questions: [A]\nhypotheses:\n  - {id: h, prior: 1e999}", "line 3: prior:"),
        ("questions: [A]\nhypotheses:\n  - {id: h, prior: 0}", "line 3: prior: every prior is 0"),
    ],
)
def test_a_fault_in_yaml_is_named_with_its_line(refusal, text, message):
    assert refusal(text, "pool.yaml").startswith(f"pool.yaml, {message}")


def test_a_fault_in_json_is_named_with_its_line_or_field(refusal):
    assert refusal('{\n"questions": [\n{"text": "A"},\n]}', "a.json").startswith(
        "a.json, line 4: JSON is malformed"
    )
    assert refusal('{"questions": [{"text": "A", "cost": 0}]}', "a.json").startswith(
        "a.json, questions[0].cost:"
    )


def test_a_tag_runs_nothing(read):
    assert read("questions: [!!python/name:os.getcwd x]", "pool.yaml").spec.questions == [Question("x")]


def test_an_extension_is_read_without_its_base(read):
    spec = read("extends: outage\nquestions: [{text: A, requires: {theirs: yes}}]", "pool.yaml").spec
    assert spec.extends == "outage"


def test_a_file_that_holds_no_pool_is_refused(refusal):
    assert refusal("", "a.yaml") == "a.yaml: the file holds no questions."
    assert "has to end in one of .yaml" in refusal("Is it?", "a.docx")
    assert "not text" in refusal(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a.csv")
    assert "gzip" in refusal(gzip.compress(b"Is it?")[:-9], "a.txt.gz")


def test_a_source_is_a_starter_or_a_file(tmp_path):
    assert "decide" in starter_names()
    assert len(load_pool("decide").spec.questions) > 10
    (tmp_path / "mine.txt").write_text("Is it?")
    assert load_pool(tmp_path / "mine.txt").spec.questions == [Question("Is it?")]
    with pytest.raises(NotFoundError, match="neither a file nor a starter pool"):
        load_pool("decid")
