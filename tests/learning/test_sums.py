"""What is learned depends on the increments alone, and every one of them can be taken back."""

import numpy as np
import pytest

from asknext import game
from asknext.edition import revise
from asknext.learning import Goals, Increments, Learning, Lessons, Profiles, Signal, estimate_utility, signals
from asknext.learning.profiles import KEPT
from asknext.pool import Pool
from asknext.session import Reply, Start
from asknext.spec import PoolSpec, Question
from asknext.viewing import view

GOAL = "printing question 3"


def pool_of(size):
    return Pool.of(PoolSpec(questions=[Question(f"Question {n}", f"q{n}", f"t{n % 3}") for n in range(size)]))


class History:
    """Sessions of five turns, with all that they added to the log."""

    def __init__(self, pool):
        self.learning, self.log, self.profiles = Learning(pool), [], {}
        self.rng = np.random.default_rng(0)

    def play(self, user, chance=0.5, goal=None):
        pool = self.learning.pool
        session = game.start(pool, "s", user, "p", Start(goal=goal), 0)
        for question in self.rng.choice(pool.ids[:6] + pool.ids[-6:], 5, replace=False).tolist():
            reply = Reply(bool(self.rng.random() < 0.3), bool(self.rng.random() < chance))
            profile = self.profiles.get(user) or Profiles.empty(1)
            session = self.keep(user, game.put_turn(self.learning, session, profile, question, reply))
        return session

    def keep(self, user, step):
        self.learning.apply(*step.increments)
        self.log += step.increments
        self.profiles[user] = Profiles.from_bytes(step.profile.to_bytes())
        return step.session

    def looks(self, learning=None, user="u0"):
        learning = learning or self.learning
        session = game.start(learning.pool, "s", user, "p", Start(goal=GOAL), 0)
        return view(learning, session, self.profiles[user], 300), learning.q_values().tolist()


@pytest.fixture(scope="module", params=[12, 300])
def history(request):
    """Long enough for tastes to turn, so that old learning has been halved. 300 questions share buckets."""
    history = History(pool_of(request.param))
    for number in range(70):
        history.play(f"u{number % 35}", 0.9 if number < 40 else 0.1, GOAL if number % 4 == 3 else None)
    assert history.learning.sums.level > 0
    return history


def same(one, other):
    return Increments.merge([one]).to_bytes() == Increments.merge([other]).to_bytes()


@pytest.mark.parametrize("way", ["reversed", "merged", "compacted", "totals"])
def test_order_and_batching_make_no_difference(history, way):
    log = {
        "reversed": history.log[::-1],
        "merged": [Increments.merge(history.log)],
        "compacted": [Increments.merge(history.log[:250]), *history.log[250:]],
        "totals": [history.learning.totals()],
    }[way]
    other = Learning(history.learning.pool)
    other.apply(*(Increments.from_bytes(each.to_bytes()) for each in log))
    assert same(other.totals(), history.learning.totals())
    assert history.looks(other) == history.looks()


def test_taking_back_every_turn_leaves_nothing_however_far_it_had_faded(history):
    before = history.looks()
    assert not history.learning.plus(-Increments.merge(history.log)).totals()
    assert history.looks() == before


def test_counts_never_fade(history):
    asked, rated, useful = history.learning.counts
    assert asked.sum() == rated.sum() == 350
    assert 150 < useful.sum() < 240


def test_undo_restores_everything_even_after_the_turn_that_halved_the_learning():
    history = History(pool_of(12))
    session = game.start(history.learning.pool, "s", "new", "p", Start(), 0)
    for _ in range(20):  # a newcomer halves learning that rests on one person
        history.play("u0")
    before, level = history.looks(), history.learning.sums.level
    totals = history.learning.totals()
    step = game.put_turn(history.learning, session, Profiles.empty(1), "q1", Reply("yes", True))
    session = history.keep("new", step)
    assert history.learning.sums.level == level + 1
    history.keep("new", game.undo_turn(history.learning.pool, session, step.profile, "q1"))
    assert same(history.learning.totals(), totals)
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
        undoing = game.undo_turn(history.learning.pool, session, history.profiles["u0"], turn.question)
        session = history.keep("u0", undoing)
    assert history.looks() == before


def test_a_turn_is_judged_against_the_utility_that_ranked_it(history):
    learning, profile = history.learning, history.profiles["u3"]
    goals = Goals.of(learning.pool, [GOAL])
    value = estimate_utility(learning, profile, goals).value[0]
    heard = np.zeros(len(Signal), dtype=bool)
    for at in range(len(learning.pool)):
        said = signals.of_turns(learning, profile.recent(), goals, np.array([-1]), np.array([at]))[:, 0]
        heard |= said != 0
        forecast = learning.crowd.rate[at] + said[: Signal.ORDER] @ learning.trust[: Signal.ORDER]
        assert forecast == pytest.approx(value[at]) or forecast < value[at] < 0.5
    assert heard.all()


def test_a_pool_keeps_what_it_has_no_question_for_until_that_is_purged(history):
    pool, totals = history.learning.pool, history.learning.totals()
    edited = Learning(Pool(revise(PoolSpec(questions=pool.questions[1:-1]), pool.edition)))
    edited.apply(totals)
    assert same(edited.totals(), totals)
    assert (edited.counts.useful == history.learning.counts.useful[1:-1]).all()
    purged = Learning(pool)
    purged.apply(edited.totals().without_slots({0}))
    assert purged.counts.asked.tolist() == [0, *history.learning.counts.asked[1:]]


def test_a_private_question_teaches_its_owner_and_nobody_else():
    base = pool_of(12)
    own = PoolSpec(extends="p", questions=[Question(f"Mine {n}", f"mine{n}", "secret") for n in range(6)])
    history = History(Pool(revise(own, base=base.edition), base))
    turns = [turn for _ in range(6) for turn in history.play("u0", 1.0, GOAL).turns]
    for turn, increments in zip(turns, history.log, strict=True):
        shared, private = increments.split()
        assert (bool(shared), bool(private)) == (turn.slot >= 0, turn.slot < 0)
    assert history.learning.counts.useful[12:].sum() == sum(turn.slot < 0 for turn in turns) > 0
    assert history.learning.crowd.rate[12:].min() > Learning(base).crowd.rate.max()


def test_what_is_stored_is_bounded(history):
    session = History(history.learning.pool).play("u0")
    assert max(len(turn.lesson) for turn in session.turns) < 120
    assert not Lessons.from_bytes(b"").increments()
    heavy = History(pool_of(12))
    sizes = [heavy.play("u0") and len(heavy.profiles["u0"].to_bytes()) for _ in range(15)]
    assert sizes[-1] == sizes[-3] < 1000


def test_memory_grows_no_faster_than_the_pool():
    small, large = Learning(pool_of(300)), Learning(pool_of(3000))
    assert (large.nbytes - small.nbytes) / 2700 < 300
