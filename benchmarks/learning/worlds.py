"""Simulated worlds, each of which tests one thing that ratings should teach."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from asknext.arrays import Array
from asknext_lab import (
    Comparison,
    Estimate,
    Habits,
    Leanings,
    Reality,
    Scenario,
    Venue,
    load_scenarios,
    simulate,
)


@dataclass(frozen=True)
class Worlds:
    """Each method yields lines of results."""

    data: Path
    runs: int
    venue: Venue

    def order(self) -> Iterator[str]:
        for name in ("order", "unlock"):
            [found] = self._simulate(name, policies=["sn-q", "sn"])
            with_table, without = (_runs(found, policy, "insight") for policy in ("sn-q", "sn"))
            figures = map(Estimate.of, (with_table, without, with_table / without))
            yield "{}: insight of sn-q {}, of sn {}; ratio {}".format(name, *figures)

    def topics(self) -> Iterator[str]:
        [found] = self._simulate("types", policies=["sn-q"], points=3)
        yield f"five topics: useful rate by visit {', '.join(map(str, _curve(found)))}"

    def flip(self) -> Iterator[str]:
        """In waves of one: the simulator's waves grow with time, and would slow the second learning alone."""
        tastes = {"base": [0.05, 0.8], "flip_after": 600}
        [found] = self._simulate("flip", policies=["sn-q"], tastes=tastes, users=800, points=160, wave=1)
        before, after = np.split(np.array([point.mean for point in _curve(found)]), [120])
        earlier, step = before[-20:].mean(), found.sessions[0]
        first, again = (step * _points_to_reach(curve, 0.9 * earlier) for curve in (before, after))
        yield f"flip: 0.9 of the earlier rate, {earlier:.3f}, took {first} users at first and {again} after"

    def contrary(self) -> Iterator[str]:
        for when, span in (("first", 0), ("spread out", 1)):
            habits = [Habits(), Habits(contrary=100, contrary_span=span)]
            [plain, *_] = load_scenarios("contrary", runs=self.runs)
            without, with_them = (
                _runs(simulate(replace(plain, habits=each), self.venue), "sn-q", "useful_rate")
                for each in habits
            )
            loss = Estimate.of(100 * (1 - with_them / without))
            yield f"1,000 contrary ratings, {when}: the others lose {loss} %"

    def diagnosis(self) -> Iterator[str]:
        """Soybean's test cases, played round and round: the last round follows 1,128 rated sessions."""
        soybean = Scenario(
            pool=str(self.data / "soybean_train.csv"),
            cases=str(self.data / "soybean_test.csv"),
            label="label",
            blank="no",
            users=4 * 376,
            points=4,
            runs=self.runs,
            policies=("sn-q", "gain"),
        )
        no_is_useless = replace(
            soybean, tastes=Leanings(base=(1, 1), useless=("no",)), habits=Habits(stays=True)
        )
        yield f"every no is useless: after 10 questions, {self._last_round(no_is_useless, 'accuracy')}"
        tastes, reality = Leanings(base=(1, 1), useless=("unknown",)), Reality(unanswerable=0.3)
        unanswerable = replace(soybean, tastes=tastes, reality=reality, turns=30)
        yield f"30% cannot be answered: {self._last_round(unanswerable, 'questions', 'accuracy')}"

    def _simulate(self, name: str, **changes: Any) -> list[Comparison]:
        scenarios = load_scenarios(name, runs=self.runs, **changes)
        return [simulate(each, self.venue) for each in scenarios]

    def _last_round(self, scenario: Scenario, *figures: str) -> str:
        standings = simulate(scenario, self.venue).standings.items()
        return ", ".join(
            f"{name} {figure} {each.curves[figure][-1]}" for figure in figures for name, each in standings
        )


def _runs(found: Comparison, policy: str, figure: str) -> Array:
    return np.array(found.standings[policy].runs[figure])


def _curve(found: Comparison) -> list[Estimate]:
    return found.standings["sn-q"].curves["useful_rate"]


def _points_to_reach(curve: Array, rate: float) -> float:
    """The first point at which the mean of the last three is at `rate` or above."""
    (reached,) = np.nonzero(np.convolve(curve, np.ones(3) / 3, "valid") >= rate)
    return int(reached[0]) + 3 if len(reached) else np.inf
