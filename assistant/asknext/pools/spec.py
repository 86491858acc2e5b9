"""A pool as its author writes it. The same shape serves as JSON and YAML."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from asknext import limits

Id = Annotated[str, Meta(min_length=1, max_length=limits.ID_CHARACTERS)]
Text = Annotated[str, Meta(max_length=limits.TEXT_CHARACTERS)]
Probability = Annotated[float, Meta(ge=0, le=1)]
Positive = Annotated[float, Meta(ge=1e-6, le=1e9)]
Answer = Id | bool  # true and false mean yes and no

YES_NO = ("yes", "no")
UNKNOWN_ANSWER = "unknown"


class Strict(Struct, forbid_unknown_fields=True, omit_defaults=True, repr_omit_defaults=True, frozen=True):
    """Refuses fields that it does not know, and leaves defaults out when written."""


class Question(Strict, frozen=True):
    """One question of a pool. Only its text is required."""

    text: Annotated[str, Meta(min_length=1, max_length=limits.TEXT_CHARACTERS)]
    id: Id | None = None  # made from the text when absent
    topic: Id | None = None
    help: Text | None = None
    cost: Positive = 1.0  # the effort of answering
    p_yes: Probability = 0.5
    answers: Annotated[tuple[Answer, ...], Meta(max_length=limits.ANSWERS)] | Literal["open"] = YES_NO
    requires: dict[str, Answer | list[Answer]] = {}  # offered only after these answers; a list means any of
    likelihood: dict[str, Probability | list[Probability]] = {}  # P(yes), or P(each answer), by hypothesis
    blank: Answer | None = None  # the answer of the pool's `cases` that leave this question out
    was: Id | None = None  # the id under which this question did its learning so far


class Hypothesis(Strict, frozen=True):
    """A possible cause. Priors are weights: they need not sum to 1."""

    id: Id
    text: Text | None = None
    prior: Annotated[float, Meta(ge=0, le=1e12)] | None = None
    was: Id | None = None  # the id under which outcomes have named it so far


class Decision(Strict, frozen=True):
    """Something to do, and what it pays under each hypothesis. One left out pays 0."""

    id: Id
    payoffs: dict[str, Annotated[float, Meta(ge=-1e12, le=1e12)]]
    text: Text | None = None


class Case(Strict, frozen=True):
    """A past case: what it turned out to be, and how its questions were answered."""

    hypothesis: Id
    answers: dict[str, Answer] = {}


class Settings(Strict, frozen=True):
    """How a pool's sessions run, unless a session says otherwise."""

    criterion: Id = "expected-surprise"
    policy: Id = "sn-q"
    threshold: Positive | None = None  # bit·utils of insight at which a session is done
    confidence: Annotated[float, Meta(gt=0, le=1)] = 0.9  # the probability at which a cause counts as found
    insight: Literal["any-answer", "yes-only"] = "any-answer"
    learn_answers: bool = True  # whether real answers refine p_yes
    move_cost: Annotated[float, Meta(ge=0, le=1e9)] = 0.0  # what infomax pays for a change of topic
    memory: Annotated[float, Meta(gt=0, le=1)] = 1.0  # the share of old evidence that outlasts a turn


class PoolSpec(Strict, frozen=True):
    """A pool of questions. A user's own pool may extend a shared one, and hide some of its questions."""

    title: Text | None = None
    description: Text | None = None
    extends: Id | None = None
    hide: Annotated[list[Id], Meta(max_length=limits.QUESTIONS)] = []
    questions: Annotated[list[Question], Meta(max_length=limits.QUESTIONS)] = []
    hypotheses: Annotated[list[Hypothesis], Meta(max_length=limits.HYPOTHESES)] = []
    decisions: Annotated[list[Decision], Meta(max_length=limits.DECISIONS)] = []
    cases: Annotated[list[Case], Meta(max_length=limits.CASES)] = []
    settings: Settings | None = None  # an extension without them follows the shared pool's


def hypothesis_ids(spec: PoolSpec) -> list[str]:
    """The hypotheses that a pool lists, then those that only its cases name."""
    return list(
        dict.fromkeys([*(each.id for each in spec.hypotheses), *(case.hypothesis for case in spec.cases)])
    )
