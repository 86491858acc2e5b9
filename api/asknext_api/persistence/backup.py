"""Everything in a store as one file: gzipped JSON Lines, with a header, the items, and their checksum."""

import gzip
import hashlib
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import IO, Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from asknext.errors import InvalidError
from asknext_api.errors import ConflictError
from asknext_api.persistence import keys
from asknext_api.persistence.records import FORMAT, head_in, pack, unpack
from asknext_api.stores.base import (
    Kind,
    Operation,
    Store,
    add,
    batches,
    delete,
    get,
    lifetime,
    page,
    push,
    put,
    tail,
)

_KEYS_A_TRIP = 2_000
_EVERY_NAME = 2**31 - 1
_LONGEST_LINE = 2**30
_LOCAL = {(keys.SERVICE, keys.IMPORTED), (keys.SERVICE, keys.SWEPT)}  # these speak of one store, not its data


class _Header(Struct, tag="asknext"):
    format: int


class _Item(Struct, tag="item", forbid_unknown_fields=True, rename={"partition": "tag"}):
    partition: Annotated[str, Meta(pattern=r"^\w+$")]
    key: Annotated[str, Meta(pattern=r"^[\w:]+$")]
    kind: Kind
    data: Annotated[
        list[Annotated[bytes, Meta(min_length=1)]], Meta(min_length=1)
    ]  # a value, names or entries
    seconds: Annotated[int, Meta(ge=0, le=2**32)] = 0


class _End(Struct, tag="end"):
    sha256: str


class _Progress(Struct, frozen=True):
    sha256: str
    state: Literal["begun", "done"]


def export(store: Store, file: IO[bytes]) -> int:
    """Write the store to a file. Returns the number of items."""
    checksum, written = hashlib.sha256(), 0
    with gzip.GzipFile("", "wb", 1, file) as packed:
        packed.write(_line(_Header(FORMAT)))
        for item in _items(store):
            line = _line(item)
            packed.write(line)
            checksum.update(line)
            written += 1
        packed.write(_line(_End(checksum.hexdigest())))
    return written


def restore(store: Store, file: IO[bytes], replace: bool = False) -> int | None:
    """Check a whole file, then write it to a store. Returns its number of items; None if it is there.

    The store must be empty or hold an unfinished import of this file, unless `replace` says to empty it.
    """
    checksum, total = hashlib.sha256(), 0
    for item in _read(file):
        checksum.update(_line(item))
        total += 1
    begun, done = _Progress(checksum.hexdigest(), "begun"), _Progress(checksum.hexdigest(), "done")
    [stored] = store.run(keys.SERVICE, [get(keys.IMPORTED)])
    progress = unpack(stored, _Progress) if stored else None
    if replace:
        _empty(store)
    elif progress == done:
        return None
    elif progress != begun and _in_use(store):
        raise ConflictError("the store already holds data. Import into an empty one, or pass --replace.")
    store.run(keys.SERVICE, [put(keys.IMPORTED, pack(begun))])
    for partition, items in groupby(_read(file), lambda item: item.partition):
        for some in batches(items, _KEYS_A_TRIP):
            store.run(partition, [operation for item in some for operation in _writing(item)])
    store.run(keys.SERVICE, [put(keys.IMPORTED, pack(done))])
    return total


def _listed(store: Store) -> Iterator[tuple[str, list[tuple[str, Kind]]]]:
    """The store's keys, in batches of one partition. A pool's head comes last, after the rest."""
    partitions: dict[str, set[tuple[str, Kind]]] = defaultdict(set)
    for kind in get_args(Kind):
        for partition, key in store.keys(kind):
            if (partition, key) not in _LOCAL:
                partitions[partition].add((key, kind))
    for partition in sorted(partitions):
        found = sorted(partitions[partition], key=lambda each: (each[0] == keys.HEAD, each))
        for some in batches(found, _KEYS_A_TRIP):
            yield partition, some


def _items(store: Store) -> Iterator[_Item]:
    for partition, listed in _listed(store):
        results = iter(store.run(partition, [operation for each in listed for operation in _reading(*each)]))
        for key, kind in listed:
            data = next(results)
            seconds = next(results) if kind == "value" else 0
            if data:
                yield _Item(partition, key, kind, [data] if kind == "value" else data, seconds)


def _reading(key: str, kind: Kind) -> Sequence[Operation]:
    if kind == "value":
        return get(key), lifetime(key)
    return [tail(key) if kind == "log" else page(key, "", _EVERY_NAME)]


def _writing(item: _Item) -> list[Operation]:
    if item.kind == "value":
        return [put(item.key, item.data[0], item.seconds)]
    if item.kind == "index":
        return [add(item.key, name.decode(errors="replace")) for name in item.data]
    return [delete(item.key), *(push(item.key, entry) for entry in item.data)]


def _read(file: IO[bytes]) -> Iterator[_Item]:
    """A file's items. Only reaching the end without an InvalidError shows that they are sound."""
    file.seek(0)
    checksum = hashlib.sha256()
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            header = msgspec.json.decode(packed.readline(_LONGEST_LINE), type=_Header)
            if not 1 <= header.format <= FORMAT:
                raise InvalidError(f"the file has format {header.format}: upgrade asknext to read it.")
            decoder = msgspec.json.Decoder(_Item | _End)
            while isinstance(item := decoder.decode(line := packed.readline(_LONGEST_LINE)), _Item):
                checksum.update(line)
                yield item
            if item.sha256 != checksum.hexdigest() or packed.read(1):
                raise InvalidError("the file was changed after it was exported: its checksum is wrong.")
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError, UnicodeError) as error:
        raise InvalidError(f"the file is not a whole asknext export ({error}).") from None


def _in_use(store: Store) -> bool:
    """Whether it holds more than starter pools as they came."""
    for partition, listed in _listed(store):
        if [key for key, _ in listed] != [keys.REVISION, keys.HEAD]:
            return True
        head = head_in(store.run(partition, [get(keys.HEAD)])[0])
        if not (head and head.untouched):
            return True
    return False


def _empty(store: Store) -> None:
    store.run(keys.SERVICE, [delete(keys.IMPORTED)])
    for partition, listed in _listed(store):
        store.run(partition, [delete(key) for key, _ in listed])


def _line(record: Struct) -> bytes:
    return msgspec.json.encode(record) + b"\n"
