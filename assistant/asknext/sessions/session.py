"""A session and its turns, as they are kept."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from asknext import limits
from asknext.pools.spec import Answer, Id, Positive, Strict, Text

Note = Annotated[str, Meta(max_length=limits.NOTE_CHARACTERS)]
Seed = Annotated[int, Meta(ge=0, le=2**63 - 1)]


class Start(Strict, frozen=True):
    """What may be chosen when a session starts. What is left out comes from the pool's settings."""

    goal: Text | None = None
    answers: Annotated[dict[str, Answer], Meta(max_length=limits.TURNS)] = {}  # already known, by question
    threshold: Positive | None = None
    criterion: Id | None = None
    policy: Id | None = None
    explore: bool = True
    seed: Seed | None = None


class Amendment(Strict, frozen=True):
    """What may change while a session runs. What is left out stays."""

    goal: Text | UnsetType | None = UNSET
    threshold: Positive | UnsetType | None = UNSET
    ruled_out: Annotated[tuple[Id, ...], Meta(max_length=limits.HYPOTHESES)] | UnsetType = UNSET


class Reply(Strict, frozen=True):
    """What a person says in a turn. With nothing at all, the question is skipped."""

    answer: Answer | None = None
    useful: bool | None = None
    note: Note | None = None


class Turn(Struct, array_like=True, frozen=True):
    """A question, the reply to it, and how things stood when it was asked."""

    question: str  # its id at the time
    slot: int  # which finds it again after an edit
    answer: str | None
    useful: bool | None
    note: str | None
    previous: int | None  # the slot of the question before
    surprise: float
    expected: float
    undo_record: bytes  # what it taught, so that a correction can take that back
    repeats: int | None = None  # if sent with a user's token: their earlier turns on this question

    @property
    def insight(self) -> float:
        """Bit·utils: the surprise, if it was rated useful."""
        return self.surprise if self.useful else 0.0


class Fact(Struct, array_like=True, frozen=True):
    """An answer that was known at the start. It moves the belief, but earns and teaches nothing."""

    question: str
    slot: int
    answer: str


class Session(Struct, array_like=True, frozen=True):
    """One episode of the game. It is stored by position: add new fields at the end, with a default."""

    id: str
    user: str
    pool: str
    seed: int
    goal: str | None = None
    threshold: float | None = None
    criterion: str | None = None
    policy: str | None = None
    explore: bool = True
    facts: tuple[Fact, ...] = ()
    turns: tuple[Turn, ...] = ()
    ruled_out: tuple[str, ...] = ()  # hypotheses
    outcome: str | None = None  # the hypothesis that it turned out to be
    generation: int = 0  # of the pool when the outcome was given: see `pools.causes`

    @property
    def insight(self) -> float:
        """Bit·utils gained so far."""
        return sum((turn.insight for turn in self.turns), 0.0)

    def has_fact(self, slot: int) -> bool:
        """Whether this question's answer was known at the start."""
        return any(fact.slot == slot for fact in self.facts)
