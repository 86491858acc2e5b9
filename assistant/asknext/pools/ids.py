"""What an id may be, and the id of a question that has none."""

import hashlib
import re

from asknext import limits
from asknext.errors import InvalidError

_LONGEST_SLUG = 48


def check_id(name: str, field: str) -> str:
    """Return `name` if it can serve as an id, which has to survive being a segment of a URL."""
    if not isinstance(name, str):
        raise InvalidError(f"an id is a string, not a {type(name).__name__}.", field)
    if (
        0 < len(name) <= limits.ID_CHARACTERS
        and name.isprintable()
        and "/" not in name
        and name not in (".", "..")
    ):
        return name
    raise InvalidError(
        f'{name[:40]!r} is no id: an id has 1 to {limits.ID_CHARACTERS} printable characters, no "/", '
        'and is not "." or "..".',
        field,
    )


def id_from_text(text: str) -> str:
    """A readable id that depends on this text alone. A digest stands in for whatever the words leave out."""
    plain = " ".join(text.casefold().split()).rstrip("?？.。! ")
    slug = "-".join(re.findall(r"\w+", plain))
    if 0 < len(slug) <= _LONGEST_SLUG and slug == plain.replace(" ", "-"):
        return slug
    digest = hashlib.blake2s(plain.encode(errors="replace"), digest_size=4).hexdigest()
    return f"{slug[:_LONGEST_SLUG]}-{digest}".strip("-")
