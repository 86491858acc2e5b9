"""Topics that the Q-table has no room for, and what a purge leaves of any."""

import numpy as np
import pytest

from asknext.learning import Delta, Forecast, Profiles, Update, undoing, without_purged
from asknext.learning.signals import ORDER
from asknext.learning.signals.topic_bias import TOPIC_BIAS
from asknext.learning.statistics import keys
from asknext.pools.revisions import purge, revise
from asknext.pools.spec import PoolSpec, Question
from asknext.report import report
from asknext.sessions import commands
from asknext.sessions.session import Reply, Start
from asknext.state.model import Model
from asknext.state.pool import Pool


def pool_of(size):
    """A topic for each question."""
    return Pool.of(PoolSpec(questions=[Question(f"Question {n}", f"q{n}", f"t{n}") for n in range(size)]))


def play(model, *questions, profile=None):
    """A session that rates these useful. Returns its updates, and the user's profile."""
    session = commands.start(model.pool, "s", "u", "p", Start(goal="printer"), 0)
    profile = profile or Profiles.empty(1)
    for question in questions:
        step = commands.put_turn(model, session, profile, question, Reply("yes", True))
        session, profile = step.session, step.profile
        model.utility.apply(*step.deltas)
    return [Update.from_undo_record(turn.undo_record) for turn in session.turns], profile


def purged(model, kept):
    revision, _ = purge(revise(PoolSpec(questions=kept), model.pool.revision))
    after = Model.of(Pool(revision))
    after.utility.apply(without_purged(model.utility.totals(), revision.layout))
    return after


def test_a_topic_past_the_32nd_shares_no_bias_with_another():
    model = Model.of(pool_of(70))
    _, profile = play(model, "q32")
    terms = Forecast(model.utility, profile, None, np.array([-1])).utility().terms
    assert np.flatnonzero(terms[TOPIC_BIAS][0]).tolist() == [32]


def test_steps_to_and_from_such_a_topic_teach_no_cell():
    model = Model.of(pool_of(40))
    play(model, "q1", "q32", "q33", "q2", "q3")
    statistics = model.utility.statistics
    for table in statistics.order_effects, statistics.rewards, statistics.continuations, statistics.textbook:
        assert np.argwhere(table.weight).tolist() == [[0, 2], [3, 4]]
    errors = ORDER.standard_errors(statistics)
    assert errors[0, 0] == pytest.approx(errors[0, 1:].mean())
    assert report(model).q_table.ask == [f"t{n}" for n in range(32)]


def test_a_purge_leaves_only_the_keys_of_what_stays():
    model, never_had = Model.of(pool_of(3)), Model.of(pool_of(3))
    play(model, "q0", "q2", "q1")
    play(never_had, "q0", "q2")
    after = purged(model, model.pool.questions[::2])
    assert after.utility.totals().keys.tolist() == never_had.utility.totals().keys.tolist()
    assert report(after).q_table.after == ["t0", "t2", "(start)"]


def test_undoing_every_turn_after_a_purge_leaves_nothing():
    model = Model.of(pool_of(3))
    updates, profile = play(model, "q0", "q1", "q2")
    after = purged(model, model.pool.questions[::2])
    later, _ = play(after, "q2", "q0", profile=profile)
    after.utility.apply(*(undoing(update, after.pool) for update in updates + later))
    assert not after.utility.totals()


def test_a_removed_question_that_is_not_purged_is_undone_whole():
    model = Model.of(pool_of(3))
    updates, _ = play(model, "q0", "q1", "q2")
    edited = Pool(revise(PoolSpec(questions=model.pool.questions[:1]), model.pool.revision))
    assert not Delta.merge([model.utility.totals(), *(undoing(update, edited) for update in updates)])


def test_private_rows_go_only_when_they_are_named():
    base = pool_of(1)
    own = revise(PoolSpec(extends="p", questions=[Question("A"), Question("B")]), base=base.revision)
    model = Model.of(Pool(own, base))
    (update, _), _ = play(model, "a", "b")
    kept = without_purged(model.utility.totals(), own.layout, {-1})
    assert set(kept.keys // keys.ROW) == {-2}
    emptied, _ = purge(revise(PoolSpec(extends="p"), own, base.revision))
    assert not undoing(update, Pool(emptied, base))
    assert not undoing(update, base)
