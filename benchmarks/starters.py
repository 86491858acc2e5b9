"""The starter pools in simulated use, and `outage` against the best fixed order that a search finds."""

from collections.abc import Iterator
from typing import NamedTuple

import click
import numpy as np

from asknext.arrays import Array, Ints, Mask
from asknext.policies import register_policy
from asknext.state.model import Model
from asknext.state.pool import Pool
from asknext_lab import Contender, Engine, Estimate, Habits, Reality, Scenario, Stage, Visitors, transcripts

PERTURBED = (
    1.0  # the spread of the error in log-odds: a written 0.9 is truly 0.77 to 0.96, two times in three
)
WRONG = 0.05
TYPICAL = 15  # questions within which a session should be done

_SEARCH_SEED = 1  # the runs that are measured have seed 0, so the search never sees their outages
_SEARCH_WORLDS, _SEARCH_SESSIONS = 100, 60


class Outages(NamedTuple):
    """Simulated sessions with every question answered, on which any order can be tried."""

    pool: Pool
    prior: Array  # (hypotheses, 1)
    evidence: Array  # (questions, hypotheses, sessions): the factor by which each answer moves the belief
    asked: Mask  # (questions, sessions): whether its `requires` lets a question be asked


def stage(name: str, rates: float = 0.0, perturbed: float = PERTURBED) -> Stage:
    """A starter in worlds that differ from its probabilities, with people who sometimes answer wrongly."""
    return Stage(Scenario(pool=name, reality=Reality(perturbed), habits=Habits(wrong=WRONG, rates=rates)))


def play(stage: Stage, policy: str, users: int, seed: int) -> dict[str, float]:
    """One run's figures. A session goes on until it is done, however long that takes."""
    population = stage(seed)
    pool = population.pool
    waves = list(transcripts(population, Engine(pool, Contender(policy)), users, len(pool), seed))
    questions = np.concatenate([each.asked.sum(axis=0) for each in waves])
    figures = {
        "questions": questions.mean(),
        "median": np.median(questions),
        f"within {TYPICAL}": (questions <= TYPICAL).mean(),
        "cost": sum(pool.cost[each.questions[each.asked]].sum() for each in waves) / users,
    }
    if pool.hypotheses:
        figures["right"] = sum(each.right[-1].sum() for each in waves) / users
        figures[f"right by {TYPICAL}"] = sum(each.right[TYPICAL].sum() for each in waves) / users
    return {name: float(value) for name, value in figures.items()}


def draw_outages(stage: Stage, worlds: int, sessions: int) -> Outages:
    """So many sessions from each of so many worlds."""
    answers = np.concatenate(
        [_all_answers(stage, seed, sessions) for seed in Scenario(seed=_SEARCH_SEED, runs=worlds).seeds]
    )
    pool = stage(0).pool
    start, asked = Model.of(pool).start_belief(len(answers)), pool.requirements.met(answers.astype(np.int8))
    evidence = [
        start.update(np.full((len(answers), 1), at), said[:, np.newaxis]).probabilities / start.probabilities
        for at, said in enumerate(np.where(asked, answers, -1).T)
    ]
    return Outages(pool, start.probabilities[:1].T, np.array(evidence).swapaxes(1, 2).copy(), asked.T.copy())


def _all_answers(stage: Stage, seed: int, sessions: int) -> Ints:
    population, who = stage(seed), Visitors.of(seed, np.arange(sessions), np.arange(sessions), 0)
    columns = []
    for at, answers in enumerate(population.pool.answers):
        question, choices = np.full(sessions, at), np.full(sessions, len(answers))
        truth = population.truths.answers(who, question)
        columns.append(population.habits.whims(who, question).answers(truth, choices))
    return np.column_stack(columns)


def lengths_by_place(outages: Outages, others: list[int], question: int) -> Array:
    """The mean length of a session, for each place at which `question` could stand among the `others`."""
    belief = outages.prior * np.ones(outages.asked.shape[1])
    unsure_before, unsure_after = [], []
    for each in [*others, question]:
        unsure_before.append(_unsure(outages, belief))
        unsure_after.append(_unsure(outages, belief * outages.evidence[question]))
        belief *= outages.evidence[each]
    going = np.logical_and.accumulate(unsure_before)
    before = np.append(0, (going[:-1] & outages.asked[others]).mean(axis=1).cumsum())
    after = np.zeros(going.shape)
    for place in reversed(range(len(others))):
        after[place] = unsure_after[place] * (outages.asked[others[place]] + after[place + 1])
    return np.asarray(before + (going * (outages.asked[question] + after)).mean(axis=1))


def _unsure(outages: Outages, belief: Array) -> Mask:
    return np.asarray(belief.max(axis=0) < outages.pool.settings.confidence * belief.sum(axis=0))


def improve(outages: Outages, order: list[int]) -> tuple[float, list[int]]:
    """Move each question to its best place until no move shortens sessions. Returns their length too."""
    needs = outages.pool.requirements
    length, last = float(len(order)), np.inf
    while length < last - 1e-9:
        last = length
        for question in order:
            others = [each for each in order if each != question]
            needed = needs.needed[needs.waiting == question].tolist()
            waiting = needs.waiting[needs.needed == question].tolist()
            first = max(map(others.index, needed), default=-1) + 1
            end = min(map(others.index, waiting), default=len(others)) + 1
            lengths = lengths_by_place(outages, others, question)[first:end]
            length, place = float(lengths.min()), first + int(lengths.argmin())
            order = [*others[:place], question, *others[place:]]
    return length, order


def starting_orders(pool: Pool, count: int) -> Iterator[list[int]]:
    """The most informative questions first, then random orders. A follow-up goes with what it needs."""
    roots = np.arange(len(pool))
    for follow_up, needed in zip(pool.requirements.waiting, pool.requirements.needed, strict=True):
        roots[follow_up] = roots[needed]
    random = np.random.default_rng(_SEARCH_SEED).random((count - 1, len(pool)))
    for merit in (Model.of(pool).start_belief(1).information_gain[0], *random):
        yield np.argsort(-merit[roots], kind="stable").tolist()


def register_best_order(stage: Stage, starts: int) -> None:
    """Search for the fixed order with the shortest sessions, and make it the policy `best-fixed`."""
    outages = draw_outages(stage, _SEARCH_WORLDS, _SEARCH_SESSIONS)
    found = sorted(improve(outages, order) for order in starting_orders(outages.pool, starts))
    print("Orders found, in questions a session:", ", ".join(f"{length:.2f}" for length, _ in found))
    print("The best begins:", ", ".join(outages.pool.ids[at] for at in found[0][1][:TYPICAL]))
    scores = -np.argsort(found[0][1]).astype(float)
    register_policy("best-fixed")(lambda moment: scores)


def show(title: str, runs: list[dict[str, float]]) -> None:
    """Print each figure's mean and interval."""
    print(f"{title}:", "; ".join(f"{name} {Estimate.of(run[name] for run in runs)}" for name in runs[0]))


@click.command(help=__doc__)
@click.option("--users", default=200, show_default=True, help="Sessions in each run.")
@click.option("--runs", default=20, show_default=True, help="Each has a world of its own.")
@click.option("--starts", default=4, show_default=True, help="Orders from which the search sets out.")
def main(users: int, runs: int, starts: int) -> None:
    seeds = Scenario(runs=runs).seeds

    def measure(title: str, stage: Stage, policy: str = "sn-q") -> list[dict[str, float]]:
        figures = [play(stage, policy, users, seed) for seed in seeds]
        show(title, figures)
        return figures

    outage = stage("outage")
    register_best_order(outage, starts)
    ours, fixed = measure("outage", outage), measure("outage, best fixed order", outage, "best-fixed")
    pairs = zip(ours, fixed, strict=True)
    show("outage less that order", [{name: one[name] - other[name] for name in one} for one, other in pairs])
    measure("outage, every turn rated", stage("outage", rates=1))
    measure("outage, half as perturbed", stage("outage", perturbed=PERTURBED / 2))
    measure("animals", stage("animals"))
    measure("decide, every turn rated", stage("decide", rates=1))


if __name__ == "__main__":
    main()
