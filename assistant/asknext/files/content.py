"""From a file's bytes to its text, within the limit on size."""

import gzip
import io
import zlib
from pathlib import Path

from asknext import limits
from asknext.errors import InvalidError, TooLargeError


def bytes_of(path: str | Path) -> bytes:
    """A file's bytes, and no more of them than it takes to see that it is past the limit."""
    with Path(path).open("rb") as file:
        return file.read(limits.FILE_BYTES + 1)


def unpacked(data: bytes, name: str) -> tuple[bytes, str]:
    """A file's content, and the suffix that names its format: `.csv` for both `a.csv` and `a.CSV.gz`."""
    name = name.lower()
    if name.endswith(".gz"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.FILE_BYTES + 1)
        except OSError, EOFError, zlib.error:
            raise InvalidError("the file is damaged, or was not packed by gzip.") from None
    if len(data) > limits.FILE_BYTES:
        raise TooLargeError(f"the file holds more than the limit of {limits.FILE_BYTES >> 20} MB.")
    _, dot, suffix = name.removesuffix(".gz").rpartition("/")[2].rpartition(".")
    return data, dot and dot + suffix


def text_of(data: bytes) -> str:
    """The text of a file in any common encoding."""
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise InvalidError("the file is not text. Is its suffix the right one?")
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise InvalidError("the file's encoding is damaged. Save it again as UTF-8.") from None
