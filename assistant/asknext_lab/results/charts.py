"""A comparison's plots, laid out for SVG."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from asknext_lab.results.comparison import Comparison
from asknext_lab.results.estimates import Estimate
from asknext_lab.results.tally import FIGURES

Points = Sequence[tuple[float, Estimate]]

_CALIBRATION = {"utility": "Calibration of utility", "belief": "Calibration of the leading cause"}
_FEWEST_FORECASTS = 20  # a bin with fewer is noise, and is not drawn


class Axis(NamedTuple):
    """Round numbers that cover some values."""

    label: str
    ticks: list[float]

    @classmethod
    def over(cls, label: str, values: Sequence[float], least_step: float = 1e-3) -> Axis:
        low, high = min(values, default=0), max(values, default=1)
        rough = max((high - low) / 5, least_step)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
        first = math.floor(low / step)
        return cls(label, [each * step for each in range(first, max(math.ceil(high / step), first + 1) + 1)])

    def share(self, value: float) -> float:
        """How far along the axis a value lies."""
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


class Mark(NamedTuple):
    """A point and its interval, as shares of the axes."""

    x: float
    y: float
    low: float
    high: float


@dataclass(frozen=True)
class Chart:
    """A line for each contender, in a band."""

    title: str
    x: Axis
    y: Axis
    lines: dict[str, list[Mark]]
    diagonal: bool

    @classmethod
    def of(cls, title: str, x: str, y: str, lines: Mapping[str, Points], diagonal: bool = False) -> Chart:
        """With `diagonal`, both axes run from 0 to 1."""
        drawn = {
            name: [(at, *_band(e)) for at, e in line if not math.isnan(e.mean)]
            for name, line in lines.items()
        }
        points = [point for line in drawn.values() for point in line]
        across = (
            Axis.over(x, [0, 1]) if diagonal else Axis.over(x, [point[0] for point in points], least_step=1)
        )
        up = Axis.over(y, [0, 1] if diagonal else [value for point in points for value in point[1:]])
        marks = {
            name: [
                Mark(across.share(at), *(min(max(up.share(each), 0), 1) for each in band))
                for at, *band in line
            ]
            for name, line in drawn.items()
        }
        return cls(title, across, up, marks, diagonal)


def learning_curve(comparison: Comparison, figure: str) -> Chart:
    """A figure against the sessions played so far."""
    lines = {
        name: list(zip(comparison.sessions, each.curves[figure], strict=True))
        for name, each in comparison.standings.items()
    }
    label = FIGURES[figure].label
    return Chart.of(f"{label} as sessions go by", "Sessions played", label, lines)


def charts(comparison: Comparison) -> Iterator[Chart]:
    """Learning curves, then figures by question, then calibration."""
    standings, leader = comparison.standings, comparison.standings[comparison.leader]
    for figure in dict.fromkeys([comparison.measures[0], "useful_rate"]):
        yield learning_curve(comparison, figure)
    for figure in leader.by_question if comparison.turns > 1 else ():
        lines = {name: list(enumerate(each.by_question[figure], 1)) for name, each in standings.items()}
        yield Chart.of(
            f"{FIGURES[figure].label} by question", "Questions asked", FIGURES[figure].label, lines
        )
    for kind in leader.calibration:
        bins = {
            name: [
                (part.forecast, part.observed)
                for part in each.calibration[kind]
                if part.count >= _FEWEST_FORECASTS
            ]
            for name, each in standings.items()
        }
        yield Chart.of(_CALIBRATION[kind], "Forecast", "Came true", bins, diagonal=True)


def _band(estimate: Estimate) -> tuple[float, float, float]:
    """The mean and its interval, which a single run does not have."""
    return (estimate.mean,) * 3 if math.isnan(estimate.low) else (estimate.mean, estimate.low, estimate.high)
