"""Independent runs in which several contenders meet the same users."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import numpy as np
from msgspec import Meta

from asknext import limits
from asknext.criteria import CRITERIA
from asknext.errors import InvalidError
from asknext.policies import POLICIES
from asknext.pool import Pool
from asknext.rules import Rules
from asknext.spec import Strict, Text
from asknext_lab.host import Contender, Host
from asknext_lab.local import Engine
from asknext_lab.playing import transcripts
from asknext_lab.population import Population
from asknext_lab.results import Comparison, Standing, difference, leader_of
from asknext_lab.tally import Tally
from asknext_lab.transcript import Transcript

if TYPE_CHECKING:
    from asknext_client import Client

_MAIN_FIGURES = ("turns_to_finish", "finished", "accuracy", "insight", "useful_rate", "questions")

Populations = Callable[[int], Population]  # from a run's seed


class Plan(Strict, frozen=True):
    """The size of an experiment."""

    title: Text = ""
    users: Annotated[int, Meta(ge=1, le=10**9)] = 1000  # in each run
    turns: Annotated[int, Meta(ge=1, le=limits.TURNS)] = 10  # of a session, at most
    runs: Annotated[int, Meta(ge=1, le=1000)] = 5
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] = 0
    wave: Annotated[int, Meta(ge=1)] | None = None  # the largest; 1 is exactly the service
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
    client: "Client | None" = None  # of a service to play against, in waves of one
    log: Callable[[Plan, int, Contender, Pool, Transcript], None] | None = None  # gets the run's number too
    progress: Callable[[float], None] = lambda share: None  # gets each further share of the work that is done


_HERE = Venue()


def compare(
    populations: Populations, contenders: Sequence[Contender], plan: Plan, venue: Venue = _HERE
) -> Comparison:
    """Let every contender start from nothing and meet the same users, `plan.runs` times over."""
    pool = populations(plan.seeds[0]).pool
    contenders = list({str(each): each for each in contenders}.values())
    if not len(pool):
        raise InvalidError("the pool has no questions to ask.", "pool")
    if not venue.client:
        for each in contenders:
            Rules.of(pool, each.criterion, each.policy)
    by_run = list(_runs(populations, contenders, plan, venue))
    standings = {
        str(each): Standing.of(pool, [run[at] for run in by_run]) for at, each in enumerate(contenders)
    }
    measures = _measures(plan, list(standings[str(contenders[0])].figures))
    leader, tally = leader_of(standings, measures[0]), by_run[0][0]
    return Comparison(
        plan.title or pool.title or "",
        plan.users,
        plan.turns,
        plan.runs,
        plan.seed,
        measures,
        leader,
        [-(-point * tally.sessions // tally.points) for point in range(1, tally.points + 1)],
        standings,
        {name: difference(standings[leader], each) for name, each in standings.items() if name != leader},
    )


def _measures(plan: Plan, measured: list[str]) -> list[str]:
    for name in plan.measures:
        if name not in measured:
            raise InvalidError(f"{name!r} is not measured here: use {', '.join(measured)}.", "measures")
    return list(plan.measures) or [name for name in _MAIN_FIGURES if name in measured][:4]


def _runs(
    populations: Populations, contenders: list[Contender], plan: Plan, venue: Venue
) -> Iterator[list[Tally]]:
    if venue.jobs == 1 or plan.runs == 1 or venue.client or venue.log:
        yield from (_run(populations, contenders, plan, run, venue) for run in range(plan.runs))
        return
    from joblib import Parallel, delayed

    policies, criteria = dict(POLICIES), dict(CRITERIA)

    def elsewhere(run: int) -> list[Tally]:
        from asknext import criteria as their_criteria
        from asknext import policies as their_policies

        their_policies.POLICIES.update(policies)  # what was registered here is not, in another process
        their_criteria.CRITERIA.update(criteria)
        return _run(populations, contenders, plan, run, _HERE)

    for tallies in Parallel(venue.jobs, return_as="generator")(map(delayed(elsewhere), range(plan.runs))):
        venue.progress(1 / plan.runs)
        yield tallies


def _run(
    populations: Populations, contenders: list[Contender], plan: Plan, run: int, venue: Venue
) -> list[Tally]:
    seed = plan.seeds[run]
    population = populations(seed)
    pool, sessions = population.pool, plan.users * population.habits.visits
    can_finish = bool(pool.causes or pool.settings.threshold or any(each.threshold for each in contenders))
    wave = 1 if venue.client else plan.wave
    tallies = [Tally(pool, sessions, plan.points, can_finish) for _ in contenders]
    for contender, tally in zip(contenders, tallies, strict=True):
        with _host(pool, contender, venue.client) as host:
            for told in transcripts(population, host, plan.users, plan.turns, seed, wave, contender.learns):
                tally.add(told)
                if venue.log:
                    venue.log(plan, run, contender, pool, told)
                venue.progress(len(told.who) / (sessions * len(contenders) * plan.runs))
    return tallies


def _host(
    pool: Pool, contender: Contender, client: "Client | None"
) -> contextlib.AbstractContextManager[Host]:
    if client is None:
        return contextlib.nullcontext(Engine(pool, contender))
    from asknext_lab.remote import service

    return service(client, pool, contender)
