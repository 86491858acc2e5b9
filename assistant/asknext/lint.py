"""Flaws in a pool that keeps every rule: what `asknext pools check` tells its author."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Literal, NamedTuple

import numpy as np

from asknext.arrays import Array
from asknext.diagnosis.mixture.authored import likelihoods
from asknext.pools.answers import answer_name, answers_of
from asknext.pools.spec import UNKNOWN_ANSWER, PoolSpec, Question, hypothesis_ids
from asknext.state.pool import Pool

_DIGITS = 2  # probabilities that agree this far count as equal
_NO_COINCIDENCE = 20  # cases in which two questions must depart together from their usual answer

Kind = Literal["duplicate", "tells nothing", "inseparable", "circular"]
_Departures = dict[str, list[tuple[int, str]]]  # by question: the cases whose answer is not its `blank`


class Finding(NamedTuple):
    """One flaw, the questions or hypotheses that have it, and what to do about it."""

    kind: Kind
    ids: list[str]
    advice: str


def findings(pool: Pool) -> list[Finding]:
    """The flaws in what the author wrote, whatever the pool has learned since."""
    spec = (pool.base or pool).revision.spec
    shown = {pool.ids[at]: each for at, each in enumerate(pool.questions) if pool.shown[at]}
    departures = _departures(spec)
    numbers = {name: number for number, name in enumerate(hypothesis_ids(spec))}
    written = likelihoods(pool, numbers, len(numbers)).likelihood if numbers else pool.prior.T[np.newaxis]
    table = written[..., pool.shown].round(_DIGITS)  # (hypotheses, answers, questions)
    return [
        *_duplicates(shown, departures),
        *_idle(shown, spec, table, departures),
        *_inseparable(shown, spec, table, departures),
        *_circular(shown),
    ]


def _departures(spec: PoolSpec) -> _Departures:
    blanks = {each.id: _blank(each) for each in spec.questions}
    departures = defaultdict(list)
    for number, case in enumerate(spec.cases):
        for name, answer in case.answers.items():
            if answer_name(answer) != blanks[name]:
                departures[name].append((number, answer_name(answer)))
    return departures


def _blank(question: Question) -> str:
    return UNKNOWN_ANSWER if question.blank is None else answer_name(question.blank)


def _alike(signatures: Iterable[tuple[str, object]]) -> list[list[str]]:
    """The groups of two or more ids that have the same signature."""
    groups = defaultdict(list)
    for name, signature in signatures:
        groups[signature].append(name)
    return [names for names in groups.values() if len(names) > 1]


def _duplicates(questions: dict[str, Question], departures: _Departures) -> Iterator[Finding]:
    wordings = (
        (name, tuple(re.findall(r"[^\s?？.。!,]+", each.text.casefold()))) for name, each in questions.items()
    )
    for names in _alike(wordings):
        yield Finding("duplicate", names, "They have the same text. Keep one.")
    records = (
        (name, (_blank(each), *departures[name]))
        for name, each in questions.items()
        if len(departures[name]) >= _NO_COINCIDENCE
    )
    for names in _alike(records):
        yield Finding("duplicate", names, "They have the same answer in every case. One of them would do.")


def _idle(
    questions: dict[str, Question], spec: PoolSpec, table: Array, departures: _Departures
) -> Iterator[Finding]:
    needed = {name for each in questions.values() for name in each.requires}
    closed = {name: each for name, each in questions.items() if answers_of(each) and name not in needed}
    if spec.hypotheses or spec.cases:
        depends_on_cause = dict(zip(questions, np.ptp(table, axis=0).any(axis=0), strict=True))
        names = [
            name
            for name, each in closed.items()
            if not depends_on_cause[name] and not _varies(each, departures[name], len(spec.cases))
        ]
        advice = "The answer is the same whatever the cause. Give likelihoods that differ, or cases that do."
    else:
        names = [name for name, each in closed.items() if len(answers_of(each)) == 2 and each.p_yes in (0, 1)]
        advice = "With a p_yes of 0 or 1 the answer is known in advance."
    if names:
        yield Finding("tells nothing", names, advice)


def _varies(question: Question, departures: list[tuple[int, str]], cases: int) -> bool:
    """Whether two cases answer differently: what tells nothing alone may still tell much in a pair."""
    answers = {answer for _, answer in departures} | (
        {_blank(question)} if len(departures) < cases else set()
    )
    return len(answers - {UNKNOWN_ANSWER}) > 1


def _inseparable(
    questions: dict[str, Question], spec: PoolSpec, table: Array, departures: _Departures
) -> Iterator[Finding]:
    cases: list[list[tuple[str, str]]] = [[] for _ in spec.cases]
    for name in questions:
        for number, answer in departures[name]:
            cases[number].append((name, answer))
    records = defaultdict(set)
    for case, answers in zip(spec.cases, cases, strict=True):
        records[case.hypothesis].add(tuple(answers))
    signatures = (
        (name, (frozenset(records[name]), table[number].tobytes()))
        for number, name in enumerate(hypothesis_ids(spec))
    )
    for names in _alike(signatures):
        yield Finding(
            "inseparable", names, "No question tells these causes apart. Add one that does, or merge them."
        )


def _circular(questions: dict[str, Question]) -> Iterator[Finding]:
    """One circle, named in order, and then whatever else can never be offered."""
    order = TopologicalSorter({name: each.requires for name, each in questions.items() if each.requires})
    try:
        order.prepare()
    except CycleError as error:
        circle = error.args[1][:0:-1]
        yield Finding(
            "circular", circle, "Each requires the next, and the last the first, so none is ever offered."
        )
        reached = set(circle)
        while ready := order.get_ready():
            reached.update(ready)
            order.done(*ready)
        if stuck := [name for name, each in questions.items() if each.requires and name not in reached]:
            yield Finding(
                "circular", stuck, "These wait for a circle of `requires` too, and are never offered."
            )
