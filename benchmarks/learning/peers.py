"""Vowpal Wabbit and MABWiser on a table of likes, as they come and with the settings that tuning tries."""

import random
from collections.abc import Callable
from functools import partial

import numpy as np

from asknext.arrays import Array, Mask

TURNS = 10

# From one person's likes, and whether they would rate each question, to the number of useful turns.
Session = Callable[[list[int], list[bool]], int]


def mabwiser(policy: str, options: dict[str, float], questions: int, seed: int) -> Session:
    """Its arms share nothing, and none is asked twice in a session: so one update a session loses nothing."""
    from mabwiser.mab import MAB, LearningPolicy

    arms = list(range(questions))
    bandit = MAB(arms, getattr(LearningPolicy, policy)(**options), seed=seed)
    if policy == "ThompsonSampling":
        bandit.fit([], [])
    else:
        bandit.fit(arms, [1] * questions)  # a hopeful start, or these would never try most questions

    def session(likes: list[int], rates: list[bool]) -> int:
        scores = bandit.predict_expectations()
        asked = sorted(scores, key=scores.get, reverse=True)[:TURNS]
        if rated := [question for question in asked if rates[question]]:
            bandit.partial_fit(rated, [likes[question] for question in rated])
        return sum(likes[question] for question in asked)

    return session


def vowpal_wabbit(options: str, dislike_cost: int, questions: int, seed: int) -> Session:
    """A contextual bandit with the session's ratings as features. A like costs 1 less than a dislike."""
    from vowpalwabbit import Workspace

    model, rng = Workspace(f"--cb_explore_adf --quiet {options}"), random.Random(seed)
    actions = [
        model.example(f"|A q{question}") for question in range(questions)
    ]  # parsing is most of its time

    def session(likes: list[int], rates: list[bool]) -> int:
        left, history, useful = rng.sample(range(questions), questions), "shared |U user", 0
        for _ in range(TURNS):
            examples = [model.example(history), *(actions[question] for question in left)]
            chances = model.predict(examples)
            [at] = rng.choices(range(len(left)), chances)
            question = left.pop(at)
            if rates[question]:
                examples[at + 1] = model.example(
                    f"0:{dislike_cost - likes[question]}:{chances[at]} |A q{question}"
                )
                model.learn(examples)
                history += f" q{question}={likes[question]}"
            useful += likes[question]
        return useful

    return session


# By library, then by setting. The first setting is the untuned one.
SETTINGS: dict[str, dict[str, Callable[[int, int], Session]]] = {
    "MABWiser": {
        "Thompson sampling": partial(mabwiser, "ThompsonSampling", {}),
        **{f"UCB1, α {each}": partial(mabwiser, "UCB1", {"alpha": each}) for each in (0.05, 0.15, 0.4)},
        "ε-greedy, ε 0.02": partial(mabwiser, "EpsilonGreedy", {"epsilon": 0.02}),
    },
    "Vowpal Wabbit": {
        "-q UA": partial(vowpal_wabbit, "-q UA", 0),
        **{
            f"SquareCB {options}": partial(vowpal_wabbit, f"--squarecb {options}", 1)
            for options in (
                "-q UA -l 0.05 --gamma_scale 1000",
                "-q UA -l 0.01 --gamma_scale 1000",
                "-l 0.05 --gamma_scale 100",
                "-l 0.1 --gamma_scale 10 --ignore U --noconstant",
            )
        },
    },
}


def play(library: str, setting: str, likes: Mask, share_rated: float, seed: int) -> Array:
    """(people,): each one's useful rate. likes: (people, questions), in order of arrival."""
    session = SETTINGS[library][setting](likes.shape[1], seed % 2**31)
    rates = np.random.default_rng(seed).random(likes.shape) < share_rated
    useful = map(session, likes.astype(int).tolist(), rates.tolist(), strict=True)
    return np.array(list(useful)) / TURNS
