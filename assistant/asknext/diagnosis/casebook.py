"""A pool's outcomes, and the belief model that follows from them.

The model depends on the outcomes that stand and on their order, and not on how they came or went. The oldest
are fitted as imported cases are. The newest few, and votes short of a quorum, only adjust that fit.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from asknext import hyperparameters as hp
from asknext import limits
from asknext.diagnosis.base import BeliefModel
from asknext.diagnosis.hypotheses import Hypotheses
from asknext.diagnosis.independent import IndependentModel
from asknext.diagnosis.mixture.cases import Cases
from asknext.diagnosis.mixture.increments import Increment
from asknext.diagnosis.mixture.model import MixtureModel
from asknext.diagnosis.outcomes import Outcome, unpack_replies
from asknext.diagnosis.votes import Votes
from asknext.pools.answers import UNASKED
from asknext.pools.questions import Questions
from asknext.pools.wording import folded


def fit_belief_model(pool: Questions) -> BeliefModel:
    """The model that suits a pool, from what its author wrote."""
    hypotheses = Hypotheses.of(pool.revision)
    return MixtureModel.fit(pool, hypotheses) if hypotheses else IndependentModel(hypotheses)


class _Entry(NamedTuple):
    serial: int  # rises with each outcome added
    cause: str  # the id of one that the pool names, or else the folded name
    spelling: str
    outcome: Outcome


@dataclass(frozen=True)
class Refit:
    """A fit that is due. It shares nothing that changes, so `run` may take its time in another thread."""

    pool: Questions
    listed: Hypotheses
    entries: dict[Hashable, _Entry]
    authored: BeliefModel

    def run(self) -> BeliefModel:
        if not self.entries:
            return self.authored
        pool, entries = self.pool, list(self.entries.values())
        sizes = Counter(entry.cause for entry in entries)
        hypotheses = self.listed.plus(_new_causes(pool, self.listed, sizes))
        room = max(limits.CASE_CELLS // max(len(pool), 1) - len(pool.revision.spec.cases), 1)
        entries = [entry for entry in entries if entry.cause in hypotheses.numbers][-room:]
        replies = unpack_replies(pool, [entry.outcome for entry in entries])
        answers = np.full((len(entries), len(pool)), UNASKED, dtype=np.int8)
        answers[replies.outcomes, replies.questions] = replies.codes
        causes = np.array([hypotheses.numbers[entry.cause] for entry in entries], dtype=np.int64)
        return MixtureModel.fit(pool, hypotheses, Cases(causes, answers))


class Casebook:
    """Outcomes under keys of their owner's choice. Adding or removing one takes no longer as they grow."""

    def __init__(self, pool: Questions, authored: BeliefModel) -> None:
        """`authored` is the pool's model before any outcome."""
        self._pool, self._authored, self._listed = pool, authored, authored.hypotheses
        self._has_likelihoods = any(question.likelihood for question in pool.questions)
        self._serials = itertools.count()
        self._entries: dict[Hashable, _Entry] = {}
        self._votes = Votes()
        self._full: set[Hashable] = set()  # the outcomes that count as whole cases
        self._sizes: Counter[str] = Counter()  # of those, by cause
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)

        self._fit = authored
        self._fitted: set[Hashable] = set()
        self._last_fitted = -1  # the serial
        self._fit_is_stale = False  # whether outcomes as old as that have come or gone since
        self._unfitted: dict[str, set[Hashable]] = defaultdict(set)  # the full ones, by cause
        self._increments: dict[str, Increment] = {}
        self._changed_causes: set[str] = set()  # whose increments are out of date
        self._model: BeliefModel | None = authored

    def add(self, key: Hashable, outcome: Outcome) -> None:
        """Take in an outcome, unless its cause has been removed from the pool."""
        spelling = self._listed.follow(outcome.cause, outcome.generation)
        if spelling is None:
            return
        cause = self._cause(spelling)
        self._entries[key] = _Entry(next(self._serials), cause, spelling, outcome)
        if outcome.voter:
            had_quorum = self._votes.weight(cause) == 1
            self._votes.add(cause, outcome.voter, key)
            self._count_votes(cause, outcome.voter, had_quorum)
        else:
            self._set_full(key, True)

    def remove(self, key: Hashable) -> None:
        """Take an outcome back, if it is there."""
        if key not in self._entries:
            return
        self._set_full(key, False)
        _, cause, _, outcome = self._entries.pop(key)
        if outcome.voter:
            had_quorum = self._votes.weight(cause) == 1
            self._votes.remove(cause, outcome.voter, key)
            self._count_votes(cause, outcome.voter, had_quorum)

    def vote_of(self, voter: str, cause: str) -> Hashable | None:
        """The key of the outcome that is this user's vote for a cause."""
        return self._votes.vote_of(self._cause(cause), voter)

    @property
    def belief_model(self) -> BeliefModel:
        """The latest fit, adjusted by the outcomes that are not in it."""
        if self._model is None:
            self._model = self._adjusted()
        return self._model

    @property
    def refit_is_due(self) -> bool:
        return self._fit_is_stale or len(self._fitted) != self._number_to_fit()

    @property
    def refit_cells(self) -> int:
        """The cases × questions of the next fit: a measure of how long it takes."""
        outcomes = self._number_to_fit()
        return len(self._pool) * (outcomes + len(self._pool.revision.spec.cases)) if outcomes else 0

    def plan_refit(self) -> Refit:
        """The fit that the outcomes now call for."""
        oldest_first = (item for item in self._entries.items() if item[0] in self._full)
        entries = dict(itertools.islice(oldest_first, self._number_to_fit()))
        return Refit(self._pool, self._listed, entries, self._authored)

    def install(self, refit: Refit, fit: BeliefModel) -> None:
        """Go on from a finished fit. Outcomes may have come or gone while it ran."""
        self._fit, self._fitted = fit, set(refit.entries)
        self._last_fitted = next(reversed(refit.entries.values())).serial if refit.entries else -1
        self._fit_is_stale = any(self._entries.get(key) is not entry for key, entry in refit.entries.items())
        self._fit_is_stale |= not self._fitted <= self._full
        self._changed_causes.update(self._unfitted)
        self._unfitted.clear()
        for key in self._full - self._fitted:
            self._note_unfitted(key)
        self._model = None

    def refit(self) -> None:
        """Fit here and now, if that is due."""
        if self.refit_is_due:
            refit = self.plan_refit()
            self.install(refit, refit.run())

    def _cause(self, name: str) -> str:
        return name if name in self._listed.numbers else folded(name)

    def _number_to_fit(self) -> int:
        """All full outcomes, but for a remainder that grows with the cases, so that refits grow rarer."""
        if self._has_likelihoods and len(self._full) < hp.FEWEST_CASES:
            return 0
        cases = len(self._pool.revision.spec.cases) + len(self._full)
        step = 1 << max(cases.bit_length() - hp.REFIT_BITS, 0)
        return len(self._full) // step * step

    def _count_votes(self, cause: str, voter: str, had_quorum: bool) -> None:
        """After a change to one voter's outcomes: votes are whole cases while their cause has a quorum."""
        has_quorum = self._votes.weight(cause) == 1
        affected = (
            self._votes.votes(cause) if has_quorum != had_quorum else [self._votes.vote_of(cause, voter)]
        )
        for key in affected:
            if key is not None:
                self._set_full(key, has_quorum)
        self._note_change(cause)

    def _set_full(self, key: Hashable, full: bool) -> None:
        if full == (key in self._full):
            return
        _, cause, spelling, _ = self._entries[key]
        self._sizes[cause] += 1 if full else -1
        self._spellings[cause][spelling] += 1 if full else -1
        if full:
            self._full.add(key)
            self._note_unfitted(key)
        else:
            self._full.remove(key)
            self._unfitted[cause].discard(key)
            self._fit_is_stale |= key in self._fitted
            self._note_change(cause)

    def _note_unfitted(self, key: Hashable) -> None:
        entry = self._entries[key]
        self._unfitted[entry.cause].add(key)
        self._fit_is_stale |= entry.serial <= self._last_fitted
        self._note_change(entry.cause)

    def _note_change(self, cause: str) -> None:
        self._changed_causes.add(cause)
        self._model = None

    def _adjusted(self) -> BeliefModel:
        for cause in self._changed_causes:
            self._recount(cause)
        self._changed_causes.clear()
        new = _new_causes(self._pool, self._listed, +self._sizes)
        if not self._listed and not new:
            return self._authored
        if self._fit is self._authored and not self._increments:
            return self._authored
        causes = [*self._listed.ids, *new]
        hypotheses = self._listed.plus(min(+self._spellings[cause]) for cause in new)
        fit = self._fit
        if not isinstance(fit, MixtureModel):  # the first outcomes of a pool of questions alone
            fit = MixtureModel.fit(self._pool, self._listed.plus(new))
        return fit.adjusted(causes, hypotheses, self._increments)

    def _recount(self, cause: str) -> None:
        weight = self._votes.weight(cause)
        keys: Sequence[Hashable] = self._votes.votes(cause) if weight < 1 else ()
        increment = self._increment(list(self._unfitted[cause])).plus(self._increment(keys), weight)
        if increment.cases:
            self._increments[cause] = increment
        else:
            self._increments.pop(cause, None)

    def _increment(self, keys: Sequence[Hashable]) -> Increment:
        replies = unpack_replies(self._pool, [self._entries[key].outcome for key in keys])
        return Increment.of(len(keys), replies.questions, replies.codes, self._pool.prior.T.shape)


def _new_causes(pool: Questions, listed: Hypotheses, sizes: Counter[str]) -> list[str]:
    """The causes that only outcomes name. Where the limits leave too little room, the commonest."""
    most = min(limits.HYPOTHESES, limits.LIKELIHOODS // max(pool.prior.size, 1))
    new = sorted(sizes.keys() - listed.numbers.keys(), key=lambda cause: (-sizes[cause], cause))
    return sorted(new[: max(most - len(listed), 0)])
