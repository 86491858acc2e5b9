"""A workbook's sheets as CSV, converted in a process of its own.

A few kilobytes of workbook can ask for any amount of memory: a zip bomb, one far-off cell, one long string
used a million times. Its reader may then abort the process, so this file also runs as a script,
under a cap on memory and time. For that it imports nothing of asknext at its top.
"""

import contextlib
import csv
import io
import json
import re
import subprocess
import sys
import zipfile

_MEMORY_BYTES = 2**30
_UNPACKED_BYTES = 256 * 2**20
_SECONDS = 20
_DAMAGED, _TOO_LARGE = 3, 4  # the script's exit codes


def sheets_of(data: bytes) -> dict[str, str]:
    """The visible sheets that hold something, by name."""
    from asknext import limits
    from asknext.errors import InvalidError, TooLargeError

    command = [sys.executable, "-P", __file__, str(limits.FILE_BYTES)]
    with contextlib.suppress(subprocess.TimeoutExpired):
        done = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS, check=False)
        if done.returncode == 0:
            return dict(json.loads(done.stdout))
        if done.returncode == _DAMAGED:
            raise InvalidError("the file is not a workbook, or it is damaged or locked with a password.")
    raise TooLargeError(
        "the workbook is too large once unpacked. Clear any far-off cells, or save it as CSV."
    )


def _convert(data: bytes, room: int) -> dict[str, str]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    parts = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(b"PK") else []
    if sum(part.file_size for part in parts) > _UNPACKED_BYTES:
        raise MemoryError
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {}
    for about in workbook.sheets_metadata:
        if (about.typ, about.visible) != (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            continue
        sheet, text = workbook.get_sheet_by_name(about.name, load_merged_cells=False), io.StringIO()
        if sheet.end is None:
            continue
        if sheet.height * sheet.width > room // 2:
            raise MemoryError
        writer = csv.writer(text)
        for row in sheet.iter_rows(preserve_errors=True):
            room -= writer.writerow(map(_cell, row))
            if room < 0:
                raise MemoryError
        sheets[about.name] = text.getvalue()
    return {name: "sep=,\n" + text for name, text in sheets.items() if re.search(r'[^\s,"]', text)}


def _cell(value: object) -> object:
    """A cell as the sheet shows it: 7 for 7.0, and an error's name rather than a gap."""
    return f"{value:.15g}" if isinstance(value, float) else getattr(value, "value", value)


def _main() -> None:
    with contextlib.suppress(ImportError, ValueError):  # Windows and macOS have no such cap
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    try:
        json.dump(_convert(sys.stdin.buffer.read(), int(sys.argv[1])), sys.stdout)
    except BaseException as error:  # a panic in the library is no Exception
        sys.exit(_TOO_LARGE if isinstance(error, MemoryError) or "limit exceeded" in str(error) else _DAMAGED)


if __name__ == "__main__":
    _main()
