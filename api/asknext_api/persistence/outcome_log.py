"""How a pool's outcomes are stored: a log of those that stand, and a short log of those withdrawn lately.

Every write also changes the pool's *mark*, so one look at that tells a worker whether it is up to date.
"""

from collections.abc import Callable, Sequence

from asknext.diagnosis import Outcome
from asknext.diagnosis.outcomes import outcome_from_format_1
from asknext.pools.questions import Questions
from asknext_api.persistence import keys
from asknext_api.persistence.records import OutcomeEntry, Withdrawal, nonce, pack, unpack
from asknext_api.stores.base import Operation, Store, batches, expect, push, put, remove, squash, tail

_REMOVALS_A_TRIP = 32  # each may scan the log


def entry_of(user: str, outcome: Outcome) -> bytes:
    return pack(OutcomeEntry(nonce(), user, outcome=outcome))


def outcome_in(entry: OutcomeEntry, pool: Questions) -> Outcome | None:
    """None for the word of a withdrawal, which format 1 kept in the same log."""
    return outcome_from_format_1(pool, entry.case) if entry.case else entry.outcome


def replacement(old: bytes, new: bytes) -> list[Operation]:
    """Take one entry out and add another. Either may be empty."""
    if new == old:
        return []
    return [*withdrawal(old), *([push(keys.OUTCOMES, new), _new_mark()] if new else [])]


def withdrawal(*entries: bytes) -> list[Operation]:
    """Take entries out, and tell the workers that have learned from them."""
    if not any(entries):  # a session without an outcome has an empty one
        return []
    return [_word_of(entries), *(remove(keys.OUTCOMES, entry) for entry in entries), _new_mark()]


def trimming(oldest: Sequence[bytes], mark: bytes | None) -> list[Operation]:
    """Drop the log's first entries at one stroke, unless it has changed since it had this mark."""
    last = oldest[-1]
    dropping = [squash(keys.OUTCOMES, last, last), remove(keys.OUTCOMES, last)]
    # Workers name their place by the last word, which therefore has to be a short one.
    words = [_word_of(some) for some in (oldest[:-1], [last]) if some]
    return [expect(keys.OUTCOMES_MARK, mark), *words, *dropping, _new_mark()]


def forgetting(word: bytes) -> list[Operation]:
    """Put an empty word in the place of this one, and of all withdrawals before it."""
    return [squash(keys.WITHDRAWALS, word, pack(Withdrawal(nonce())))]


def withdraw_all(store: Store, partition: str, is_doomed: Callable[[OutcomeEntry], bool]) -> None:
    """Search the whole log, and withdraw what is found a few at a time, so that other requests go on."""
    [entries] = store.run(partition, [tail(keys.OUTCOMES)])
    doomed = (entry for entry in entries if is_doomed(unpack(entry, OutcomeEntry)))
    for some in batches(doomed, _REMOVALS_A_TRIP):
        store.run(partition, withdrawal(*some))


def _word_of(entries: Sequence[bytes]) -> Operation:
    withdrawn = [unpack(entry, OutcomeEntry).nonce for entry in entries]
    return push(keys.WITHDRAWALS, pack(Withdrawal(nonce(), withdrawn)))


def _new_mark() -> Operation:
    return put(keys.OUTCOMES_MARK, pack(nonce()))
