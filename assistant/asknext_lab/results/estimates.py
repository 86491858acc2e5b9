"""Means across independent runs, with Student's 95% intervals."""

import math
from collections.abc import Iterable
from statistics import fmean, stdev

from msgspec import Struct

_FEW_DEGREES = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447)  # the 97.5th percentile of t, from one degree up
_DIGITS = 6


class Estimate(Struct, frozen=True):
    """A mean and its interval. What the runs cannot tell is NaN, which is null in JSON."""

    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, runs: Iterable[float]) -> Estimate:
        """From one value a run. A run that has none gives NaN, and is left out."""
        values = [float(each) for each in runs if not math.isnan(each)]
        mean = fmean(values) if values else math.nan
        margin = _t(len(values) - 1) * stdev(values) / math.sqrt(len(values)) if len(values) > 1 else math.nan
        return cls(*(round(each, _DIGITS) for each in (mean, mean - margin, mean + margin)))

    def __str__(self) -> str:
        if math.isnan(self.mean):
            return "-"
        return (
            f"{self.mean:.3f}" if math.isnan(self.high) else f"{self.mean:.3f} ± {self.high - self.mean:.3f}"
        )


def _t(degrees: int) -> float:
    """Past the table, this series is within 0.1% of the percentile."""
    if degrees <= len(_FEW_DEGREES):
        return _FEW_DEGREES[degrees - 1]
    return 1.95996 + 2.3723 / degrees + 2.8225 / degrees**2 + 2.56 / degrees**3
