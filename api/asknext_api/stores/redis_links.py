"""Connections to Redis, made from a store's URL. None is opened before it is needed."""

import queue
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

import hiredis
import redis
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.connection import parse_url
from redis.retry import Retry
from redis.sentinel import Sentinel

from asknext.errors import InvalidError

_CONNECTIONS = 64  # of one worker
_PATIENCE = 2.0  # seconds, for a connection and for a reply
_SCAN_STEP = 1_000
_OPTIONS: dict[str, Any] = {
    "socket_timeout": _PATIENCE,
    "socket_connect_timeout": _PATIENCE,
    "retry": Retry(NoBackoff(), 0),
    "protocol": 2,
}


class ServerLink:
    """To one primary, on bare connections: redis-py's client and pool cost more than our script does."""

    def __init__(self, pool: redis.ConnectionPool) -> None:
        self._client = redis.Redis(connection_pool=pool)
        self._connections: list[Any] = [
            pool.connection_class(**pool.connection_kwargs) for _ in range(_CONNECTIONS)
        ]
        self._idle: queue.LifoQueue[Any] = queue.LifoQueue()
        for connection in self._connections:
            self._idle.put(connection)

    def send(self, *command: str | bytes | int) -> Any:
        try:
            connection = self._idle.get(timeout=_PATIENCE)
        except queue.Empty:
            raise redis.TimeoutError("every connection is busy") from None
        try:
            try:
                return _exchange(connection, command)
            except redis.ConnectionError:  # Redis may have restarted since this connection was last used
                return _exchange(connection, command)
        finally:
            self._idle.put(connection)

    def scan(self, pattern: str, kind: str) -> Iterator[bytes]:
        return self._client.scan_iter(pattern, _SCAN_STEP, kind)

    def close(self) -> None:
        self._client.connection_pool.disconnect()
        for connection in self._connections:
            connection.disconnect()


class ClusterLink:
    """To whichever primary of a Cluster holds a command's keys."""

    def __init__(self, nodes: list[ClusterNode], options: dict[str, Any]) -> None:
        self._nodes, self._options = nodes, options
        self._cluster: Any = None

    def send(self, *command: str | bytes | int) -> Any:
        return self._connected().execute_command(*command)

    def scan(self, pattern: str, kind: str) -> Iterator[bytes]:
        yield from self._connected().scan_iter(pattern, _SCAN_STEP, kind)

    def close(self) -> None:
        if self._cluster:
            self._cluster.close()

    def _connected(self) -> Any:
        self._cluster = self._cluster or redis.RedisCluster(
            startup_nodes=self._nodes, require_full_coverage=False, max_connections=10_000, **self._options
        )
        return self._cluster


def link_to(url: str) -> ServerLink | ClusterLink:
    """Raises InvalidError for a URL that cannot be read."""
    try:
        if "+" in urlsplit(url).scheme:
            return _link_to_several(url)
        return ServerLink(redis.ConnectionPool.from_url(url, **_OPTIONS))
    except ValueError, TypeError:
        raise InvalidError(
            "the URL cannot be read. Check its port, its options, the name of a Sentinel's primary, "
            "and that its password is percent-encoded.",
            "store",
        ) from None


def _link_to_several(url: str) -> ServerLink | ClusterLink:
    parts = urlsplit(url)
    scheme, _, topology = parts.scheme.partition("+")
    credentials, at, hosts = parts.netloc.rpartition("@")
    default_port = 6379 if topology == "cluster" else 26379
    addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
    nodes = [(each.hostname or "localhost", each.port or default_port) for each in addresses]
    primary, _, database = parts.path.strip("/").partition("/")
    options = _OPTIONS | parse_url(f"redis://{credentials}{at}/{database}?{parts.query}")  # type: ignore[no-untyped-call]
    tls = {name: value for name, value in options.items() if name.startswith("ssl_")} | {
        "ssl": scheme == "rediss"
    }
    if topology == "cluster":
        return ClusterLink([ClusterNode(*node) for node in nodes], options | tls)  # type: ignore[no-untyped-call]
    if not primary:
        raise ValueError("no primary")
    asking = _OPTIONS | tls | {"password": options.pop("sentinel_password", None)}
    sentinel: Any = Sentinel(nodes, sentinel_kwargs=asking)
    return ServerLink(sentinel.master_for(primary, **options | tls).connection_pool)


def _exchange(connection: Any, command: Any) -> Any:
    if not connection.is_connected:
        connection.connect()
    connection.send_packed_command([hiredis.pack_command(command)], check_health=False)
    return connection.read_response()
