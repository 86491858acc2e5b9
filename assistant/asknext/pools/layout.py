"""Where a pool's learning lies: the numbers that stand for its questions, answers and topics."""

from msgspec import Struct

from asknext.pools.causes import CauseChange

ANSWER_SLOTS = 126  # that a question's row of keys has room for

type Group = str | int  # a topic, or the number of a group made for questions without one
type Label = str | None  # a listed answer, or None for the note that answers an open question


class FormerQuestion(Struct, array_like=True, frozen=True):
    """A question as it was when it left the pool or lost its id, by which it is known if it returns."""

    id: str
    slot: int
    text: str


class Layout(Struct, frozen=True):
    """Where a pool's learning lies. Numbers given out here are never given out again.

    A question learns in its *slot*. Slots count up from 0, and down from -1 for a user's private questions.
    """

    slots: dict[str, int] = {}  # by question id: former ids and removed questions too
    allocated: int = 0  # slots given out so far
    groups: list[Group | None] = []  # in the order of their numbers; None for one that is gone for good
    made_groups: dict[int, int] = {}  # by slot, for questions without a topic
    answers: dict[int, list[Label]] = {}  # by slot: every answer that it has had, unless just yes and no
    cause_changes: list[CauseChange] = []  # oldest first
    former: list[FormerQuestion] = []  # oldest first
    first_slots: dict[str, int | None] = {}  # by id, where that is not its slot now
    purged: bool = False  # whether any ids have been forgotten

    def known_slots(self) -> set[int]:
        """The slots of the pool's questions, and of the removed ones that have not been purged."""
        return {*self.slots.values(), *(each.slot for each in self.former)}

    def first_slot(self, question_id: str) -> int | None:
        """The slot that an id had before it was first reused, which is what format 1's outcomes mean by it.

        An id that came after a purge has none, since it may have been a purged question's.
        """
        return self.first_slots.get(question_id, self.slots.get(question_id))
