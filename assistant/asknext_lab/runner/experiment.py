"""Independent runs in which several contenders meet the same users."""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import numpy as np
from msgspec import Meta

from asknext import limits
from asknext.criteria import CRITERIA, Criterion
from asknext.errors import InvalidError
from asknext.policies import POLICIES, Policy
from asknext.pools.spec import Strict, Text
from asknext.ranking.rules import choose_rules
from asknext.state.pool import Pool
from asknext_lab.backends.host import Contender, Host
from asknext_lab.backends.local import Engine
from asknext_lab.results.comparison import Comparison, Standing, difference, leader_of, main_figures
from asknext_lab.results.tally import Tally
from asknext_lab.results.transcript import Transcript
from asknext_lab.runner.playing import transcripts
from asknext_lab.users.population import Population

if TYPE_CHECKING:
    from asknext_client import Client

Populations = Callable[[int], Population]  # from a run's seed


class Plan(Strict, frozen=True):
    """The size of an experiment."""

    title: Text = ""
    users: Annotated[int, Meta(ge=1, le=10**9)] = 1000  # in each run
    turns: Annotated[int, Meta(ge=1, le=limits.TURNS)] = 10  # of a session, at most
    runs: Annotated[int, Meta(ge=1, le=1000)] = 5
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] = 0
    wave: Annotated[int, Meta(ge=1)] | None = None  # the largest; 1 is exactly the service
    growth: Annotated[float, Meta(gt=0, le=1)] | None = None  # a wave, as a share of the sessions before it
    points: Annotated[int, Meta(ge=1, le=1000)] = 25  # of a learning curve
    measures: tuple[str, ...] = ()  # the main figures, of which the first decides who leads

    @property
    def seeds(self) -> list[int]:
        """One for each run. More runs keep the earlier ones."""
        seeds: list[int] = np.random.SeedSequence(self.seed).generate_state(self.runs, np.uint64).tolist()
        return seeds


@dataclass(frozen=True)
class Venue:
    """Where runs are played and who watches, which has no bearing on the results.

    With a `client` or a `log`, runs are played one after another in this process.
    """

    jobs: int = 1  # runs at once, on joblib's current backend; -1 is all that it has
    client: Client | None = None  # of a service to play against, in waves of one
    log: Callable[[Plan, int, Contender, Pool, Transcript], None] | None = None  # gets the run's number too
    progress: Callable[[float], None] = lambda share: None  # gets each further share of the work that is done


_HERE = Venue()


def compare(
    populations: Populations, contenders: Sequence[Contender], plan: Plan, venue: Venue = _HERE
) -> Comparison:
    """Let every contender start from nothing and meet the same users, `plan.runs` times over."""
    population, named = populations(plan.seeds[0]), {str(each): each for each in contenders}
    pool, experiment = population.pool, _Experiment(populations, list(named.values()), plan)
    if not len(pool):
        raise InvalidError("the pool has no questions to ask.", "pool")
    for each in contenders:
        choose_rules(pool, each.criterion, each.policy)
    blank = experiment.tally(population)
    for name in plan.measures:
        if name not in blank.figures:
            raise InvalidError(f"{name!r} is not measured here: use {', '.join(blank.figures)}.", "measures")

    by_contender = zip(*experiment.runs(venue), strict=True)
    standings = {name: Standing.of(pool, runs) for name, runs in zip(named, by_contender, strict=True)}
    measures = list(plan.measures) or main_figures(standings)
    leader = leader_of(standings, measures[0])
    unfinished = f"An unfinished session counts as {plan.turns} turns to finish."
    return Comparison(
        title=plan.title,
        users=plan.users,
        turns=plan.turns,
        runs=plan.runs,
        seed=plan.seed,
        measures=measures,
        leader=leader,
        sessions=[math.ceil(point * blank.sessions / blank.points) for point in range(1, blank.points + 1)],
        standings=standings,
        differences={
            name: difference(standings[leader], standings[name]) for name in named if name != leader
        },
        notes=[unfinished] if "turns_to_finish" in measures else [],
    )


@dataclass(frozen=True)
class _Experiment:
    populations: Populations
    contenders: list[Contender]
    plan: Plan

    def tally(self, population: Population) -> Tally:
        pool, sessions = population.pool, self.plan.users * population.habits.visits
        has_threshold = bool(pool.settings.threshold or any(each.threshold for each in self.contenders))
        return Tally(pool, sessions, self.plan.points, has_threshold)

    def runs(self, venue: Venue) -> Iterator[list[Tally]]:
        """For each run in order, a tally for each contender."""
        runs = range(self.plan.runs)
        if venue.jobs == 1 or len(runs) == 1 or venue.client or venue.log:
            yield from (self._run(run, venue) for run in runs)
            return
        from joblib import Parallel, delayed, effective_n_jobs

        parallel = Parallel(min(effective_n_jobs(venue.jobs), len(runs)), return_as="generator")
        for tallies in parallel(delayed(self._run_elsewhere)(run, POLICIES, CRITERIA) for run in runs):
            venue.progress(1 / len(runs))
            yield tallies

    def _run_elsewhere(
        self, run: int, policies: dict[str, Policy], criteria: dict[str, Criterion]
    ) -> list[Tally]:
        POLICIES.update(policies)  # another process knows nothing of what a user registered in ours
        CRITERIA.update(criteria)
        return self._run(run, _HERE)

    def _run(self, run: int, venue: Venue) -> list[Tally]:
        plan, seed = self.plan, self.plan.seeds[run]
        population, wave = self.populations(seed), 1 if venue.client else plan.wave
        tallies = [self.tally(population) for _ in self.contenders]
        for contender, tally in zip(self.contenders, tallies, strict=True):
            with _host(population.pool, contender, venue.client) as host:
                for told in transcripts(population, host, plan.users, plan.turns, seed, wave, plan.growth):
                    tally.add(told)
                    if venue.log:
                        venue.log(plan, run, contender, population.pool, told)
                    venue.progress(len(told.who) / (tally.sessions * len(tallies) * plan.runs))
        return tallies


def _host(pool: Pool, contender: Contender, client: Client | None) -> contextlib.AbstractContextManager[Host]:
    if client is None:
        return contextlib.nullcontext(Engine(pool, contender))
    from asknext_lab.backends.remote import service

    return service(client, pool, contender)
