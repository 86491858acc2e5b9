"""Where the service keeps things: Redis, or one SQLite file."""

import os
from pathlib import Path

from asknext.errors import InvalidError
from asknext_api.stores.base import Store

_REDIS_SCHEMES = {
    "redis",
    "rediss",
    "unix",
    "redis+cluster",
    "rediss+cluster",
    "redis+sentinel",
    "rediss+sentinel",
}


def open_store(url: str | None) -> Store:
    """The store at `url`, or with none the SQLite file in the data folder. Redis need not be up yet."""
    path = sqlite_path(url)
    if path:
        from asknext_api.stores.sqlite import SqliteStore

        return SqliteStore(path)
    from asknext_api.stores.redis import RedisStore

    return RedisStore(str(url))


def sqlite_path(url: str | None) -> Path | None:
    """The file that `url` names, or None if it names Redis."""
    if not url:
        return _data_folder() / "asknext.sqlite3"
    scheme, _, rest = url.partition("://")
    if scheme == "sqlite" and rest:
        return Path(rest).expanduser()
    if scheme in _REDIS_SCHEMES:
        return None
    raise InvalidError(  # the URL may hold a password, so it is not repeated
        "give a URL that starts with redis://, rediss://, unix://, redis+cluster://, redis+sentinel:// "
        "or sqlite://.",
        "store",
    )


def _data_folder() -> Path:
    if home := os.environ.get("ASKNEXT_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("asknext", appauthor=False)
