"""People's own files as pools."""

from pathlib import Path

from asknext.errors import InvalidError, NotFoundError
from asknext.files.content import text_of, unpacked
from asknext.files.documents import read_json, read_yaml
from asknext.files.reading import Options, Reading
from asknext.files.tables import rows_of

__all__ = ["Options", "Reading", "load_pool", "read_pool", "read_table", "starter_names"]

_STARTERS = Path(__file__).parent.parent / "starters"
_DEFAULTS = Options()


def starter_names() -> list[str]:
    """The pools that come with asknext."""
    return sorted(path.stem for path in _STARTERS.glob("*.yaml"))


def load_pool(source: str | Path, options: Options = _DEFAULTS) -> Reading:
    """The pool in a file, or the starter pool of that name."""
    if source in starter_names():
        return Reading(read_yaml((_STARTERS / f"{source}.yaml").read_text("utf-8")).spec, [])
    if not Path(source).is_file():
        raise NotFoundError(f"{source} is neither a file nor a starter pool.")
    return read_pool(Path(source).read_bytes(), Path(source).name, options)


def read_pool(data: bytes, name: str, options: Options = _DEFAULTS) -> Reading:
    """The pool in a file's bytes. The suffix of `name` picks the format."""
    data, suffix = unpacked(data, name)
    if suffix not in (".json", ".yaml", ".yml"):
        raise InvalidError(f"{name}: unknown format.")
    return Reading((read_json if suffix == ".json" else read_yaml)(text_of(data)).spec, [])


def read_table(data: bytes, name: str) -> list[list[str]]:
    """A table's rows, the header first."""
    return rows_of(text_of(unpacked(data, name)[0]))
