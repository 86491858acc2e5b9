"""What is learned depends on the deltas alone, and every one of them can be taken back."""

import numpy as np
import pytest

from asknext import hyperparameters as hp
from asknext.learning import Delta, Forecast, Goals, Profiles, Update, without_purged
from asknext.learning.profiles import KEPT
from asknext.learning.signals import GOAL_MATCH, SIGNALS
from asknext.pools.revisions import purge, revise
from asknext.pools.spec import PoolSpec, Question
from asknext.sessions import commands
from asknext.sessions.session import Reply, Start
from asknext.state.model import Model
from asknext.state.pool import Pool
from tests.learning.history import GOAL, History, pool_of


@pytest.fixture(scope="module", params=[12, 300])
def history(request):
    """Long enough for tastes to turn, so that old learning has been halved. 300 questions share buckets."""
    history = History(pool_of(request.param))
    for number in range(70):
        history.play(f"u{number % 35}", 0.9 if number < 40 else 0.1, GOAL if number % 4 == 3 else None)
    assert history.model.utility.statistics.decay_epoch > 0
    return history


def same(one, other):
    return Delta.merge([one]).to_bytes() == Delta.merge([other]).to_bytes()


@pytest.mark.parametrize("way", ["reversed", "merged", "compacted", "totals"])
def test_order_and_batching_make_no_difference(history, way):
    log = {
        "reversed": history.log[::-1],
        "merged": [Delta.merge(history.log)],
        "compacted": [Delta.merge(history.log[:250]), *history.log[250:]],
        "totals": [history.model.utility.totals()],
    }[way]
    other = Model.of(history.model.pool)
    other.utility.apply(*(Delta.from_bytes(each.to_bytes()) for each in log))
    assert same(other.utility.totals(), history.model.utility.totals())
    assert history.looks(other) == history.looks()


def test_taking_back_every_turn_leaves_nothing_however_far_it_had_faded(history):
    before = history.looks()
    assert not history.model.plus(-Delta.merge(history.log)).utility.totals()
    assert history.looks() == before


def test_counts_never_fade(history):
    asked, rated, useful = history.model.utility.counts
    assert asked.sum() == rated.sum() == 350
    assert 150 < useful.sum() < 240


def test_undo_restores_everything_even_after_the_turn_that_halved_the_learning():
    history = History(pool_of(12))
    session = commands.start(history.model.pool, "s", "new", "p", Start(), 0)
    for _ in range(20):  # a newcomer halves learning that rests on one person
        history.play("u0")
    before, level = history.looks(), history.model.utility.statistics.decay_epoch
    totals = history.model.utility.totals()
    step = commands.put_turn(history.model, session, Profiles.empty(1), "q1", Reply("yes", True))
    session = history.keep("new", step)
    assert history.model.utility.statistics.decay_epoch == level + 1
    history.keep("new", commands.undo_turn(history.model.pool, session, step.profile, "q1"))
    assert same(history.model.utility.totals(), totals)
    assert history.looks() == before
    assert history.profiles["new"].to_bytes() == Profiles.empty(1).to_bytes()


def test_undo_restores_the_ranking_of_a_user_whose_profile_is_full():
    history = History(pool_of(12))
    for _ in range(KEPT // 5 + 2):
        history.play("u0")
    before = history.looks()
    session = history.play("u0", goal=GOAL)
    assert history.looks() != before
    for turn in session.turns:
        undoing = commands.undo_turn(history.model.pool, session, history.profiles["u0"], turn.question)
        session = history.keep("u0", undoing)
    assert history.looks() == before


def test_training_reads_the_features_that_ranking_does(history):
    model, users = history.model, ["u3", "u0", "u7"]
    profiles = Profiles.empty(len(users) + 1)  # the last is a newcomer
    for row, user in enumerate(users):
        profiles[[row]] = history.profiles[user]
    goals = Goals.of(model.pool.matcher, [GOAL, None, "question 5", GOAL])
    forecast = Forecast(model.utility, profiles, goals, np.array([-1, 0, 1, 2]))
    utility, coefficients = forecast.utility(), np.array(model.utility.coefficients)
    features = np.stack([forecast.features_at(np.full(4, at)) for at in range(len(model.pool))], axis=-1)
    terms = coefficients.reshape(-1, 1, 1) * features
    assert features.any(axis=(1, 2)).all()
    assert set(utility.terms) == {signal for signal in SIGNALS if signal.in_utility}
    for signal, term in utility.terms.items():
        assert terms[signal.number] == pytest.approx(np.broadcast_to(term, utility.value.shape), abs=1e-12)
    linear = model.utility.crowd.rate + terms[: GOAL_MATCH.number].sum(axis=0)
    expected = linear.clip(hp.LEAST_UTILITY, hp.MOST_UTILITY) + terms[GOAL_MATCH.number]
    assert utility.value == pytest.approx(expected, abs=1e-12)


def test_a_pool_keeps_what_it_has_no_question_for_until_that_is_purged(history):
    pool, totals = history.model.pool, history.model.utility.totals()
    edited = Model.of(Pool(revise(PoolSpec(questions=pool.questions[1:-1]), pool.revision)))
    edited.utility.apply(totals)
    assert same(edited.utility.totals(), totals)
    assert (edited.utility.counts.useful == history.model.utility.counts.useful[1:-1]).all()
    purged = Model.of(pool)
    purged.utility.apply(without_purged(totals, purge(edited.pool.revision)[0].layout))
    assert purged.utility.counts.asked.tolist() == [0, *history.model.utility.counts.asked[1:-1], 0]


def test_a_private_question_teaches_its_owner_and_nobody_else():
    base = pool_of(12)
    own = PoolSpec(extends="p", questions=[Question(f"Mine {n}", f"mine{n}", "secret") for n in range(6)])
    history = History(Pool(revise(own, base=base.revision), base))
    turns = [turn for _ in range(6) for turn in history.play("u0", 1.0, GOAL).turns]
    for turn, deltas in zip(turns, history.log, strict=True):
        shared, private = deltas.split()
        assert (bool(shared), bool(private)) == (turn.slot >= 0, turn.slot < 0)
    assert history.model.utility.counts.useful[12:].sum() == sum(turn.slot < 0 for turn in turns) > 0
    assert history.model.utility.crowd.rate[12:].min() > Model.of(base).utility.crowd.rate.max()


def test_what_is_stored_is_bounded(history):
    session = History(history.model.pool).play("u0")
    assert max(len(turn.undo_record) for turn in session.turns) < 120
    assert not Update.from_undo_record(b"").delta()
    heavy = History(pool_of(12))
    sizes = [heavy.play("u0") and len(heavy.profiles["u0"].to_bytes()) for _ in range(15)]
    assert sizes[-1] == sizes[-3] < 1000


def test_memory_grows_no_faster_than_the_pool():
    small, large = Model.of(pool_of(300)), Model.of(pool_of(3000))
    assert (large.utility.nbytes - small.utility.nbytes) / 2700 < 300
