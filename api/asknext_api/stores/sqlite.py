"""The store in one SQLite file. A batch is one transaction."""

import contextlib
import math
import sqlite3
import threading
import time
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from asknext_api.errors import StaleError, UnavailableError
from asknext_api.stores.base import Kind, Operation

_PATIENCE = 3.0  # seconds to wait for another process's write
_READING = {"expect", "get", "lifetime", "page", "since", "tail"}
_TABLES = {"value": "live_vals", "index": "indexes", "log": "logs"}
_SETUP = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS vals (key TEXT PRIMARY KEY, value BLOB NOT NULL, expires REAL);
CREATE TABLE IF NOT EXISTS indexes (key TEXT, name BLOB, PRIMARY KEY (key, name)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS logs (position INTEGER PRIMARY KEY, key TEXT NOT NULL, entry BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS logs_by_key ON logs (key);
CREATE INDEX IF NOT EXISTS logs_by_entry ON logs (key, substr(entry, 1, 16));
CREATE INDEX IF NOT EXISTS vals_by_expiry ON vals (expires) WHERE expires IS NOT NULL;
CREATE VIEW IF NOT EXISTS live_vals AS
    SELECT * FROM vals WHERE expires IS NULL OR expires > (julianday() - 2440587.5) * 86400;
"""
_POSITION = """
SELECT max(position) FROM logs INDEXED BY logs_by_entry
WHERE key = :key AND substr(entry, 1, 16) = substr(:entry, 1, 16) AND entry = :entry
"""


class SqliteStore:
    """Safe for several processes, and for several threads of one. The verbs are methods."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():  # opening a file that this process has open would drop SQLite's locks on it
            path.touch(0o600)
        with self._guarded():
            self._db = sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None, check_same_thread=False)
            self._db.executescript(_SETUP)
        weakref.finalize(self, self._db.close).atexit = False  # an app mounted in process is just dropped

    def run(self, partition: str, batch: Sequence[Operation]) -> list[Any]:
        writes = any(operation[0] not in _READING for operation in batch)
        with self._guarded(), self._db:
            self._db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            if writes:
                self._db.execute("DELETE FROM vals WHERE expires <= ?", (time.time(),))
            return [
                getattr(self, f"_{verb}")(f"{partition}:{key}", *arguments) for verb, key, *arguments in batch
            ]

    def keys(self, kind: Kind) -> Iterator[tuple[str, str]]:
        with self._guarded():
            found = self._column(f"SELECT DISTINCT key FROM {_TABLES[kind]}")
        return (name.partition(":")[::2] for name in found)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.Error as error:
            raise UnavailableError(f"{self._path.name} cannot be used: {error}.") from error

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._db.execute(query, values)]

    def _expect(self, key: str, value: bytes, _: int) -> None:
        if (self._get(key) or b"") != value:
            raise StaleError

    def _get(self, key: str, *_: object) -> bytes | None:
        return next(iter(self._column("SELECT value FROM live_vals WHERE key = ?", key)), None)

    def _lifetime(self, key: str, *_: object) -> int:
        found = self._column("SELECT expires FROM live_vals WHERE key = ? AND expires", key)
        return max(1, math.ceil(found[0] - time.time())) if found else 0

    def _put(self, key: str, value: bytes, seconds: int) -> None:
        self._db.execute(
            "REPLACE INTO vals VALUES (?, ?, ?)",
            (key, value, time.time() + seconds if seconds else None),
        )

    def _count(self, key: str, _: bytes, seconds: int) -> int:
        count = int(self._get(key) or 0) + 1
        self._db.execute(
            "INSERT INTO vals VALUES (?, ?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value",
            (key, b"%d" % count, time.time() + seconds),
        )
        return count

    def _delete(self, key: str, *_: object) -> None:
        for table in ("vals", "indexes", "logs"):
            self._db.execute(f"DELETE FROM {table} WHERE key = ?", (key,))

    def _add(self, key: str, name: bytes, _: int) -> None:
        self._db.execute("INSERT OR IGNORE INTO indexes VALUES (?, ?)", (key, name))

    def _drop(self, key: str, name: bytes, _: int) -> None:
        self._db.execute("DELETE FROM indexes WHERE key = ? AND name = ?", (key, name))

    def _page(self, key: str, after: bytes, limit: int) -> list[bytes]:
        return self._column(
            "SELECT name FROM indexes WHERE key = ? AND name > ? ORDER BY name LIMIT ?", key, after, limit
        )

    def _push(self, key: str, entry: bytes, *_: object) -> None:
        self._db.execute("INSERT INTO logs (key, entry) VALUES (?, ?)", (key, entry))

    def _append(self, key: str, entry: bytes, _: int) -> int:
        self._push(key, entry)
        return int(self._column("SELECT count(*) FROM logs WHERE key = ?", key)[0])

    def _since(self, key: str, entry: bytes, _: int) -> list[bytes]:
        start = self._position(key, entry) if entry else 0
        return [] if start is None else self._entries_from(key, start)

    def _tail(self, key: str, entry: bytes, _: int) -> list[bytes]:
        return self._entries_from(key, self._position(key, entry) or 0)

    def _squash(self, key: str, entry: bytes, merged: bytes) -> None:
        position = self._position(key, entry)
        self._db.execute("DELETE FROM logs WHERE key = ? AND position < ?", (key, position))
        self._db.execute("UPDATE logs SET entry = ? WHERE position = ?", (merged, position))

    def _remove(self, key: str, entry: bytes, _: int) -> None:
        self._db.execute("DELETE FROM logs WHERE position = ?", (self._position(key, entry),))

    def _position(self, key: str, entry: bytes) -> int | None:
        position: int | None = self._db.execute(_POSITION, {"key": key, "entry": entry}).fetchone()[0]
        return position

    def _entries_from(self, key: str, position: int) -> list[bytes]:
        query = "SELECT entry FROM logs WHERE key = ? AND position >= ? ORDER BY position"
        return self._column(query, key, position)
