"""Following a question's answers through edits. An answer's slot is its place among all that it has had."""

from collections.abc import Sequence

from asknext import limits
from asknext.pools.layout import ANSWER_SLOTS, Label
from asknext.pools.wording import folded, same_but_for_typos


def follow_answers(ever: Sequence[Label], before: Sequence[str], answers: Sequence[str]) -> list[Label]:
    """Every answer that a question has had, once it lists `answers` and no longer `before`.

    >>> follow_answers(["red", "gren", "blue"], before=["red", "gren"], answers=["green", "pink"])
    ['red', 'green', 'blue', 'pink']
    """
    followed = list(ever)
    labels: Sequence[Label] = answers or (None,)
    for answer in labels:
        if answer in followed:
            continue
        dropped = [each for each in followed if each is not None and each not in answers]
        mended = _misspelling(answer, dropped, before) if answer is not None else None
        if mended is None:
            followed.append(answer)
        else:
            followed[followed.index(mended)] = answer
    return followed


def slots_of(ever: Sequence[Label], answers: Sequence[str]) -> list[int]:
    """The slot of each answer, or of an open question's note."""
    if not answers:
        return [ever.index(None) if None in ever else 0]
    places = map(ever.index, answers)
    # Only format 1 let a question outgrow its row, and it wrapped the places round.
    return [place if place < ANSWER_SLOTS else place % limits.ANSWERS for place in places]


def _misspelling(answer: str, dropped: Sequence[str], before: Sequence[str]) -> str | None:
    """The dropped answer that this one mends: one in another case, or a typo that this edit takes out."""
    in_another_case = (each for each in dropped if folded(each) == folded(answer))
    mistyped = (each for each in dropped if each in before and same_but_for_typos(each, answer))
    return next(in_another_case, None) or next(mistyped, None)
