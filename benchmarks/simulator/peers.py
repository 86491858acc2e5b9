"""A bandit library plays a table of likes: `python -m benchmarks.simulator.peers PEER LIKES.npy`.

It prints the useful rate, and the seconds that playing took without the start-up.
"""

import random
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np

TURNS = 10

Session = Callable[[list[int]], int]  # from one person's likes to the number of useful turns


def mabwiser(policy: str, questions: int) -> Session:
    """MABWiser in its fastest use: one ranking and one update a session."""
    from mabwiser.mab import MAB, LearningPolicy

    bandit = MAB(list(range(questions)), getattr(LearningPolicy, policy)())
    bandit.fit(list(range(questions)), [1] * questions)  # a hopeful start, so that every question is tried

    def session(likes: list[int]) -> int:
        scores = bandit.predict_expectations()
        asked = sorted(scores, key=scores.get, reverse=True)[:TURNS]
        rewards = [likes[question] for question in asked]
        bandit.partial_fit(asked, rewards)
        return sum(rewards)

    return session


def vowpal_wabbit(questions: int) -> Session:
    """Vowpal Wabbit as a contextual bandit, with the session's ratings as features."""
    from vowpalwabbit import Workspace

    model, rng = Workspace("--cb_explore_adf -q UA --quiet"), random.Random(0)

    def session(likes: list[int]) -> int:
        left, shared, useful = list(range(questions)), "shared |U user", 0
        for _ in range(TURNS):
            actions = [f"|A q{question}" for question in left]
            chances = model.predict([shared, *actions])
            [at] = rng.choices(range(len(left)), chances)
            question = left.pop(at)
            actions[at] = f"0:{-likes[question]}:{chances[at]} {actions[at]}"
            model.learn([shared, *actions])
            shared, useful = f"{shared} q{question}={likes[question]}", useful + likes[question]
        return useful

    return session


PEERS: dict[str, Callable[[int], Session]] = {
    "MABWiser, Thompson sampling": partial(mabwiser, "ThompsonSampling"),
    "MABWiser, UCB1": partial(mabwiser, "UCB1"),
    "MABWiser, epsilon-greedy": partial(mabwiser, "EpsilonGreedy"),
    "Vowpal Wabbit": vowpal_wabbit,
}

if __name__ == "__main__":
    people = np.load(sys.argv[2]).tolist()
    play, start = PEERS[sys.argv[1]](len(people[0])), time.process_time()
    print(sum(map(play, people)) / len(people) / TURNS, time.process_time() - start)
