"""Which question, answer or topic of an edited pool is which of the old one."""

import pytest
from msgspec import json
from msgspec.structs import replace

from asknext.pools.questions import Questions
from asknext.pools.revisions import Revision, purge, revise
from asknext.pools.spec import PoolSpec, Question
from asknext.pools.wording import same_but_for_typos

DISK, CABLE, FAN = "Is the disk full?", "Is the cable connected?", "Does the fan turn?"


def edited(*versions, start=None):
    """The last revision. A version is a list of questions, or their texts by id."""
    revision = start
    for version in versions:
        if isinstance(version, dict):
            version = [Question(text, name) for name, text in version.items()]
        stored = json.encode(revise(PoolSpec(questions=version), revision))
        revision = json.decode(stored, type=Revision)
    return revision


def slots(*versions, start=None):
    return Questions(edited(*versions, start=start)).slots.tolist()


@pytest.mark.parametrize(
    ("versions", "expected"),
    [
        ([{"a": CABLE}], [0]),
        ([{}, {"a": CABLE}], [1]),
        ([{}, {"a": "Is the disc full"}], [0]),
        ([{}, {"b": DISK}], [0]),
        ([{}, [Question(CABLE, "b", was="a")]], [0]),
        ([{}, {"a": CABLE}, {}, {"a": DISK}], [0]),
        ([{"b": "Is the disc full?"}], [1]),
        ([[Question(FAN, "b", was="a")], {"a": CABLE}], [1]),
        ([[Question(FAN, "b", was="a")], {"a": DISK}], [0]),
        ([[Question(FAN, "b", was="a")], {"a": DISK, "b": FAN}], [1, 0]),
    ],
)
def test_an_id_keeps_its_slot_only_with_its_question(versions, expected):
    assert slots({"a": DISK}, *versions) == expected


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["New?", DISK, CABLE, FAN], [3, 0, 1, 2]),
        ([CABLE, FAN], [1, 2]),
        ([FAN, CABLE, DISK], [2, 1, 0]),
        (["Is the cabel connected?", FAN], [1, 2]),
    ],
)
def test_a_renumbered_sheet_is_followed_by_its_texts(texts, expected):
    sheets = ({f"q{n}": text for n, text in enumerate(each)} for each in ([DISK, CABLE, FAN], texts))
    assert slots(*sheets) == expected


def test_questions_with_one_text_keep_their_own_slots():
    assert slots({"a": DISK, "b": DISK}, {"b": DISK, "a": DISK}) == [1, 0]


def test_a_turned_sense_is_a_new_question():
    assert slots([Question(CABLE)], [Question("Is the cable disconnected?")]) == [1]


def test_format_1_revives_a_removed_id_whose_text_it_did_not_keep():
    removed = edited({"a": DISK}, {})
    assert slots({"a": CABLE}, start=replace(removed, layout=replace(removed.layout, former=[]))) == [0]


def test_an_id_first_meant_the_slot_that_it_had_before_it_was_reused():
    layout = edited({"a": DISK, "b": FAN}, {"b": FAN}, {"a": CABLE, "b": FAN}, {}, {"a": "New?"}).layout
    assert [layout.first_slot(name) for name in "abc"] == [0, 1, None]


def test_a_purge_leaves_no_words_and_its_ids_mean_nothing_afterwards():
    secret = Question("Secret?", "secret", "secrets", answers=("secret", "other"))
    revision, dropped = purge(edited([secret, Question(DISK, "a")], {}, {"a": FAN}))
    assert dropped == {0, 1}
    assert b"ecret" not in json.encode(revision)
    assert DISK.encode() not in json.encode(revision)
    assert purge(revision) == (revision, set())
    assert edited({"secret": CABLE}, start=revision).layout.first_slot("secret") is None


def answer_slots(*lists):
    pool = Questions(edited(*([Question("Q", "q", answers=each)] for each in lists)))
    return pool.slots.item(), pool.answer_slots[0].tolist()


@pytest.mark.parametrize(
    ("lists", "expected"),
    [
        ([("red", "gren"), ("green", "Red")], [1, 0]),
        ([("yes", "no"), ("No", "Yes"), ("yes", "no")], [0, 1]),
        ([("connected", "x"), ("disconnected", "x")], [2, 1]),
        ([("horse", "x"), ("y", "x"), ("house", "x")], [3, 1]),
        (["open", ("yes", "no")], [1, 2]),
        ([("kept", f"a{n}") for n in range(24)], [0, 24]),
        ([("kept", f"a{n}") for n in range(125)], [0, 125]),
    ],
)
def test_an_answer_has_a_slot_of_its_own_through_any_mending(lists, expected):
    assert answer_slots(*lists) == (0, expected)


def test_a_question_that_runs_out_of_answer_slots_starts_again():
    assert answer_slots(*(("kept", f"a{n}") for n in range(127))) == (1, [0, 2])


@pytest.mark.parametrize(
    ("topics", "expected"),
    [("xxb", [0, 0, 1]), ("bba", [0, 0, 1]), ("axb", [0, 2, 1]), ("bbb", [1, 1, 1]), ("xxx", [2, 2, 2])],
)
def test_a_topic_that_is_renamed_as_a_whole_keeps_its_group(topics, expected):
    versions = ([Question(f"Q{n}", topic=topic) for n, topic in enumerate(each)] for each in ("aab", topics))
    assert Questions(edited(*versions)).groups.tolist() == expected


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Is the file system full?", "is the filesystem full", True),
        ("Is the DNS sever up?", "Is the DNS server up?", True),
        ("Is it typical?", "Is it atypical?", False),
        ("Is it a typical case?", "Is it atypical case?", False),
        ("Does HTTP work?", "Does HTTPS work?", False),
        ("Is it below -5?", "Is it below 5?", False),
        ("Is it 1.5?", "Is it 1-5?", False),
        ("Is x != y?", "Is x = y?", False),
        ("Is it a micro lens?", "Is it a macro lens?", False),
    ],
)
def test_a_typo_cannot_well_have_turned_the_sense(one, other, same):
    assert same_but_for_typos(one, other) is same_but_for_typos(other, one) is same
