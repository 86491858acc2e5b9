"""Criteria: what a question is expected to gain. One is chosen by name, with any parameters after a colon."""

import math
from dataclasses import replace
from functools import lru_cache, partial

from asknext.criteria import gains
from asknext.diagnosis import Hypotheses
from asknext.errors import InvalidError
from asknext.state.moment import Criterion

__all__ = ["CRITERIA", "Criterion", "criterion_named"]

CRITERIA = {
    "expected-surprise": Criterion(gains.expected_surprise, in_bits=True),
    "yes-surprise": Criterion(gains.yes_surprise, in_bits=True),
    "probability-gain": Criterion(gains.probability_gain, "hypotheses"),
    "impact": Criterion(gains.impact, "hypotheses"),
    "diagnosticity": Criterion(gains.diagnosticity, "two hypotheses"),
    "sharma-mittal": Criterion(
        gains.sharma_mittal, "hypotheses", parameters={"order": math.inf, "degree": 1e6}
    ),
    "margin": Criterion(gains.margin),
    "variance": Criterion(gains.variance),
    "curiosity": Criterion(gains.curiosity),
    "value-of-information": Criterion(gains.value_of_information, "decisions", subtracts_cost=True),
}


def criterion_named(name: str, hypotheses: Hypotheses) -> Criterion:
    """Look a criterion up. Raises InvalidError if there is none, or if it cannot work on this pool."""
    criterion = _parse(name)
    if criterion.needs == "hypotheses" and not hypotheses:
        raise _refusal(f"{name} measures a change of belief in hypotheses, and this pool has none.")
    if criterion.needs == "two hypotheses" and len(hypotheses) != 2:
        raise _refusal(f"{name} compares exactly two hypotheses, and this pool has {len(hypotheses)}.")
    if criterion.needs == "decisions" and not hypotheses.decisions:
        raise _refusal(f"{name} needs decisions with payoffs, and this pool has none.")
    return criterion


@lru_cache(maxsize=256)
def _parse(text: str) -> Criterion:
    name, _, settings = text.partition(":")
    if name not in CRITERIA:
        raise _refusal(f"there is no criterion {name!r}: use one of {', '.join(CRITERIA)}.")
    criterion = CRITERIA[name]
    if not settings:
        return criterion
    values = dict(_parameter(name, setting) for setting in settings.split(","))
    return replace(criterion, gain=partial(criterion.gain, **values))


def _parameter(name: str, setting: str) -> tuple[str, float]:
    largest = CRITERIA[name].parameters
    key, _, text = map(str.strip, setting.partition("="))
    if key not in largest:
        raise _refusal(f"{name} has no parameter {key!r}: it takes {' and '.join(largest) or 'none'}.")
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value <= largest[key]:
        raise _refusal(f"{key} is {text!r}, but must be a number from 0 to {largest[key]:,.0f}.")
    return key, value


def _refusal(message: str) -> InvalidError:
    return InvalidError(message, "criterion")
