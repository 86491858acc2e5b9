"""The rules that a pool must keep, beyond the types of its fields."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from asknext import limits
from asknext.errors import InvalidError, TooLargeError
from asknext.pools.answers import answers_of, check_answer, kind_of
from asknext.pools.ids import check_id
from asknext.pools.spec import Answer, PoolSpec, Question, hypothesis_ids


def convert[T](data: Any, kind: type[T]) -> T:
    """Plain Python values as a `kind`, or an error that names the field."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise invalid(error) from None


def invalid(error: msgspec.ValidationError) -> InvalidError:
    """msgspec's complaint as one of ours, with its field picked out."""
    message, _, path = str(error).partition(" - at `$")
    named = re.search(r"(?:unknown|required) field `(.*)`", message)
    field = f"{path.rstrip('`')}.{named[1] if named else ''}".strip(".")
    return InvalidError(f"{message}.", field or None)


def check(spec: PoolSpec, base: PoolSpec | None = None) -> None:
    """Raise InvalidError for the first rule broken. Questions have their ids; `base` is the pool extended."""
    _check_extension(spec, base)
    hypotheses = set(hypothesis_ids(base or spec))
    questions = {str(each.id): each for each in (*(base.questions if base else ()), *spec.questions)}
    check_size(len(questions), len(hypotheses), base or spec)
    for name in ("questions", "hypotheses", "decisions"):
        _check_ids((each.id for each in getattr(spec, name)), name)
    for number, question in enumerate(spec.questions):
        _check_question(question, f"questions[{number}]")
        _check_requires(question, questions, f"questions[{number}].requires")
        _check_known(question.likelihood, hypotheses, "hypothesis", f"questions[{number}].likelihood")
    for number, decision in enumerate(spec.decisions):
        _check_known(decision.payoffs, hypotheses, "hypothesis", f"decisions[{number}].payoffs")
    if spec.hypotheses and all(each.prior == 0 for each in spec.hypotheses):
        raise InvalidError(
            "every prior is 0, but at least one hypothesis must be possible.", "hypotheses[0].prior"
        )
    _check_cases(spec, questions)


def _check_extension(spec: PoolSpec, base: PoolSpec | None) -> None:
    if base is None:
        if spec.extends:
            raise InvalidError("only a user's own pool can extend a shared one.", "extends")
        return
    for name in ("hypotheses", "decisions", "cases"):
        if getattr(spec, name):
            raise InvalidError(f"a pool that extends another takes its {name} from there.", name)


def check_size(questions: int, hypotheses: int, spec: PoolSpec) -> None:
    """Raise TooLargeError if `spec`, with this many questions and hypotheses, is past a limit."""
    widest = max((len(answers_of(each)) for each in spec.questions), default=2)
    for size, limit, what, field in (
        (questions, limits.QUESTIONS, "questions", "questions"),
        (hypotheses, limits.HYPOTHESES, "hypotheses", "hypotheses"),
        (
            questions * hypotheses * widest,
            limits.LIKELIHOODS,
            "questions × hypotheses × answers",
            "questions",
        ),
        (questions * len(spec.cases), limits.CASE_CELLS, "questions × cases", "cases"),
    ):
        if size > limit:
            raise TooLargeError(f"the pool has {size:,} {what}, and the limit is {limit:,}.", field)


def _check_ids(ids: Iterable[str], field: str) -> None:
    seen: dict[str, int] = {}
    for number, name in enumerate(ids):
        first = seen.setdefault(check_id(name, f"{field}[{number}].id"), number)
        if first != number:
            raise InvalidError(f"{name!r} is already the id of {field}[{first}].", f"{field}[{number}].id")


def _check_known(names: Iterable[str], known: Mapping[str, object] | set[str], what: str, field: str) -> None:
    for name in names:
        if name not in known:
            raise InvalidError(f"the pool has no {what} {name!r}.", field)


def _check_question(question: Question, field: str) -> None:
    if question.text.isspace():
        raise InvalidError("a question needs some text.", f"{field}.text")
    kind_of(question).validate(question, field)
    if question.blank is not None:
        check_answer(question, question.blank, f"{field}.blank")


def _check_requires(question: Question, questions: Mapping[str, Question], field: str) -> None:
    _check_known(question.requires, questions, "question", field)
    for name, wanted in question.requires.items():
        if wanted == []:
            raise InvalidError(f"name at least one answer to {name!r}.", field)
        for answer in wanted if isinstance(wanted, list) else [wanted]:
            check_answer(questions[name], answer, field)


def _check_cases(spec: PoolSpec, questions: Mapping[str, Question]) -> None:
    checked: set[tuple[str, Answer]] = set()
    for number, case in enumerate(spec.cases):
        check_id(case.hypothesis, f"cases[{number}].hypothesis")
        if checked.issuperset(case.answers.items()):
            continue
        _check_known(case.answers, questions, "question", f"cases[{number}].answers")
        for name, answer in case.answers.items() - checked:
            check_answer(questions[name], answer, f"cases[{number}].answers.{name}")
        checked.update(case.answers.items())
