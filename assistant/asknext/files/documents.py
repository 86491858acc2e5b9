"""Pools written in YAML or JSON."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import inspect

from asknext import limits
from asknext.errors import InvalidError, TooLargeError
from asknext.files.cells import DECIMAL
from asknext.files.reading import Draft, at_places, quoted
from asknext.pools.spec import PoolSpec, Question
from asknext.pools.validation import convert, invalid

_DEPTH = 16  # a pool nests five deep
_LEAST_WEIGHT = 10  # in characters, of any YAML value: bounds their number along with their length
_JSON_OBJECTS = 1_000_000  # the largest pool has about a third of this
_TRUTH = {"true": True, "false": False}
_SWITCH = _TRUTH | {"yes": True, "no": False, "on": True, "off": False}


def read_json(text: str) -> Draft:
    """The pool in a JSON document, read as strictly as the service reads it."""
    if text.count("{") > _JSON_OBJECTS:
        raise TooLargeError(f"the file has more than the limit of {_JSON_OBJECTS:,} objects.")
    try:
        return Draft(msgspec.json.decode(text, type=PoolSpec), [], {})
    except msgspec.ValidationError as error:
        raise invalid(error) from None
    except msgspec.DecodeError as error:
        cause, _, byte = str(error).rstrip(")").partition(" (byte ")
        line = text.encode()[: int(byte) if byte else None].count(b"\n") + 1
        raise InvalidError(f"{cause}.", f"line {line}") from None


def read_yaml(text: str) -> Draft:
    """The pool in a YAML document."""
    document, places = parse_yaml(text)
    with at_places(places):
        return Draft(from_yaml(document, PoolSpec), [], places)


def from_yaml[T](document: Any, kind: type[T]) -> T:
    """A parsed document as a `kind`, whose fields decide what a value is: the id `007` stays as typed."""
    return convert(_typed(document, inspect.type_info(kind)), kind)


def parse_yaml(text: str) -> tuple[Any, dict[str, str]]:
    """A YAML document as dicts, lists and strings, and the lines of its parts."""
    import yaml

    tree = _Tree(yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
    try:
        return tree.document(), tree.places
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        advice = "Indent with plain spaces, and put quotes around text that holds a colon."
        raise InvalidError(f"{error.problem}. {advice}", f"line {line}") from None
    except yaml.YAMLError as error:
        raise InvalidError(f"{str(error).splitlines()[0]}.") from None


class _Tree:
    """Builds dicts, lists and strings from the parser's events.

    PyYAML's own builders recurse in C without a limit, expand aliases without one, and let a key come twice.
    """

    def __init__(self, events: Iterator[Any]) -> None:
        self.places: dict[str, str] = {}
        self._events = events
        self._anchors: dict[str, tuple[Any, int]] = {}  # a value and its weight
        self._weight = 0

    def document(self) -> Any:
        starts = (event for event in self._events if event.__class__.__name__ == "DocumentStartEvent")
        document = self._value(next(self._events), ()) if next(starts, None) else None
        if second := next(starts, None):
            raise InvalidError("a second document starts here, but a file holds only one.", _line(second))
        return document or {}

    def _value(self, event: Any, path: tuple[str, ...]) -> Any:
        kind, before = event.__class__.__name__, self._weight
        if len(path) > _DEPTH:
            raise TooLargeError(f"values are nested deeper than the limit of {_DEPTH}.", _line(event))
        if kind == "AliasEvent":
            if event.anchor not in self._anchors:
                raise InvalidError(f"*{event.anchor} names no anchor above it.", _line(event))
            value, weight = self._anchors[event.anchor]
        elif kind == "ScalarEvent":
            value = None if not event.style and event.value in ("", "~", "null") else event.value
            weight = len(event.value)
        else:
            value, weight = (self._list if kind == "SequenceStartEvent" else self._mapping)(path), 0
        self._weight += max(weight, _LEAST_WEIGHT)
        if self._weight > limits.FILE_BYTES:
            raise TooLargeError(
                "the file holds too many values, counting what its aliases repeat.", _line(event)
            )
        if event.anchor:
            self._anchors[event.anchor] = value, self._weight - before
        return value

    def _members(self) -> Iterator[Any]:
        while not (event := next(self._events)).__class__.__name__.endswith("EndEvent"):
            yield event

    def _list(self, path: tuple[str, ...]) -> list[Any]:
        items: list[Any] = []
        for event in self._members():
            if len(path) == 1 and len(items) < limits.CASES:
                self.places[f"{path[0]}[{len(items)}]"] = _line(event)
            items.append(self._value(event, (*path, "")))
        return items

    def _mapping(self, path: tuple[str, ...]) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in self._members():
            key = self._value(event, (*path, ""))
            if not isinstance(key, str):
                raise InvalidError("a key has to be plain text.", _line(event))
            if key in mapping:
                raise InvalidError(f"{quoted(key)} is given twice. Is a dash missing?", _line(event))
            if not path:
                self.places[key] = _line(event)
            mapping[key] = self._value(next(self._events), (*path, key))
        if isinstance(mapping.get("<<"), dict):
            return {**mapping.pop("<<"), **mapping}
        return mapping


def _line(event: Any) -> str:
    return f"line {event.start_mark.line + 1}"


def _typed(value: Any, wanted: inspect.Type) -> Any:
    """`value` with numbers and truth values where `wanted` asks for them, and otherwise as it is."""
    kinds = wanted.types if isinstance(wanted, inspect.UnionType) else (wanted,)
    for kind in kinds:
        match value, kind:
            case str(), inspect.FloatType() if DECIMAL.fullmatch(value):
                return float(value)
            case str(), inspect.IntType() if re.fullmatch(r"[-+]?[0-9]{1,18}", value):
                return int(value)
            case str(), inspect.BoolType():
                return (_SWITCH if kind is wanted else _TRUTH).get(value.lower(), value)
            case str(), inspect.StructType() if kind.cls is Question:
                return {"text": value}
            case list(), inspect.ListType() | inspect.VarTupleType():
                return [_typed(item, kind.item_type) for item in value]
            case list(), inspect.TupleType() if len(value) == len(kind.item_types):
                return list(map(_typed, value, kind.item_types, strict=True))
            case dict(), inspect.DictType():
                return {key: _typed(item, kind.value_type) for key, item in value.items()}
            case dict(), inspect.StructType() if value.get(kind.tag_field) == kind.tag:
                fields = {field.name: field.type for field in kind.fields}
                return {
                    key: _typed(item, fields[key]) if key in fields else item
                    for key, item in value.items()
                    if item is not None or key not in fields
                }
    return value
