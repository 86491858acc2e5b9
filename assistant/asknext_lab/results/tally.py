"""A run's measurements, added up wave by wave so that memory does not grow with the users."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from asknext.arrays import NO_RATING, Array, Ints, Mask
from asknext.ranking.stopping import Stop
from asknext.state.pool import Pool
from asknext_lab.results.transcript import Transcript
from asknext_lab.users.visitors import Visitors

Section = Literal["figures", "by_question", "forecast", "observed", "questions"]

_CALIBRATION_BINS = 10


class Figure(NamedTuple):
    """How to speak of a measurement."""

    label: str
    more_is_better: bool = True


FIGURES = {
    "insight": Figure("Insight"),
    "useful_rate": Figure("Useful rate"),
    "bits": Figure("Surprise"),
    "questions": Figure("Questions", more_is_better=False),
    "cost": Figure("Cost", more_is_better=False),
    "moves": Figure("Changes of topic", more_is_better=False),
    "foraging_loss": Figure("Foraging loss", more_is_better=False),
    "ratings": Figure("Ratings given"),
    "finished": Figure("Finished"),
    "turns_to_finish": Figure("Turns to finish", more_is_better=False),
    "accuracy": Figure("Accuracy"),
    "confident_accuracy": Figure("Right when confident"),
    "entropy": Figure("Entropy left", more_is_better=False),
    "payoff": Figure("Payoff less cost"),
}


class Means:
    """Means in bins, as sums and counts. An empty bin's mean is NaN."""

    def __init__(self, bins: int) -> None:
        self.sums, self.counts = np.zeros(bins), np.zeros(bins)

    def add(self, bins: Ints, values: Array | Ints | Mask, counts: Ints | Mask | None = None) -> None:
        self.sums += np.bincount(bins, values, len(self.sums))
        self.counts += np.bincount(bins, counts, len(self.sums))

    @property
    def by_bin(self) -> Array:
        return np.asarray(self.sums / np.where(self.counts, self.counts, np.nan))

    @property
    def overall(self) -> float:
        return float(self.sums.sum() / (self.counts.sum() or np.nan))


class Tally:
    """What one contender did in one run. Each figure is kept in `points` bins, by when the session came."""

    def __init__(self, pool: Pool, sessions: int, points: int, has_threshold: bool) -> None:
        self.sessions, self.points = sessions, min(points, sessions)
        self.can_finish = has_threshold or bool(pool.hypotheses)
        self.cost, self.payoffs = pool.cost, pool.hypotheses.payoffs if pool.hypotheses else None
        self.topics, self.move_cost = pool.topics, pool.settings.move_cost
        self.means: dict[tuple[Section, str], Means] = {}

    @property
    def figures(self) -> list[str]:
        """The figures that this pool's sessions have."""
        nobody = np.arange(0)
        return [name for name, *_ in self._figures(Transcript(Visitors.of(0, nobody, nobody, 0), nobody, 1))]

    def add(self, told: Transcript) -> None:
        """Count a wave in."""
        when = told.who.sessions * self.points // self.sessions
        for name, values, counts in self._figures(told):
            self._means("figures", name, self.points).add(when, values, counts)
        self._by_question("insight", told.insight.cumsum(axis=0), told)
        asked = told.asked
        self._calibrate("utility", told.utility[asked], told.useful[asked])
        self._means("questions", "useful", len(self.cost)).add(told.questions[asked], told.useful[asked])
        self._means("questions", "first", len(self.cost)).add(
            told.questions[0, asked[0]], told.useful[0, asked[0]]
        )
        if self.payoffs is not None:
            self._by_question("accuracy", told.right[1:], told)
            self._by_question("entropy", told.entropy[1:], told)
            self._calibrate("belief", told.confidence[1:][asked], told.right[1:][asked])

    def _figures(self, told: Transcript) -> Iterator[tuple[str, Array | Ints | Mask, Ints | Mask | None]]:
        """Each figure's name, what each session adds to it, and how much that counts if not once."""
        questions, cost = told.asked.sum(axis=0), (self.cost[told.questions] * told.asked).sum(axis=0)
        yield "insight", told.insight.sum(axis=0), None
        yield "useful_rate", told.useful.sum(axis=0), questions
        yield "bits", told.surprise.sum(axis=0), None
        yield "questions", questions, None
        yield "cost", cost, None
        yield "ratings", (told.ratings != NO_RATING).sum(axis=0), None
        if self.move_cost:
            moves = ((np.diff(self.topics[told.questions], axis=0) != 0) & told.asked[1:]).sum(axis=0)
            yield "moves", moves, None
            yield "foraging_loss", told.entropy[1:].sum(axis=0) + self.move_cost * moves, None
        if self.can_finish:
            finished = told.stop >= Stop.CONFIDENT
            yield "finished", finished, None
            yield "turns_to_finish", np.where(finished, told.stopped_after, len(told.questions)), None
        if self.payoffs is not None:
            confident = told.stop == Stop.CONFIDENT
            yield "accuracy", told.right[-1], None
            yield (
                "confident_accuracy",
                told.right[told.stopped_after, np.arange(len(cost))] & confident,
                confident,
            )
            yield "entropy", told.entropy[-1], None
            if len(self.payoffs):
                yield "payoff", self.payoffs[told.decision, told.causes] * (told.causes >= 0) - cost, None

    def _by_question(self, name: str, values: Array | Mask, told: Transcript) -> None:
        turns = len(values)
        self._means("by_question", name, turns).add(
            np.arange(turns), values.sum(axis=1), np.full(turns, len(told.who))
        )

    def _calibrate(self, name: str, forecast: Array, observed: Mask) -> None:
        bins = np.clip((forecast * _CALIBRATION_BINS).astype(np.int64), 0, _CALIBRATION_BINS - 1)
        self._means("forecast", name, _CALIBRATION_BINS).add(bins, forecast)
        self._means("observed", name, _CALIBRATION_BINS).add(bins, observed)

    def _means(self, section: Section, name: str, bins: int) -> Means:
        if (section, name) not in self.means:
            self.means[section, name] = Means(bins)
        return self.means[section, name]
