"""Why a question is suggested, in plain words: what it should gain, and the parts of its score that lift it most."""

import contextlib
import math
from collections.abc import Mapping

import numpy as np

from asknext.arrays import Ints
from asknext.criteria import gains
from asknext.learning import Signal
from asknext.moment import Moment
from asknext.ranking import Ranking

_NOTABLE = 0.03  # the least lift worth a sentence, in the chance of "useful" or as a share of the gain
_MOST_LIFTS = 2
_LITTLE_TRIED = 5  # ratings

_GAINS = {
    gains.expected_surprise: "Its answer should tell {:.2f} bits",
    gains.yes_surprise: "A yes would tell {:.2f} bits",
    gains.probability_gain: "It should raise the chance of naming the cause by {:.0%}",
    gains.impact: "Its answer should shift the causes' chances by {:.2f}",
    gains.diagnosticity: "Its answer should favour one cause over the other by {:.3g} to 1",
    gains.sharma_mittal: "It should lower the uncertainty about the cause by {:.2f}",
    gains.margin: "Its two likeliest answers are {:.0%} level",
    gains.variance: "Its answer is {:.0%} uncertain",
    gains.curiosity: "The stakes of its answer are uncertain by {:.2f}",
    gains.value_of_information: "Its answer should raise the decision's payoff by {:.3g}",
}
_SIGNALS = {
    Signal.TOPIC: "You have found questions like it useful.",
    Signal.OWN: "It has helped you before.",
    Signal.PEERS: "It helped people who rate as you do.",
    Signal.GOALS: "It has helped with similar goals.",
    Signal.MATCH: "It matches your goal.",
}
_PARTS = {
    "order": "It tends to help at this point of a session.",
    "ahead": "It tends to open up useful questions.",
    "unlock": "Its answer may unlock a better question.",
    "plan": "It sets up the questions after it.",
}
# Policies that are not led by gain, each known by a part of its score.
_OTHERWISE = {
    "fixed": "It comes next in the pool's order.",
    "q-table": "The textbook Q-table values it at {q-table:.2f} after the last question.",
    "random": "It was drawn at random.",
    "entropy": "Its answer is uncertain by {entropy:.2f} nats, and its expected utility is {expected_utility:.2f}.",
}


def reasons(moment: Moment, ranking: Ranking, positions: Ints) -> list[str]:
    """A few sentences for each of these questions, in a wave of one."""
    parts = {name: part.take(positions).tolist() for name, part in ranking.parts.items()}
    if "sn" not in parts and "gain" not in parts:
        return [_by_parts(dict(zip(parts, row, strict=True))) for row in zip(*parts.values(), strict=True)]
    found, costs = moment.gain.take(positions).tolist(), moment.pool.cost.take(positions).tolist()
    openings = [_gain(moment, gain, cost) for gain, cost in zip(found, costs, strict=True)]
    scales = [max(gain, _NOTABLE) / cost for gain, cost in zip(found, costs, strict=True)]
    lifts = [
        [(parts[name][at] / scale, words) for name, words in _PARTS.items() if name in parts]
        for at, scale in enumerate(scales)
    ]
    if "sn" in parts:
        chances = moment.utility.value.take(positions).tolist()
        openings = [
            f"{each}, and it is {chance:.0%} likely to help"
            for each, chance in zip(openings, chances, strict=True)
        ]
        for own, learned in zip(lifts, _learned(moment, positions, "bonus" in parts), strict=True):
            own += learned
    return [
        " ".join([*_strongest(each), f"{opening}."]) for each, opening in zip(lifts, openings, strict=True)
    ]


def _gain(moment: Moment, gain: float, cost: float) -> str:
    criterion = moment.rules.criterion.gain
    if gain == math.inf:
        words = "One of its answers would be a complete surprise, or settle the matter"
    else:
        words = _GAINS.get(getattr(criterion, "func", criterion), "It should gain {:.2f}").format(gain)
        words += (
            " about the cause" if moment.wave.belief is not None and moment.rules.criterion.in_bits else ""
        )
    return words if cost == 1 else f"{words} at a cost of {cost:g}"


def _learned(moment: Moment, positions: Ints, explores: bool) -> list[list[tuple[float, str]]]:
    """For each question, what ratings and the goal add to its utility, and the words for that."""
    learning = moment.learning
    trust, usual = learning.trust, learning.crowd.usual
    signals = moment.utility.signals(np.zeros(len(positions), np.int64), positions).T.tolist()
    rates, ratings = learning.crowd.rate.take(positions).tolist(), learning.sums.counts[positions, 0].tolist()
    learned = []
    for said, rate, tally in zip(signals, rates, ratings, strict=True):
        lifts = [
            (said[signal] * trust[signal], words) for signal, words in _SIGNALS.items() if said[signal] > 0
        ]
        if tally.real:
            lifts.append((rate - usual, f"Rated useful {tally.real:,.0f} of {tally.imag:,.0f} times."))
        if explores and tally.imag < _LITTLE_TRIED <= learning.sums.newcomers.imag:
            lifts.append((_NOTABLE, "It has had few ratings, so it gets a try."))
        learned.append(lifts)
    return learned


def _strongest(lifts: list[tuple[float, str]]) -> list[str]:
    return [words for lift, words in sorted(lifts, reverse=True)[:_MOST_LIFTS] if lift >= _NOTABLE]


def _by_parts(parts: Mapping[str, float]) -> str:
    for name, words in _OTHERWISE.items():
        if name in parts and (
            parts[name] or name != "q-table"
        ):  # a table that says nothing leaves it to chance
            with contextlib.suppress(KeyError):  # somebody's own policy may have a part of the same name
                return words.format_map(parts)
    terms = (f"{name.replace('_', ' ')} {value:.2f}" for name, value in parts.items())
    return f"Its policy gives it: {', '.join(terms)}."
