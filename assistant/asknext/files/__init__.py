"""People's own files as pools: YAML, JSON, lists, and tables of questions or of past cases."""

import re
from pathlib import Path
from typing import Any

from asknext.errors import InvalidError, NotFoundError
from asknext.files import cells
from asknext.files.case_table import LABEL_HEADINGS, label_column, read_cases
from asknext.files.content import bytes_of, text_of, unpacked
from asknext.files.documents import from_yaml, parse_yaml, read_json, read_yaml
from asknext.files.lists import read_list
from asknext.files.question_table import TEXT_HEADINGS, read_questions, text_column
from asknext.files.reading import Draft, Options, Reading, at_places, in_file, listed, quoted
from asknext.files.tables import Table, table_of
from asknext.files.workbooks import sheets_of
from asknext.pools.revisions import revise

__all__ = [
    "SUFFIXES",
    "Options",
    "Reading",
    "from_yaml",
    "load_pool",
    "load_table",
    "load_yaml",
    "read_pool",
    "starter_names",
]

_STARTERS = Path(__file__).parent.parent / "starters"
_DEFAULTS = Options()
_DOCUMENTS = {
    ".yaml": read_yaml,
    ".yml": read_yaml,
    ".json": read_json,
    ".md": read_list,
    ".markdown": read_list,
}
_DELIMITED = (".csv", ".tsv", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (*_DOCUMENTS, *_DELIMITED, *_WORKBOOKS)
_TABBED = re.compile(r"(?m)^[^\W\d].*\w\t+\S")  # Excel saves a table as "Unicode Text", with tabs


def starter_names() -> list[str]:
    """The pools that come with asknext."""
    return sorted(path.stem for path in _STARTERS.glob("*.yaml"))


def load_pool(source: str | Path, options: Options = _DEFAULTS) -> Reading:
    """The starter pool of this name, or else the pool in this file."""
    if source in starter_names():
        return Reading(read_yaml((_STARTERS / f"{source}.yaml").read_text("utf-8")).spec, [])
    if not Path(source).exists():
        raise NotFoundError(f"{source} is neither a file nor a starter pool ({', '.join(starter_names())}).")
    return read_pool(bytes_of(source), Path(source).name, options)


def read_pool(data: bytes, name: str, options: Options = _DEFAULTS) -> Reading:
    """The pool in a file's bytes, checked. The suffix of `name` picks the format."""
    with in_file(name):
        spec, notes, places = _draft(*unpacked(data, name), options)
        if not spec.extends:  # an extension can only be checked beside the pool that it extends
            if not spec.questions:
                raise InvalidError("the file holds no questions.")
            with at_places(places):
                revise(spec)
    return Reading(spec, notes)


def load_table(path: Path, options: Options = _DEFAULTS) -> Table:
    """The table in a file that is no pool, found as a pool's is."""
    with in_file(path.name):
        data, suffix = unpacked(bytes_of(path), path.name)
        if suffix in _WORKBOOKS:
            return _sheet(data, options)
        return table_of(text_of(data), _known_headings(options))


def load_yaml(path: Path) -> Any:
    """The YAML in a file that is no pool. `from_yaml` gives its values their types."""
    with in_file(path.name):
        return parse_yaml(text_of(unpacked(bytes_of(path), path.name)[0]))[0]


def _draft(data: bytes, suffix: str, options: Options) -> Draft:
    if suffix in _WORKBOOKS:
        return _from_table(_sheet(data, options), options)
    if suffix not in SUFFIXES:
        raise InvalidError(f"the name has to end in one of {', '.join(SUFFIXES)}.")
    text = text_of(data)
    if suffix == ".txt" and not options.label and not _TABBED.search(text, 0, 2_000):
        return read_list(text)
    if suffix in _DOCUMENTS:
        return _DOCUMENTS[suffix](text)
    return _from_table(table_of(text, _known_headings(options)), options)


def _known_headings(options: Options) -> list[str]:
    return [cells.key(options.label)] if options.label else [*TEXT_HEADINGS, *LABEL_HEADINGS]


def _sheet(data: bytes, options: Options) -> Table:
    """A workbook's first sheet with a heading that we know, or else its first."""
    known = _known_headings(options)
    tables = {name: table_of(text, known) for name, text in sheets_of(data).items()}
    if not tables:
        raise InvalidError("the workbook is empty.")
    name = max(tables, key=lambda each: any(cells.key(heading) in known for heading in tables[each].header))
    if len(tables) > 1:
        tables[name].notes.insert(0, f"Read the sheet {quoted(name)}, of {listed(list(tables))}.")
    return tables[name]


def _from_table(table: Table, options: Options) -> Draft:
    """Tell a table of cases from one of questions."""
    ignored = {at for heading in options.ignore for at in table.columns(heading, "--ignore")}
    label = label_column(table, options.label, ignored)
    text = None if options.label else text_column(table, ignored)
    if label is not None and text is not None:
        cause = quoted(table.header[label])
        raise InvalidError(f"is a row a past case, or a question? Say --label {cause}, or --ignore {cause}.")
    if label is not None:
        return read_cases(table, label, ignored, options.blank)
    if text is not None:
        return read_questions(table, text, ignored)
    raise InvalidError(
        'no column is headed "question". If the rows are past cases, name the column of their causes with '
        f"--label. The columns are {listed(table.header)}.",
        f"row {table.header_row}",
    )
