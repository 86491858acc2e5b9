"""A worker's copy of a pool's outcomes, and the belief model that it keeps fitted to them."""

import contextlib
import functools
import threading
import time
from collections.abc import Callable, Sequence
from itertools import islice, takewhile

from asknext import limits
from asknext.diagnosis import BeliefModel, Casebook
from asknext.state.pool import Pool
from asknext_api.config import Config
from asknext_api.errors import UnavailableError
from asknext_api.persistence import keys, outcome_log
from asknext_api.persistence.records import OutcomeEntry, Withdrawal, unpack
from asknext_api.stores.base import Store, get, since, tail

_SPARE_OUTCOMES = 1_000  # by which the log may outgrow the limit on cases before the oldest go
_KEPT_WITHDRAWALS = 512  # a worker that misses more reads all outcomes again
_QUICK_FIT_CELLS = 2_000  # cases × questions that take no longer to fit than a few turns do
_REST = 3  # times as long as a refit took, before the next: turns keep most of the processor
_BYTES_PER_ENTRY = 800  # of Python objects, roughly


class OutcomeReplica:
    """`publish` gets each new belief model. Only the first waits for a fit; refits run in the background."""

    def __init__(
        self,
        store: Store,
        config: Config,
        partition: str,
        pool: Pool,
        publish: Callable[[BeliefModel], None],
        refitter: threading.Lock,
    ) -> None:
        """A worker's pools share one `refitter`, so that their refits never take all of its threads."""
        self._store, self._config, self._partition = store, config, partition
        self._pool, self._publish, self._refitter = pool, publish, refitter
        self._lock = threading.Lock()  # for all that follows
        self._casebook = Casebook(pool, pool.belief_model)
        self._entries: dict[bytes, bytes] = {}  # by nonce, as they stand in the log
        self._without_outcome: set[bytes] = set()  # the nonces of format 1's withdrawals among those
        self._mark: bytes | None = None  # when the logs were last read
        self._published_mark: bytes | None = None
        self._withdrawals: list[bytes] = []  # the words read so far
        self._loaded = self._refitting = False
        self.nbytes = 0

    def vote_of(self, user: str, cause: str) -> object:
        """The nonce of the entry that is this user's vote for a cause, or None."""
        with self._lock:
            return self._casebook.vote_of(user, cause)

    def catch_up(self, mark: bytes | None) -> bool:
        """Read what is new, unless the pool's mark is the one last seen. Returns whether there was need."""
        if self._loaded and mark == self._published_mark:
            return False
        with self._lock:
            if not self._loaded:
                self._reload()
                self._fit_now()
            elif mark != self._mark and not self._read_changes():
                self._reload()
            self._start_refit()
            self._publish(self._casebook.belief_model)
            self._loaded, self._published_mark = True, self._mark
            self._trim()
        return True

    def _reload(self) -> None:
        reads = [get(keys.OUTCOMES_MARK), tail(keys.OUTCOMES), tail(keys.WITHDRAWALS)]
        mark, entries, withdrawals = self._store.run(self._partition, reads)

        def take_in() -> None:
            # A failover can bring an entry back. Those after it are added again, to keep the log's order.
            known = set(self._entries.values())
            in_order = set(takewhile(known.__contains__, entries))
            self._remove([at for at, entry in self._entries.items() if entry not in in_order])
            self._add(entries)

        self._config.offload(sum(map(len, entries)), take_in)
        self._mark, self._withdrawals = mark, withdrawals

    def _read_changes(self) -> bool:
        """False if the logs no longer reach back to this copy, as after a long pause or a failover."""
        while True:
            newest = next(reversed(self._entries.values()), b"")
            last_word = self._withdrawals[-1] if self._withdrawals else b""
            reads = [
                get(keys.OUTCOMES_MARK),
                since(keys.OUTCOMES, newest),
                since(keys.WITHDRAWALS, last_word),
            ]
            mark, entries, withdrawals = self._store.run(self._partition, reads)
            if last_word and not withdrawals:
                return False
            for word in withdrawals[bool(last_word) :]:
                withdrawn = unpack(word, Withdrawal).withdrawn
                if not withdrawn:  # it stands for older words, which this copy never saw
                    return False
                self._remove(withdrawn)
                self._withdrawals.append(word)
            if entries or not newest:
                self._config.offload(sum(map(len, entries)), functools.partial(self._add, entries))
                self._mark = mark
                return True
            if unpack(newest, OutcomeEntry).nonce in self._entries:  # gone, and not by a withdrawal
                return False

    def _add(self, entries: Sequence[bytes]) -> None:
        for stored in entries:
            entry = unpack(stored, OutcomeEntry)
            if entry.nonce not in self._entries:
                self._entries[entry.nonce] = stored
                self.nbytes += _weight(stored)
                if outcome := outcome_log.outcome_in(entry, self._pool):
                    self._casebook.add(entry.nonce, outcome)
                else:
                    self._without_outcome.add(entry.nonce)

    def _remove(self, nonces: Sequence[bytes]) -> None:
        for nonce in nonces:
            if stored := self._entries.pop(nonce, None):
                self.nbytes -= _weight(stored)
            self._without_outcome.discard(nonce)
            self._casebook.remove(nonce)

    def _trim(self) -> None:
        """Drop the oldest outcomes past the limit, and old withdrawals."""
        batch = []
        excess = len(self._entries) - len(self._without_outcome) - limits.CASES
        if excess >= _SPARE_OUTCOMES:
            batch += outcome_log.trimming(list(islice(self._entries.values(), excess)), self._mark)
        if len(self._withdrawals) >= 2 * _KEPT_WITHDRAWALS:
            batch += outcome_log.forgetting(self._withdrawals[-_KEPT_WITHDRAWALS - 1])
            del self._withdrawals[:-_KEPT_WITHDRAWALS]
        if batch:
            with contextlib.suppress(UnavailableError):  # another worker has done it, or a later try will
                self._store.run(self._partition, batch)

    def _fit_now(self) -> None:
        if self._casebook.refit_cells <= _QUICK_FIT_CELLS:
            self._casebook.refit()
        else:
            self._config.run_in_thread(self._casebook.refit)

    def _start_refit(self) -> None:
        if self._refitting or not self._casebook.refit_is_due:
            return
        if self._casebook.refit_cells <= _QUICK_FIT_CELLS:
            self._casebook.refit()
        else:
            self._refitting = True
            threading.Thread(target=self._refit_while_due, daemon=True).start()

    def _refit_while_due(self) -> None:
        try:
            while self._refit_once():
                time.sleep(0)  # lets another pool have its turn
        except BaseException:
            self._refitting = False
            raise

    def _refit_once(self) -> bool:
        """Returns whether a refit was due."""
        with self._refitter:
            with self._lock:
                if not self._casebook.refit_is_due:
                    self._refitting = False
                    return False
                refit = self._casebook.plan_refit()
            started = time.monotonic()
            fit = self._config.run_in_thread(refit.run)
            with self._lock:
                self._casebook.install(refit, fit)
                self._publish(self._casebook.belief_model)
            time.sleep(_REST * (time.monotonic() - started))
        return True


def _weight(entry: bytes) -> int:
    return _BYTES_PER_ENTRY + 2 * len(entry)
