"""A pool that users play, with its log of deltas."""

import numpy as np

from asknext.learning import Profiles
from asknext.pools.spec import PoolSpec, Question
from asknext.sessions import commands
from asknext.sessions.render import render
from asknext.sessions.session import Reply, Start
from asknext.state.model import Model
from asknext.state.pool import Pool

GOAL = "printing question 3"


def pool_of(size):
    return Pool.of(PoolSpec(questions=[Question(f"Question {n}", f"q{n}", f"t{n % 3}") for n in range(size)]))


class History:
    """Sessions of five turns, with all that they added to the log."""

    def __init__(self, pool):
        self.model, self.log, self.profiles = Model.of(pool), [], {}
        self.rng = np.random.default_rng(0)

    def play(self, user, chance=0.5, goal=None):
        pool = self.model.pool
        session = commands.start(pool, "s", user, "p", Start(goal=goal), 0)
        for question in self.rng.choice(pool.ids[:6] + pool.ids[-6:], 5, replace=False).tolist():
            reply = Reply(bool(self.rng.random() < 0.3), bool(self.rng.random() < chance))
            profile = self.profiles.get(user) or Profiles.empty(1)
            session = self.keep(user, commands.put_turn(self.model, session, profile, question, reply))
        return session

    def keep(self, user, step):
        self.model.utility.apply(*step.deltas)
        self.log += step.deltas
        self.profiles[user] = Profiles.from_bytes(step.profile.to_bytes())
        return step.session

    def looks(self, model=None, user="u0"):
        model = model or self.model
        session = commands.start(model.pool, "s", user, "p", Start(goal=GOAL), 0)
        return render(model, session, self.profiles[user], 300), model.utility.q_values().tolist()
