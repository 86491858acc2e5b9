"""Why a question is suggested, in plain words: the parts of its score that lift it most, and its gain."""

import contextlib
import math
from collections.abc import Iterator, Mapping

from asknext.arrays import Ints
from asknext.criteria import gains
from asknext.ranking.rank import Ranking
from asknext.state.moment import Moment

_NOTABLE = 0.03  # the least lift worth a sentence, in the chance of "useful" or as a share of the gain
_MOST_LIFTS = 2
_LITTLE_TRIED = 5  # ratings

type _Lift = tuple[float, int, str]  # how much, for which of the suggestions, and the words for it

_GAINS: dict[object, str] = {
    gains.expected_surprise: "Its answer should tell {:.2f} bits",
    gains.yes_surprise: "A yes would tell {:.2f} bits",
    gains.probability_gain: "It should raise the chance of naming the cause by {:.0%}",
    gains.impact: "Its answer should shift the causes' chances by {:.2f}",
    gains.diagnosticity: "Its answer should favour one cause over the other by {:.3g} to 1",
    gains.sharma_mittal: "It should lower the uncertainty about the cause by {:.2f}",
    gains.margin: "Its two likeliest answers are close ({:.2f}, where 1 is a tie)",
    gains.variance: "Its answer is uncertain ({:.2f}, where 1 is a toss-up)",
    gains.curiosity: "The stakes of its answer are uncertain by {:.2f}",
    gains.value_of_information: "Its answer should raise the decision's payoff by {:.3g}",
}
_PARTS = {
    "order": "It tends to help at this point of a session.",
    "unlock": "Its answer may unlock a better question.",
    "novelty": "The pool has yet to learn what its answer means.",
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
    chances = moment.utility.value.take(positions).tolist() if "sn" in ranking.parts else [None] * len(found)
    lifts = [*_parts(moment, ranking, positions, found, costs)]
    if "sn" in ranking.parts:
        lifts += _learned(moment, positions, explores="bonus" in ranking.parts)
    sentences: list[list[str]] = [[] for _ in found]
    for _, at, words in sorted(lifts, reverse=True):
        sentences[at].append(words)
    template = _template(moment)
    return [
        " ".join([*strongest[:_MOST_LIFTS], _numbers(template, gain, cost, chance)])
        for strongest, gain, cost, chance in zip(sentences, found, costs, chances, strict=True)
    ]


def _template(moment: Moment) -> str:
    criterion = moment.rules.criterion
    words = _GAINS.get(getattr(criterion.gain, "func", criterion.gain), "It should gain {:.2f}")
    return f"{words} about the cause" if moment.pool.hypotheses and criterion.in_bits else words


def _numbers(template: str, gain: float, cost: float, chance: float | None) -> str:
    words = _INFINITE if gain == math.inf else template.format(gain)
    if cost != 1:
        words += f" at a cost of {cost:g}"
    return f"{words}." if chance is None else f"{words}, and it is {chance:.0%} likely to help."


def _parts(
    moment: Moment, ranking: Ranking, positions: Ints, found: list[float], costs: list[float]
) -> Iterator[_Lift]:
    """What the policy adds to the questions' scores, as a share of their gain."""
    learned = moment.model.utility
    for name in _PARTS.keys() & ranking.parts.keys():
        for at, part in enumerate(ranking.parts[name].take(positions).tolist()):
            if (lift := part * costs[at] / max(found[at], _NOTABLE)) >= _NOTABLE:
                lookahead = learned.lookahead_values[learned.items.groups[positions[at]]]
                yield lift, at, _AHEAD if name == "order" and lookahead > part / 2 else _PARTS[name]


def _learned(moment: Moment, positions: Ints, explores: bool) -> Iterator[_Lift]:
    """What ratings and the goal add to the questions' utility."""
    for signal, term in moment.utility.terms.items():
        if signal.reason:
            lifts = term.take(positions, mode="clip").tolist()  # a term may have one column for all
            yield from ((lift, at, signal.reason) for at, lift in enumerate(lifts) if lift >= _NOTABLE)
    crowd, statistics = moment.model.utility.crowd, moment.model.utility.statistics
    tries_the_new = explores and float(statistics.raters.weight) >= _LITTLE_TRIED
    counts = statistics.ratings[positions]
    rows = zip(
        crowd.rate.take(positions).tolist(), counts.total.tolist(), counts.weight.tolist(), strict=True
    )
    for at, (rate, useful, rated) in enumerate(rows):
        if useful and (lead := rate - crowd.average_rate) >= _NOTABLE:
            yield lead, at, f"Rated useful: {int(useful):,} of {int(rated):,}."
        if tries_the_new and rated < _LITTLE_TRIED:
            yield _NOTABLE, at, "It has had few ratings, so it gets a try."


def _by_parts(parts: Mapping[str, float]) -> str:
    for name, words in _OTHERWISE.items():
        if name in parts and (name, parts[name]) != ("q-table", 0):  # a blank table leaves it to chance
            with contextlib.suppress(KeyError):  # somebody's own policy may have a part of the same name
                return words.format_map(parts)
    terms = (f"{name.replace('_', ' ')} {value:.2f}" for name, value in parts.items())
    return f"Its policy gives it: {', '.join(terms)}."
