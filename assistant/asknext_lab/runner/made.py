"""Pools made to order, for scenarios whose pools are too large to write out."""

import itertools
from typing import Annotated

import numpy as np
from msgspec import Meta

from asknext import limits
from asknext.pools.spec import Hypothesis, PoolSpec, Probability, Question, Strict

Questions = Annotated[int, Meta(ge=1, le=limits.QUESTIONS)]


class Topics(Strict, frozen=True, tag_field="kind", tag="topics"):
    """Yes/no questions dealt into topics at random, with P(yes) drawn from Beta(1, 2)."""

    questions: Questions = 100
    topics: Questions = 8

    def spec(self, rng: np.random.Generator) -> PoolSpec:
        drawn = zip(
            rng.permutation(self.questions) % self.topics,
            rng.beta(1, 2, self.questions).tolist(),
            strict=True,
        )
        return PoolSpec(
            questions=[
                Question(f"Question {number}", f"q{number}", f"topic{topic + 1}", p_yes=p_yes)
                for number, (topic, p_yes) in enumerate(drawn, 1)
            ]
        )


class Exclusive(Strict, frozen=True, tag_field="kind", tag="exclusive"):
    """Siregar's source: a yes to exactly one question. The k-th has P(yes) in proportion to 1 ÷ k^skew."""

    questions: Annotated[int, Meta(ge=2, le=limits.HYPOTHESES)] = 8
    skew: Annotated[float, Meta(ge=0, le=10)] = 0.0

    def spec(self, rng: np.random.Generator) -> PoolSpec:
        numbers = range(1, self.questions + 1)
        return PoolSpec(
            questions=[
                Question(f"Is it number {k}?", f"q{k}", p_yes=0, likelihood={str(k): 1.0}) for k in numbers
            ],
            hypotheses=[Hypothesis(str(k), prior=k**-self.skew) for k in numbers],
        )


class Boundary(Strict, frozen=True, tag_field="kind", tag="boundary"):
    """Active learning: a question labels a point on a line, and a hypothesis places the classes' border."""

    points: Annotated[int, Meta(ge=1, le=2000)] = 100
    borders: Annotated[int, Meta(ge=2, le=limits.HYPOTHESES)] = 16
    overlap: Annotated[float, Meta(ge=1e-3, le=1)] = (
        0.02  # the stretch of the line over which the odds grow e-fold
    )

    def spec(self, rng: np.random.Generator) -> PoolSpec:
        names, borders = (
            [f"border{k + 1}" for k in range(self.borders)],
            np.linspace(0.25, 0.75, self.borders),
        )
        points = rng.random((self.points, 1))
        chances = 0.5 + 0.5 * np.tanh((points - borders) / self.overlap / 2)
        return PoolSpec(
            questions=[
                Question(
                    f"Is {point:.3f} in the upper class?",
                    f"q{k}",
                    likelihood=dict(zip(names, row, strict=True)),
                )
                for k, (point, row) in enumerate(zip(points[:, 0], chances.tolist(), strict=True), 1)
            ],
            hypotheses=[Hypothesis(name) for name in names],
        )


class Foraging(Strict, frozen=True, tag_field="kind", tag="foraging"):
    """Fasel's robot: each place is a topic, may hold an object, and has a noisy sensor to read."""

    places: Annotated[int, Meta(ge=1, le=8)] = 4
    readings: Annotated[int, Meta(ge=1, le=100)] = 6  # of each sensor
    noise: Probability = 0.15
    known: Annotated[int, Meta(ge=0)] = 0  # places that are nine times in ten empty, and not half the time

    def spec(self, rng: np.random.Generator) -> PoolSpec:
        worlds = ["".join(world) for world in itertools.product("01", repeat=self.places)]
        return PoolSpec(
            questions=[
                Question(
                    f"Does reading {reading + 1} at place {place + 1} show an object?",
                    f"place{place + 1}-{reading + 1}",
                    f"place{place + 1}",
                    likelihood={world: abs(int(world[place]) - self.noise) for world in worlds},
                )
                for reading, place in itertools.product(range(self.readings), range(self.places))
            ],
            hypotheses=[Hypothesis(world, prior=9.0 ** world[: self.known].count("0")) for world in worlds],
        )


Made = Topics | Exclusive | Boundary | Foraging
