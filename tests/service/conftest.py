import pytest

from tests.support.api import Api, plain_pool


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite://{tmp_path}/store.sqlite3"


@pytest.fixture(params=["redis", "sqlite"])
def store_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def api(store_url):
    """A worker on each store, with a shared pool `p` of eight questions."""
    with Api(store_url) as worker:
        worker.put("/v1/pools/p", plain_pool(8))
        yield worker


@pytest.fixture
def other(api, store_url):
    """A second worker on the same store."""
    with Api(store_url) as worker:
        yield worker


@pytest.fixture
def one(redis_url):
    """As `api`, for what does not depend on the store."""
    with Api(redis_url) as worker:
        worker.put("/v1/pools/p", plain_pool(8))
        yield worker
