"""Which question of an edited pool is which of the old one. Learning follows the question, not its id."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence

from asknext.errors import InvalidError
from asknext.pools.layout import FormerQuestion, Layout
from asknext.pools.spec import Question
from asknext.pools.wording import folded, same_but_for_typos

_TYPO_SEARCH = 2_500  # pairs of texts compared at most; a larger edit compares each with the one it displaced


def inherited_slots(
    questions: Sequence[Question], made_ids: set[str], old: Sequence[Question], layout: Layout
) -> dict[str, int]:
    """By id, the slots of the questions that the pool has had before. The surest signs are tried first.

    `old` and `layout` are the pool before the edit. `made_ids` are the ids that the author did not give.
    """
    heirs = _Succession(questions, old, layout)
    heirs.follow_was()
    heirs.follow_ids(if_texts=str.__eq__)
    heirs.follow_texts(key=lambda question: (folded(question.text), question.id))
    heirs.follow_texts(key=lambda question: (folded(question.text), question.topic))
    heirs.follow_texts(key=lambda question: folded(question.text))
    heirs.follow_ids(if_texts=same_but_for_typos)
    heirs.follow_typos(set(heirs.waiting) if heirs.ids_have_shifted() else made_ids)
    heirs.revive_by_text(removed_only=True)
    heirs.follow_ids(if_texts=lambda _old, _new: True)
    heirs.revive_by_id()
    heirs.revive_by_text(removed_only=False)
    return heirs.slots


def former_questions(old: Sequence[Question], layout: Layout, slots: dict[str, int]) -> list[FormerQuestion]:
    """What to remember of the questions that are gone or have lost their id. `slots` are the new pool's."""
    live = set(slots.values())
    before = ((str(each.id), layout.slots[str(each.id)], each.text) for each in old)
    leaving = [
        FormerQuestion(name, slot, text)
        for name, slot, text in before
        if name not in slots or slot not in live
    ]
    staying_away = [each for each in layout.former if slots.get(each.id) != each.slot]
    return staying_away + leaving


class _Succession:
    """A matching of new questions to old slots, in which each is used once."""

    def __init__(self, questions: Sequence[Question], old: Sequence[Question], layout: Layout) -> None:
        self.slots: dict[str, int] = {}
        self.waiting = {str(each.id): each for each in questions}
        self._layout = layout
        self._places = {name: place for place, name in enumerate(self.waiting)}
        self._old = {layout.slots[str(each.id)]: each for each in old}  # by slot
        self._old_slots = {str(each.id): slot for slot, each in self._old.items()}
        self._claimed: set[int] = set()

    def follow_was(self) -> None:
        """A `was` acts once, and cannot take the slot of a question that stays under a later id."""
        for name, question in list(self.waiting.items()):
            if question.was is None or question.was == name:
                continue
            if name in self._old_slots and self._old[self._old_slots[name]].was == question.was:
                continue
            if question.was in self._places:
                field = f"questions[{self._places[name]}].was"
                raise InvalidError(f"{question.was!r} is still in the pool.", field)
            slot = self._layout.slots.get(question.was)
            holder = self._old.get(slot) if slot is not None else None
            if slot is not None and (holder is None or holder.id not in self._places):
                self._claim(name, slot)

    def follow_ids(self, if_texts: Callable[[str, str], bool]) -> None:
        """An id that stays in the pool keeps its slot, if its old and new texts pass this test."""
        for name, question in list(self.waiting.items()):
            slot = self._old_slots.get(name)
            if slot is not None and if_texts(self._old[slot].text, question.text):
                self._claim(name, slot)

    def follow_texts(self, key: Callable[[Question], Hashable]) -> None:
        """Questions with equal keys are paired in the author's order."""
        if self.waiting:
            self._pair(
                ((key(each), slot) for slot, each in self._old.items() if slot not in self._claimed), key
            )

    def ids_have_shifted(self) -> bool:
        """Whether an unchanged text has taken another's id, as in a sheet that was renumbered."""
        return any(self._old_slots.get(name, slot) != slot for name, slot in self.slots.items())

    def follow_typos(self, names: set[str]) -> None:
        """Pair these questions with unclaimed ones whose text differs only by typos."""
        gone = {place: slot for place, slot in enumerate(self._old) if slot not in self._claimed}
        come = [name for name in self.waiting if name in names]
        search = len(gone) * len(come) <= _TYPO_SEARCH
        for name in come:
            place, text = self._places[name], self.waiting[name].text
            candidates = [place, *gone] if search else [place]
            for at in candidates:
                if at in gone and same_but_for_typos(self._old[gone[at]].text, text):
                    self._claim(name, gone.pop(at))
                    break

    def revive_by_id(self) -> None:
        """An id that returns gets its slot back, if it has the text that it left with, but for typos."""
        by_id: dict[str, list[FormerQuestion]] = defaultdict(list)
        for each in reversed(self._layout.former):
            by_id[each.id].append(each)
        last_texts = {each.slot: each.text for each in self._layout.former}
        last_texts |= {slot: each.text for slot, each in self._old.items()}
        for name, question in list(self.waiting.items()):
            candidates = [(each.slot, each.text) for each in by_id[name]]
            if (slot := self._layout.slots.get(name)) is not None:
                candidates.append((slot, last_texts.get(slot, question.text)))  # format 1 kept no texts
            for slot, text in candidates:
                if same_but_for_typos(text, question.text) and self._claim(name, slot):
                    break

    def revive_by_text(self, removed_only: bool) -> None:
        """A former question that returns word for word gets its slot back, whatever its id."""
        if self.waiting:
            former = (
                each for each in self._layout.former[::-1] if not (removed_only and each.slot in self._old)
            )
            texts = ((folded(each.text), each.slot) for each in former)
            self._pair(texts, key=lambda question: folded(question.text))

    def _pair(self, offers: Iterable[tuple[Hashable, int]], key: Callable[[Question], Hashable]) -> None:
        """Give each waiting question the first free slot on offer under its key."""
        queues: dict[Hashable, deque[int]] = defaultdict(deque)
        for offered, slot in offers:
            queues[offered].append(slot)
        for name, question in list(self.waiting.items()) if queues else ():
            queue = queues[key(question)]
            while queue and name in self.waiting:
                self._claim(name, queue.popleft())

    def _claim(self, name: str, slot: int) -> bool:
        if slot in self._claimed:
            return False
        self._claimed.add(slot)
        self.slots[name] = slot
        del self.waiting[name]
        return True
