"""Hidden tastes: drawn at random, or replayed from a table of real people's ratings."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from asknext.arrays import Array, Ints, Mask
from asknext.pools.answers import UNKNOWN
from asknext.pools.spec import Probability, Strict
from asknext.state.pool import Pool
from asknext_lab.users.visitors import Visitors

_HIDDEN_TOPICS = 5  # into which people sort the questions of a pool that names none
_NEARLY_USELESS = 0.05

Sessions = Annotated[int, Meta(ge=0)]


class Leanings(Strict, frozen=True):
    """What adds up to the chance that a question is useful."""

    base: tuple[Probability, Probability] = (0.1, 0.6)  # each question's own chance is uniform in this range
    favourite: Probability = 0.0  # added in a person's favourite topic: there is a type of person for each
    states_goal: Probability = 0.0  # the chance that a person gives their favourite topic as their goal
    order: Probability = 0.0  # added when the topic follows the last one in a hidden cycle
    unlock: Probability = 0.0  # two topics are nearly useless, but this is added to one right after the other
    useless: tuple[
        Literal["no", "unknown"], ...
    ] = ()  # answers after which a question never counts as useful
    flip_after: Sessions | None = (
        None  # from this session on the best questions are the worst, and favourites move
    )
    flip_over: Sessions = 0  # sessions over which that change is spread: a drift


class DrawnTastes:
    """One crowd with these leanings."""

    def __init__(self, pool: Pool, leanings: Leanings, rng: np.random.Generator) -> None:
        self.leanings = leanings
        named = len(pool.topic_names) > 1
        self.names = pool.topic_names if named else [None] * min(_HIDDEN_TOPICS, len(pool))
        self.topics = pool.topics if named else rng.permutation(len(pool)) % len(self.names)
        low, high = sorted(leanings.base)
        base = rng.uniform(low, high, len(pool))
        self.base = np.stack([base, low + high - base])  # before a flip, and after it
        cycle = rng.permutation(len(self.names))
        self.follows = np.zeros((len(cycle), len(cycle)))  # by the last topic and this one
        self.follows[cycle, np.roll(cycle, -1)] = leanings.order
        if leanings.unlock:
            self.base[:, np.isin(self.topics, cycle[:2])] = _NEARLY_USELESS
            self.follows[cycle[:1], cycle[1:2]] += leanings.unlock
        self.no = np.array(
            [answers.index("no") if "no" in answers else len(answers) + 1 for answers in pool.answers]
        )

    def __call__(self, who: Visitors, questions: Ints, answers: Ints, previous: Ints) -> Array:
        leanings, topics, flipped = self.leanings, self.topics[questions], self._flipped(who)
        chance: Array = self.base[flipped, questions] + self.follows[self.topics[previous], topics] * (
            previous >= 0
        )
        if leanings.favourite:
            chance += leanings.favourite * (topics == self._favourites(who, flipped))
        if "no" in leanings.useless:
            chance[answers == self.no[questions]] = 0
        if "unknown" in leanings.useless:
            chance[answers == UNKNOWN] = 0
        return chance

    def goals(self, who: Visitors) -> list[str | None]:
        """What each person says that they are after, if anything."""
        states = who.chance(self.leanings.states_goal, "goal")
        favourites = self._favourites(who, self._flipped(who))
        return [self.names[topic] if said else None for topic, said in zip(favourites, states, strict=True)]

    def _favourites(self, who: Visitors, flipped: Ints | int) -> Ints:
        return ((who.trait("type") * len(self.names)).astype(np.int64) + flipped) % len(self.names)

    def _flipped(self, who: Visitors) -> Ints | int:
        if self.leanings.flip_after is None:
            return 0
        share = (who.sessions - self.leanings.flip_after + 1) / (self.leanings.flip_over + 1)
        return who.chance(share, "flip").astype(np.int64)


class TableTastes:
    """Real people in a random order. likes: (people, questions)."""

    def __init__(self, likes: Mask, rng: np.random.Generator) -> None:
        self.likes, self.order = likes, rng.permutation(len(likes))

    def __call__(self, who: Visitors, questions: Ints, answers: Ints, previous: Ints) -> Array:
        return self.likes[self.order[who.people % len(self.order)], questions].astype(float)
