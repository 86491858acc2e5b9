"""Why a question is suggested, in plain words: the parts of its score that lift it most, and its gain."""

import contextlib
import math
from collections.abc import Iterator, Mapping

from asknext.arrays import Ints
from asknext.criteria import gains
from asknext.learning import Signal
from asknext.moment import Moment
from asknext.ranking import Ranking

_NOTABLE = 0.03  # the least lift worth a sentence, in the chance of "useful" or as a share of the gain
_MOST_LIFTS = 2
_LITTLE_TRIED = 5  # ratings

_Lift = tuple[int, float, str]  # which of the suggestions, by how much, and the words for it

_GAINS: dict[object, str] = {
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
    "unlock": "Its answer may unlock a better question.",
    "plan": "It sets up the questions after it.",
}
_AHEAD = "It tends to open up useful questions."  # where that is most of `order`
_INFINITE = "One of its answers is all but impossible, and would be telling"
# Policies that are not led by gain, each known by a part of its score.
_OTHERWISE = {
    "fixed": "It comes next in the pool's order.",
    "q-table": "The textbook Q-table values it at {q-table:.2f} after the last question.",
    "random": "It was drawn at random.",
    "entropy": "Its answer is uncertain by {entropy:.2f} nats; expected utility {expected_utility:.2f}.",
}


def reasons(moment: Moment, ranking: Ranking, positions: Ints) -> list[str]:
    """A few sentences for each of these questions, in a wave of one."""
    if "sn" not in ranking.parts and "gain" not in ranking.parts:
        rows = zip(*(part.take(positions).tolist() for part in ranking.parts.values()), strict=True)
        return [_by_parts(dict(zip(ranking.parts, row, strict=True))) for row in rows]
    found, costs = moment.gain.take(positions).tolist(), moment.pool.cost.take(positions).tolist()
    scales = [max(gain, _NOTABLE) / cost for gain, cost in zip(found, costs, strict=True)]
    lifts: list[list[tuple[float, str]]] = [[] for _ in found]
    for at, lift, words in _lifts(moment, ranking, positions, scales):
        if lift >= _NOTABLE:
            lifts[at].append((lift, words))
    chances = moment.utility.value.take(positions).tolist() if "sn" in ranking.parts else [None] * len(found)
    template, sentences = _template(moment), []
    for gain, cost, chance, notable in zip(found, costs, chances, lifts, strict=True):
        sentence = _INFINITE if gain == math.inf else template.format(gain)
        sentence += "" if cost == 1 else f" at a cost of {cost:g}"
        sentence += "." if chance is None else f", and it is {chance:.0%} likely to help."
        sentences.append(
            " ".join([*(words for _, words in sorted(notable, reverse=True)[:_MOST_LIFTS]), sentence])
        )
    return sentences


def _template(moment: Moment) -> str:
    criterion = moment.rules.criterion
    words = _GAINS.get(getattr(criterion.gain, "func", criterion.gain), "It should gain {:.2f}")
    return f"{words} about the cause" if moment.wave.belief is not None and criterion.in_bits else words


def _lifts(moment: Moment, ranking: Ranking, positions: Ints, scales: list[float]) -> Iterator[_Lift]:
    """All that may have lifted the questions. `scales` turn a part of a score into a share of the gain."""
    for name in _PARTS.keys() & ranking.parts.keys():
        for at, part in enumerate(ranking.parts[name].take(positions).tolist()):
            words = _PARTS[name]
            if (
                name == "order"
                and 2 * moment.learning.prospects[moment.learning.groups[positions[at]]] > part > 0
            ):
                words = _AHEAD
            yield at, part / scales[at], words
    if "sn" in ranking.parts:
        yield from _learned(moment, positions, "bonus" in ranking.parts)


def _learned(moment: Moment, positions: Ints, explores: bool) -> Iterator[_Lift]:
    """What ratings and the goal add to the questions' utility."""
    learning = moment.learning
    for signal, lifts in moment.utility.lifts(positions, learning.groups.take(positions)).items():
        yield from ((at, lift, _SIGNALS[signal]) for at, lift in enumerate(lifts) if lift >= _NOTABLE)
    crowd, in_use = learning.crowd, learning.sums.newcomers.imag >= _LITTLE_TRIED
    rates, ratings = crowd.rate.take(positions).tolist(), learning.sums.counts[:, 0][positions].tolist()
    for at, tally in enumerate(ratings):
        if tally.real and rates[at] - crowd.usual >= _NOTABLE:
            yield at, rates[at] - crowd.usual, f"Rated useful: {int(tally.real):,} of {int(tally.imag):,}."
        if explores and in_use and tally.imag < _LITTLE_TRIED:
            yield at, _NOTABLE, "It has had few ratings, so it gets a try."


def _by_parts(parts: Mapping[str, float]) -> str:
    for name, words in _OTHERWISE.items():
        if name in parts and (
            parts[name] or name != "q-table"
        ):  # a table that says nothing leaves it to chance
            with contextlib.suppress(KeyError):  # somebody's own policy may have a part of the same name
                return words.format_map(parts)
    terms = (f"{name.replace('_', ' ')} {value:.2f}" for name, value in parts.items())
    return f"Its policy gives it: {', '.join(terms)}."
