import pytest

import asknext
from asknext.pools.ids import id_from_text
from asknext.pools.revisions import purge, revise
from asknext.pools.spec import PoolSpec, Question


def rated(assistant):
    return {each.question: each.rated for each in assistant.report().questions}


@pytest.fixture
def used():
    assistant = asknext.Assistant(["Is the disk full?", "Is port 80 open?"])
    session = assistant.start()
    session.answer("is-the-disk-full", "yes", useful=True)
    session.answer("is-port-80-open", "no", useful=False)
    return assistant, session


def test_ids_tell_apart_what_the_words_do_not():
    assert id_from_text("Is it  Café?") == "is-it-café"
    assert len({id_from_text(text) for text in ("Is it C?", "Is it C++?", "Is it C#?", "🔥", "💧")}) == 5


def test_a_mended_typo_keeps_its_learning_and_another_number_does_not(used):
    assistant, session = used
    changes = assistant.edit(["Is port 88 open?", "Is the disc full?"])
    assert changes.renamed == {"is-the-disk-full": "is-the-disc-full"}
    assert (changes.added, changes.removed) == (["is-port-88-open"], ["is-port-80-open"])
    assert rated(assistant) == {"is-the-disc-full": 1, "is-port-88-open": 0}
    assert [each.question for each in session.suggestions()] == ["is-port-88-open"]
    session.rate("is-the-disk-full", None)
    assert rated(assistant)["is-the-disc-full"] == 0


def test_was_carries_learning_to_a_new_id(used):
    assistant, _ = used
    pool = {"questions": [{"id": "space", "text": "Any room left?", "was": "is-the-disk-full"}]}
    assistant.edit(pool)
    assistant.edit(pool)
    assert rated(assistant) == {"space": 1}
    assistant.edit({"questions": [{"text": "Is the disk full?"}, {"id": "space", "text": "Any room left?"}]})
    assert rated(assistant) == {"space": 1, "is-the-disk-full": 0}


def test_a_removed_questions_learning_waits_for_it(used):
    assistant, _ = used
    assistant.edit([])
    assistant.edit(["Is the disk full?"])
    assert rated(assistant) == {"is-the-disk-full": 1}


def test_a_session_outlives_its_questions(used):
    assistant, session = used
    late = assistant.start()
    assistant.edit(["Something else?"])
    session.rate("is-port-80-open", True)
    assert session.insight == 2
    with pytest.raises(asknext.NotFoundError, match="removed"):
        late.answer("is-the-disk-full", "yes", useful=True)
    assert [each.question for each in late.suggestions()] == ["something-else"]


@pytest.mark.parametrize("answers", [["yes", "no", "partly"], ["yes", "no"], ["no", "yes"]])
def test_counts_follow_answers_that_are_reordered(answers):
    assistant = asknext.Assistant({"questions": [{"text": "Q", "answers": answers}]})
    for user in range(10):
        assistant.start(str(user)).answer("q", "yes")
    before = assistant.start().suggestions()[0].p_yes
    assistant.edit({"questions": [{"text": "Q", "answers": answers[::-1]}]})
    assert assistant.start().suggestions()[0].p_yes == pytest.approx(before)
    assert before > 0.5


def test_a_refused_edit_changes_nothing(used):
    assistant, _ = used
    before = assistant.report()
    with pytest.raises(asknext.InvalidError):
        assistant.edit({"questions": [{"text": "New?"}], "settings": {"criterion": "diagnosticity"}})
    assert assistant.report() == before


def test_a_purged_slot_is_not_given_out_again():
    first = revise(PoolSpec(questions=[Question("a"), Question("b")]))
    purged, dropped = purge(revise(PoolSpec(questions=[Question("a")]), first))
    assert dropped == {1}
    assert revise(first.spec, purged).layout.slots == {"a": 0, "b": 2}
