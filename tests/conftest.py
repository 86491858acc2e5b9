"""Fixtures for any test that needs Redis or a running service."""

import pytest

from tests.support.processes import Redis, Server


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    """This test process's own Redis."""
    with Redis(tmp_path_factory.mktemp("redis")) as running:
        yield running


@pytest.fixture
def redis_url(redis_server):
    """An empty Redis database."""
    redis_server.call("FLUSHDB")
    return f"{redis_server.url}/0"


@pytest.fixture(scope="session")
def shared_server(redis_server, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), f"{redis_server.url}/1") as running:
        yield running


@pytest.fixture
def server(shared_server, redis_server):
    """A real `asknext serve` with two workers and no token, at `.url`, on an empty Redis database."""
    redis_server.call("EVAL", "redis.call('SELECT', 1) redis.call('FLUSHDB')", 0)
    return shared_server
