"""Numbering a pool's topics, and grouping the questions that have none."""

from collections import defaultdict

from asknext import hyperparameters as hp
from asknext.pools.layout import Group
from asknext.pools.spec import Question

type BySlot = dict[int, Question]


def follow_groups(
    before: list[Group | None], old: BySlot, new: BySlot, made: dict[int, int]
) -> list[Group | None]:
    """The groups after an edit. A renamed topic keeps its number, and a new one takes the next."""
    renamed = _renamed_topics(old, new)
    taken_over = set(renamed.values())
    groups = [renamed.get(name, None if name in taken_over else name) for name in before]
    numbered = set(groups)
    return groups + [name for name in groups_in_use(new, made) if name not in numbered]


def groups_in_use(questions: BySlot, made: dict[int, int]) -> list[Group]:
    """In the author's order."""
    return list(dict.fromkeys(each.topic or made[slot] for slot, each in questions.items()))


def made_groups(questions: BySlot, before: dict[int, int]) -> dict[int, int]:
    """A group for each question without a topic. A newcomer to a large pool joins the question above it."""
    loose = [slot for slot, each in questions.items() if not each.topic]
    made = dict(before)
    first_cut = not made.keys() & set(loose)
    group = 0
    for place, slot in enumerate(loose):
        if len(loose) <= hp.FEW_QUESTIONS:
            group = min(set(range(hp.FEW_QUESTIONS)) - {made.get(other) for other in loose}, default=0)
        elif first_cut:
            group = place * hp.MADE_GROUPS // len(loose)
        group = made.setdefault(slot, group)
    return made


def _renamed_topics(old: BySlot, new: BySlot) -> dict[Group | None, Group | None]:
    """New names by old, where exactly the same questions have gone from one name to another."""
    successors: dict[str | None, set[str | None]] = defaultdict(set)
    predecessors: dict[str | None, set[str | None]] = defaultdict(set)
    for slot in old.keys() & new.keys():
        successors[old[slot].topic].add(new[slot].topic)
        predecessors[new[slot].topic].add(old[slot].topic)
    moves = {
        was: now
        for was, (now, *others) in successors.items()
        if was and now and was != now and not others and predecessors[now] == {was}
    }
    still_used = {each.topic for each in new.values()} - set(moves.values())
    already_used = {each.topic for each in old.values()} - moves.keys()
    return {was: now for was, now in moves.items() if was not in still_used and now not in already_used}
