"""Real people's ratings, replayed: asknext beside its peers, on the same people in the same orders."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from joblib import Memory
from msgspec.structs import replace

from asknext.arrays import Array, Mask
from asknext_lab import Estimate, Habits, Scenario, Stage, Venue, simulate
from asknext_lab.users.tastes import TableTastes
from benchmarks.learning import peers

# Each set's file, the least rating that is a like, and the people who come.
SETS = {
    "jester": ("jester.csv.gz", 5, 1000),
    "interests": ("interests.csv", 4, 1000),
    "polis": ("polis_bowling_green.csv", 1, 257),
}
_TUNING_ORDERS = 3


class Curves(NamedTuple):
    """One contender on one set."""

    setting: str
    rates: Array  # (orders, people): each person's useful rate

    @property
    def rate(self) -> Estimate:
        return Estimate.of(self.rates.mean(axis=1))

    @property
    def so_far(self) -> Array:
        """(orders, people): the useful rate up to each person, learning included."""
        return np.asarray(self.rates.cumsum(axis=1) / np.arange(1, self.rates.shape[1] + 1))

    def people_to_reach(self, rate: float) -> int | None:
        """After how many people the mean rate so far stays at `rate` or above."""
        (below,) = np.nonzero(self.so_far.mean(axis=0) < rate - 1e-6)
        people = int(below.max(initial=-1)) + 2
        return people if people <= self.rates.shape[1] else None


@dataclass(frozen=True)
class Replay:
    """One set, of which people rate a share of their turns."""

    data: Path
    name: str
    orders: int
    share_rated: float = 1.0
    cache: Path | None = None  # for the peers' runs
    wave: int | None = 1  # 1 learns after every turn, as the service does. None is the simulator's own pace

    @property
    def scenario(self) -> Scenario:
        file, like, people = SETS[self.name]
        habits = Habits(rates=self.share_rated)
        return Scenario(
            ratings=str(self.data / file),
            like=like,
            users=people,
            runs=self.orders,
            habits=habits,
            wave=self.wave,
            points=people,
        )

    def asknext(self, policy: str, venue: Venue | None = None) -> Curves:
        """With default settings."""
        alone = [replace(self.scenario, policies=(policy,), runs=1, seed=seed) for seed in range(self.orders)]
        curves = [simulate(each, venue).standings[policy].curves["useful_rate"] for each in alone]
        return Curves(policy, np.array([[point.mean for point in curve] for curve in curves]))

    def peers(self) -> dict[str, Curves]:
        """Each library as it comes, and with the setting that did best on other orders of this set."""
        stage = Stage(self.scenario)
        reported = [self._arrivals(stage, seed) for seed in range(self.orders)]
        others = [self._arrivals(stage, self.orders + seed) for seed in range(_TUNING_ORDERS)]
        play: Callable[..., Array] = Memory(self.cache, verbose=0).cache(peers.play)

        def run(library: str, setting: str, orders: list[Mask]) -> Curves:
            rates = [
                play(library, setting, likes, self.share_rated, seed) for seed, likes in enumerate(orders)
            ]
            return Curves(setting, np.array(rates))

        found = {}
        for library, settings in peers.SETTINGS.items():
            _, best = max((run(library, setting, others).rate.mean, setting) for setting in settings)
            found[library] = run(library, next(iter(settings)), reported)
            found[f"{library}, tuned"] = run(library, best, reported)
        return found

    def _arrivals(self, stage: Stage, seed: int) -> Mask:
        """(people, questions): the likes, in the order in which the lab's run with this seed meets them."""
        tastes = stage(replace(self.scenario, seed=seed).seeds[0]).tastes
        assert isinstance(tastes, TableTastes)
        return tastes.likes[tastes.order[: self.scenario.users]]
