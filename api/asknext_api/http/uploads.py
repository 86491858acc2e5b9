"""The body of a request that holds a pool: JSON, or a person's own file."""

from asknext.errors import InvalidError, TooLargeError
from asknext.files import Options, Reading, read_pool
from asknext.pools.spec import PoolSpec
from asknext_api.http.routing import decode
from asknext_api.persistence.database import Database
from asknext_api.schemas import Upload

SUFFIXES = {
    "application/yaml": "yaml",
    "application/x-yaml": "yaml",
    "text/yaml": "yaml",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "text/markdown": "md",
    "text/plain": "txt",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": "xlsx",
}
_JSON = ("application/json", "application/x-www-form-urlencoded", "")  # the second is what `curl -d` says
_OBJECTS = 1_000_000  # three times the largest pool's; lists' limits apply only once they are in memory
_PACKING = 100  # how many times its own size a packed file may well hold


def read_upload(db: Database, data: bytes, content_type: str, query: Upload) -> tuple[Reading, int]:
    """The pool in a body, and about how many bytes it comes to."""
    media_type = content_type.partition(";")[0].strip().lower()
    if media_type.startswith("multipart/"):
        raise InvalidError(
            "send the file itself as the body, as `curl --data-binary @FILE` does.", "Content-Type"
        )
    if media_type == "text/plain" and data.startswith(b"{"):  # as a browser's fetch() labels any string
        media_type = "application/json"
    if not query.filename and media_type in _JSON:
        if data.count(b"{") > _OBJECTS:
            raise TooLargeError(f"it may hold {_OBJECTS:,} objects at most.", "body")
        return Reading(db.config.offload(len(data), lambda: decode(data, PoolSpec)), []), len(data)
    if not query.filename and media_type not in SUFFIXES:
        raise InvalidError(
            "name the file, as in ?filename=pool.csv, so that its format is known.", "filename"
        )
    name = query.filename or f"upload.{SUFFIXES[media_type]}"
    options, size = Options(query.label, query.ignore, query.blank), len(data) * _PACKING
    return db.config.offload(size, lambda: read_pool(data, name, options)), size
