"""What a comparison found. `asknext simulate --json` prints these as they are."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from asknext.state.pool import Pool
from asknext_lab.results.estimates import Estimate
from asknext_lab.results.tally import FIGURES, Means, Section, Tally

_MOST_ASKED = 20
_FINISHING = ("turns_to_finish", "finished")
_MAIN_FIGURES = ("accuracy", "insight", "useful_rate", "questions")


class Calibration(Struct, frozen=True):
    """The forecasts that fell in one tenth of the scale, and how often they came true."""

    forecast: float
    observed: Estimate
    count: int


class Asked(Struct, frozen=True):
    """One question's part, over all runs."""

    question: str
    text: str
    asked: float  # the share of sessions that had it
    first: float  # and that began with it
    useful_rate: float


class Standing(Struct, frozen=True):
    """How one contender did."""

    figures: dict[str, Estimate]  # a session's, on average
    runs: dict[str, list[float]]  # the same, run by run
    curves: dict[str, list[Estimate]]  # the same, along `Comparison.sessions`
    by_question: dict[str, list[Estimate]]  # after 1, 2, … questions
    calibration: dict[str, list[Calibration]]  # of the learned utility, and of the leading hypothesis
    most_asked: list[Asked]

    @classmethod
    def of(cls, pool: Pool, tallies: Sequence[Tally]) -> Standing:
        """From a tally for each run."""

        def section(wanted: Section) -> dict[str, list[Means]]:
            return {
                key[1]: [each.means[key] for each in tallies] for key in tallies[0].means if key[0] == wanted
            }

        runs = {name: [each.overall for each in means] for name, means in section("figures").items()}
        observed = section("observed")
        return cls(
            {name: Estimate.of(values) for name, values in runs.items()},
            runs,
            {name: _by_bin(means) for name, means in section("figures").items()},
            {name: _by_bin(means) for name, means in section("by_question").items()},
            {name: _calibration(means, observed[name]) for name, means in section("forecast").items()},
            _most_asked(pool, section("questions"), sum(each.sessions for each in tallies)),
        )


class Comparison(Struct, frozen=True):
    """Contenders that met the same users."""

    title: str
    users: int
    turns: int
    runs: int
    seed: int
    measures: list[str]  # the main figures, of which the first decides
    leader: str
    sessions: list[int]  # how many had been played at the end of each point of a curve
    standings: dict[str, Standing]
    differences: dict[str, dict[str, Estimate]]  # the leader less each other contender, paired run by run
    notes: list[str]  # what to know in reading the figures

    @property
    def method(self) -> str:
        """The experiment's size, in words."""
        size = f"Users: {self.users:,}. Turns: up to {self.turns}. Runs: {self.runs}. Seed: {self.seed}."
        return f"{size} ± is a 95% interval." if self.runs > 1 else size

    @property
    def verdicts(self) -> list[str]:
        """The paired differences in the deciding figure, in words."""
        measure, sentences = self.measures[0], []
        for other, figures in self.differences.items():
            gap, sign = figures[measure], 1 if FIGURES[measure].more_is_better else -1
            lead = Estimate(abs(gap.mean), *sorted((sign * gap.low, sign * gap.high)))
            verb = "beats" if lead.low > 0 else "may lead"
            verdict = f"{verb} {other} by {lead}" if lead.mean else f"is level with {other}"
            sentences.append(f"{FIGURES[measure].label}: {self.leader} {verdict}.")
        return sentences


def main_figures(standings: dict[str, Standing]) -> list[str]:
    """The figures that say most. Where no session finished, the turns to finish say nothing."""
    figures = [each.figures for each in standings.values()]
    finished = any(each["finished"].mean for each in figures if "finished" in each)
    return [*(_FINISHING if finished else ()), *(name for name in _MAIN_FIGURES if name in figures[0])][:4]


def leader_of(standings: dict[str, Standing], measure: str) -> str:
    """The contender with the best mean. Of equals, the first."""
    sign = 1 if FIGURES[measure].more_is_better else -1
    return max(
        standings, key=lambda name: np.nan_to_num(sign * standings[name].figures[measure].mean, nan=-np.inf)
    )


def difference(one: Standing, other: Standing) -> dict[str, Estimate]:
    """Each figure of one less the other's. Pairing the runs takes out the luck that they share."""
    return {name: Estimate.of(np.subtract(runs, other.runs[name])) for name, runs in one.runs.items()}


def _by_bin(runs: list[Means]) -> list[Estimate]:
    return [Estimate.of(values) for values in np.transpose([each.by_bin for each in runs]).tolist()]


def _pooled(runs: list[Means]) -> Means:
    pooled = Means(0)
    pooled.sums, pooled.counts = np.sum([[each.sums, each.counts] for each in runs], axis=0)
    return pooled


def _calibration(forecasts: list[Means], observed: list[Means]) -> list[Calibration]:
    pooled = _pooled(forecasts)
    bins = zip(pooled.by_bin.tolist(), _by_bin(observed), pooled.counts.tolist(), strict=True)
    return [Calibration(round(forecast, 6), seen, int(count)) for forecast, seen, count in bins if count]


def _most_asked(pool: Pool, questions: dict[str, list[Means]], sessions: int) -> list[Asked]:
    useful, first = _pooled(questions["useful"]), _pooled(questions["first"])
    shares = np.column_stack([useful.counts / sessions, first.counts / sessions, useful.by_bin]).round(6)
    order = np.argsort(-useful.counts, kind="stable")[:_MOST_ASKED]
    return [
        Asked(pool.ids[at], pool.questions[at].text, *shares[at].tolist())
        for at in order
        if useful.counts[at]
    ]
