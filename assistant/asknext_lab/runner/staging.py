"""From a scenario to its populations, and on to its results."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from asknext.arrays import Mask
from asknext.errors import InvalidError
from asknext.files import Options, Reading, load_pool
from asknext.files.reading import counted
from asknext.pools.spec import Case, PoolSpec, Question, hypothesis_ids
from asknext.state.pool import Pool
from asknext_lab.results.comparison import Comparison
from asknext_lab.runner.experiment import Venue, compare
from asknext_lab.runner.scenario import Scenario
from asknext_lab.runner.tables import Likes, read_cases, read_likes
from asknext_lab.truths import CaseTruths, DrawnTruths, NoTruths, cases_of
from asknext_lab.users.population import Population, Truths
from asknext_lab.users.tastes import DrawnTastes, TableTastes

_HELD_OUT = 4  # one in so many of each cause's cases is kept from the pool, to be played
_FEWEST_HELD_OUT = 0.1  # of all cases; where most causes have too few to spare one, nothing is held out


def simulate(scenario: Scenario, venue: Venue | None = None) -> Comparison:
    """Run a scenario. With a rating table, there are no more users than it has people."""
    stage = Stage(scenario)
    users = min(scenario.users, len(stage.likes.likes)) if stage.likes else scenario.users
    file = scenario.pool if isinstance(scenario.pool, str) else scenario.ratings
    title = scenario.title or stage.spec.title or Path(file or "Simulation").name
    plan = replace(scenario, users=users, title=title)
    comparison = compare(stage, scenario.contenders, plan, venue or Venue())
    return replace(comparison, notes=[*stage.notes(), *comparison.notes])


class Stage:
    """A scenario with its files read. Called with a run's seed, it gives that run's population."""

    def __init__(self, scenario: Scenario) -> None:
        if (scenario.pool is None) == (scenario.made is None) and (scenario.made or not scenario.ratings):
            raise InvalidError("a scenario needs one of `pool` and `made`, or else `ratings`.", "pool")
        if scenario.cases and scenario.pool is None:
            raise InvalidError("cases are played against a pool: name one.", "cases")
        self.scenario, self.options = scenario, Options(scenario.label, scenario.ignore, scenario.blank)
        self.likes = read_likes(Path(scenario.ratings), scenario.like) if scenario.ratings else None
        self.spec, self.preview = self._written()
        self.has_likelihoods = any(question.likelihood for question in self.spec.questions)
        self.holds_out = not scenario.cases and self._can_hold_out()
        self.pool = None if scenario.made or self.holds_out else self._compiled(self.spec)
        self.cases = None
        if scenario.cases and self.pool is not None:
            self.cases = read_cases(Path(scenario.cases), self.pool, self.options)

    def __call__(self, seed: int) -> Population:
        scenario = self.scenario
        for_pool, for_truths, for_tastes = np.random.default_rng(seed).spawn(3)
        spec = scenario.made.spec(for_pool) if scenario.made else self.spec
        kept, played = _hold_out(spec.cases, for_pool) if self.holds_out else (spec.cases, spec.cases)
        pool = self.pool or self._compiled(replace(spec, cases=kept))
        truths = self._truths(pool, played, for_truths)
        if self.likes:
            return Population(
                pool, truths, TableTastes(_in_order(self.likes, pool), for_tastes), scenario.habits
            )
        tastes = DrawnTastes(pool, scenario.tastes, for_tastes)
        return Population(
            pool, truths, tastes, scenario.habits, tastes.goals if scenario.tastes.states_goal else None
        )

    def notes(self) -> Iterator[str]:
        """How the pool's file was read, and which cases are played."""
        yield from self.preview
        if self.cases:
            yield f"Users are drawn from {counted(len(self.cases.causes), 'test case')}."
            if strangers := int((self.cases.causes < 0).sum()):
                yield f"The pool lacks the cause of {strangers:,} of them, and so gets those wrong."
        elif self.holds_out:
            yield "In each run, a quarter of each cause's cases are kept from the pool and played."
        elif self.spec.cases and not self.has_likelihoods:
            yield "Too few cases to hold any out: users answer as the pool's own do, which flatters it."

    def _written(self) -> Reading:
        if isinstance(self.scenario.pool, str):
            return load_pool(self.scenario.pool, self.options)
        rated = [Question(text) for text in self.likes.headings] if self.likes else []
        return Reading(self.scenario.pool or PoolSpec(questions=rated), [])

    def _can_hold_out(self) -> bool:
        """Where the author gave likelihoods, cases stand in for them only if every cause can spare one."""
        spare = [len(group) // _HELD_OUT for group in _by_cause(self.spec.cases)]
        if self.has_likelihoods and np.count_nonzero(spare) < len(hypothesis_ids(self.spec)):
            return False
        return sum(spare) > _FEWEST_HELD_OUT * len(self.spec.cases)

    def _compiled(self, spec: PoolSpec) -> Pool:
        return Pool.of(replace(spec, settings=self.scenario.settings or spec.settings))

    def _truths(self, pool: Pool, cases: list[Case], rng: np.random.Generator) -> Truths:
        if self.cases:
            return CaseTruths(pool, self.cases, self.scenario.reality, rng)
        if cases and (self.holds_out or not self.has_likelihoods):
            return CaseTruths(pool, cases_of(pool, cases), self.scenario.reality, rng)
        if self.scenario.pool is None and self.scenario.made is None:
            return NoTruths()
        return DrawnTruths(pool, self.scenario.reality, rng)


def _by_cause(cases: list[Case]) -> list[list[Case]]:
    groups = defaultdict(list)
    for case in cases:
        groups[case.hypothesis].append(case)
    return list(groups.values())


def _hold_out(cases: list[Case], rng: np.random.Generator) -> tuple[list[Case], list[Case]]:
    """The cases to learn from, and those to play."""
    kept: list[Case] = []
    played: list[Case] = []
    for group in _by_cause(cases):
        for count, at in enumerate(rng.permutation(len(group)), 1):
            (kept if count % _HELD_OUT else played).append(group[at])
    return kept, played


def _in_order(table: Likes, pool: Pool) -> Mask:
    """The likes by the pool's positions. Columns go by id if they are the ids, and else in order."""
    if set(pool.ids) <= set(table.headings):
        return table.likes[:, [table.headings.index(name) for name in pool.ids]]
    if len(table.headings) != len(pool):
        raise InvalidError(
            f"the table rates {len(table.headings)} things, but the pool has {len(pool)} questions.",
            "ratings",
        )
    return table.likes
