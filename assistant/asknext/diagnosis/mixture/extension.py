"""The components of a shared pool, with the questions that a user's extension adds to it."""

from dataclasses import replace

import numpy as np

from asknext.arrays import Ints
from asknext.diagnosis.hypotheses import Hypotheses
from asknext.diagnosis.mixture import authored
from asknext.diagnosis.mixture.components import Components
from asknext.diagnosis.mixture.fit import random_answers
from asknext.pools.questions import Questions


def widen(shared: Components, pool: Questions, hypotheses: Hypotheses) -> Components:
    """A user's question has the likelihoods that they gave, or those of the shared one that it rewords."""
    answers, first_own = shared.guess.shape
    more_answers, more_questions = pool.prior.shape[1] - answers, len(pool) - first_own
    if not more_answers and not more_questions:
        memory = pool.settings.memory
        return shared if shared.memory == memory else replace(shared, memory=memory)

    own = authored.likelihoods(pool, _numbers(pool, hypotheses, first_own), len(hypotheses), first_own)
    likelihood = np.pad(shared.likelihood, ((0, 0), (0, more_answers), (0, more_questions)))
    likelihood[..., first_own:] = own.likelihood[shared.hypothesis]
    described = np.concatenate([shared.described, own.stated.any(axis=0)])
    missing_rates, duplicates = shared.missing_rates, shared.near_duplicates
    if missing_rates is not None:
        missing_rates = np.pad(missing_rates, ((0, 0), (0, more_questions)))
    duplicates = duplicates and duplicates.widened(more_answers, more_questions)

    for position, original, codes in _rewordings(pool, first_own):
        likelihood[:, : len(codes), position] = likelihood[:, codes, original]
        described[position] = described[original]
        if missing_rates is not None:
            missing_rates[:, position] = missing_rates[:, original]
        if duplicates:
            duplicates.sets[position] = duplicates.sets[original]
            duplicates.sides[: len(codes), position] = duplicates.sides[codes, original]
            duplicates.echoes[:, : len(codes), position] = duplicates.echoes[:, codes, original]
    return replace(
        shared,
        likelihood=likelihood,
        described=described,
        guess=random_answers(pool, described),
        missing_rates=missing_rates,
        near_duplicates=duplicates,
        ignorance=shared.ignorance and shared.ignorance.widened(more_questions),
        memory=pool.settings.memory,
    )


def _numbers(pool: Questions, hypotheses: Hypotheses, first_own: int) -> dict[str, int]:
    """The hypotheses by the names that the user's likelihoods give them, which may be former ones."""
    names = {name for question in pool.questions[first_own:] for name in question.likelihood}
    return {name: hypotheses.numbers[found] for name in names if (found := hypotheses.find(name))}


def _rewordings(pool: Questions, first_own: int) -> list[tuple[int, int, Ints]]:
    """Each own question that replaces a shared one with the same answers, that one, and their codes."""
    assert pool.base is not None
    found = []
    for position in range(first_own, len(pool)):
        original = pool.base.positions.get(pool.ids[position])
        if original is None or pool.questions[position].likelihood:
            continue
        answers, shared_answers = pool.answers[position], pool.answers[original]
        if answers and set(answers) == set(shared_answers):
            found.append((position, original, np.array([shared_answers.index(each) for each in answers])))
    return found
