"""Following hypotheses through edits, so that an outcome stays with its cause whatever that is called.

An outcome names its cause as the pool did at the time, and notes the pool's *generation*: how many of its
causes had been renamed or removed by then. Replaying the later changes gives the cause's present name.
"""

from collections.abc import Sequence

from msgspec import Struct

from asknext.errors import InvalidError
from asknext.pools.spec import Hypothesis, PoolSpec, hypothesis_ids
from asknext.pools.wording import folded, same_but_for_typos


class CauseChange(Struct, array_like=True, frozen=True):
    """A hypothesis got another id, or left the pool."""

    old: str
    new: str | None  # None once it is removed
    text: str | None = None  # of a removed one, by which it is known if it returns
    purged: bool = False  # removed for good


def present_name(name: str, generation: int, changes: Sequence[CauseChange]) -> str | None:
    """What a cause that had this name in that generation is called now. None if it has been removed."""
    for change in changes[generation:]:
        if folded(change.old) == folded(name):
            if change.new is None:
                return None
            name = change.new
    return name


def follow_causes(changes: Sequence[CauseChange], before: PoolSpec, spec: PoolSpec) -> list[CauseChange]:
    """The changes so far, with those that lead from `before` to `spec`."""
    old, new = _hypotheses(before), _hypotheses(spec)
    renamed = _declared_renames(old, spec, new)
    gone = [each for name, each in old.items() if name not in new and name not in renamed]
    come = [each for name, each in new.items() if name not in old and name not in renamed.values()]
    for hypothesis in gone:
        if successor := next((each for each in come if _is_same(each, hypothesis)), None):
            renamed[hypothesis.id] = successor.id
            come.remove(successor)

    followed = list(changes)
    for hypothesis in new.values():
        if hypothesis.id not in old:
            _restore(followed, hypothesis)
    still_named = {folded(name) for name in new}
    removed = [each for each in gone if each.id not in renamed and folded(each.id) not in still_named]
    followed += [CauseChange(each.id, None, each.text) for each in removed]
    return followed + [CauseChange(name, successor) for name, successor in renamed.items()]


def purge_causes(changes: Sequence[CauseChange]) -> list[CauseChange]:
    """The same changes, after which no removed cause can return with its cases."""
    return [each if each.new else CauseChange(each.old, None, purged=True) for each in changes]


def _hypotheses(spec: PoolSpec) -> dict[str, Hypothesis]:
    listed = {each.id: each for each in spec.hypotheses}
    return {name: listed.get(name) or Hypothesis(name) for name in hypothesis_ids(spec)}


def _declared_renames(
    old: dict[str, Hypothesis], spec: PoolSpec, new: dict[str, Hypothesis]
) -> dict[str, str]:
    """New ids by old, from each `was` that is new. It may name a cause that only outcomes knew."""
    renamed = {}
    for number, hypothesis in enumerate(spec.hypotheses):
        was = hypothesis.was
        has_acted = hypothesis.id in old and old[hypothesis.id].was == was
        if was is None or was == hypothesis.id or has_acted:
            continue
        if was in new:
            raise InvalidError(f"{was!r} is still in the pool.", f"hypotheses[{number}].was")
        renamed[was] = hypothesis.id
    return renamed


def _is_same(one: Hypothesis, other: Hypothesis) -> bool:
    """Whether two hypotheses with different ids have the same text, or ids that differ only in case."""
    return folded(one.id) == folded(other.id) or folded(one.text or one.id) == folded(other.text or other.id)


def _restore(changes: list[CauseChange], hypothesis: Hypothesis) -> None:
    """If this is a removed cause that returns, and not another under its id, make its removal a rename."""
    name = hypothesis.was or hypothesis.id
    latest = next((at for at in reversed(range(len(changes))) if changes[at].old == name), None)
    if latest is None or changes[latest].new or changes[latest].purged:
        return
    text = changes[latest].text
    if hypothesis.was or not (text and hypothesis.text) or same_but_for_typos(text, hypothesis.text):
        changes[latest] = CauseChange(name, hypothesis.id)
