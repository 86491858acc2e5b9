"""Export and import, and stores of format 1."""

import gzip
import io
import json
import stat

import pytest
from click.testing import CliRunner

from asknext.errors import InvalidError
from asknext_api.errors import ConflictError, UnavailableError
from asknext_api.persistence import backup, keys
from asknext_api.stores import base as op
from asknext_cli.main import main
from tests.support import format_1
from tests.support.api import Api, contents, plain_pool, suggested


def exported(api):
    backup.export(api.store, file := io.BytesIO())
    return file


def data_of(api):
    return {where: data for where, data in contents(api.store).items() if where[1] != keys.IMPORTED}


def asknext(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


@pytest.fixture
def empty(tmp_path):
    with Api(f"sqlite://{tmp_path}/empty.sqlite3") as api:
        yield api


def test_the_commands_move_everything_from_redis_to_sqlite_and_back(redis_url, sqlite_url, tmp_path):
    with Api(redis_url) as source, Api(sqlite_url) as target:
        token = format_1.fill(source)
        source.start("idle", id="idle")
        assert asknext("export", file := tmp_path / "all.gz", "--store", redis_url).exit_code == 0
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert asknext("import", file, "--store", sqlite_url).exit_code == 0
        assert data_of(target) == data_of(source)
        assert "already" in asknext("import", file, "--store", sqlite_url).stderr

        source.turn("/v1/sessions/plain", "q4")
        piped = asknext("export", "--store", sqlite_url).stdout_bytes
        assert "--replace" in asknext("import", "--store", redis_url, input=piped).stderr
        assert asknext("import", "--replace", "--store", redis_url, input=piped).exit_code == 0
        lives = [source.store.run(tag, [op.lifetime(key)])[0] for tag, key in data_of(source)]
        assert sum(0 < seconds <= 86_400 for seconds in lives) == 1
        format_1.check(source, token)


def test_a_mistyped_store_is_not_exported_as_an_empty_one(tmp_path):
    result = asknext("export", tmp_path / "all.gz", "--store", f"sqlite://{tmp_path}/typo")
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: gzip.compress(text)[:-20], "not a whole"),
        (lambda text: gzip.compress(text[: text.rindex(b'{"type":"end"')]), "not a whole"),
        (lambda text: gzip.compress(text.replace(b'"edition"', b'"editions"')), "checksum"),
        (lambda text: gzip.compress(text.replace(b'"format":2', b'"format":3')), "upgrade"),
        (lambda text: b"questions: []", "not a whole"),
        (lambda text: b"", "not a whole"),
    ],
)
def test_a_spoiled_or_newer_file_writes_nothing(one, empty, spoil, cause):
    file = io.BytesIO(spoil(gzip.decompress(exported(one).getvalue())))
    before = contents(one.store)
    for target in (empty, one):
        with pytest.raises(InvalidError, match=cause):
            backup.restore(target.store, file, replace=True)
    assert (contents(empty.store), contents(one.store)) == ({}, before)


def test_an_import_can_be_run_again_after_a_crash(one, empty, monkeypatch):
    token, run, trips = format_1.fill(one), empty.store.run, iter(range(6))
    file = exported(one)

    def failing(tag, batch):
        if next(trips, None) is None:
            raise UnavailableError("down")
        return run(tag, batch)

    with monkeypatch.context() as patched:
        patched.setattr(empty.store, "run", failing)
        with pytest.raises(UnavailableError):
            backup.restore(empty.store, file)
    assert 0 < len(data_of(empty)) < len(data_of(one))
    backup.restore(empty.store, file)
    assert data_of(empty) == data_of(one)
    format_1.check(empty, token)


def test_starters_as_they_came_are_no_obstacle_but_data_is(one, empty):
    empty.get("/v1/pools/decide")
    assert backup.restore(empty.store, exported(one))
    one.start()
    with pytest.raises(ConflictError):
        backup.restore(empty.store, exported(one))


def test_fifty_turns_a_move_and_fifty_more_learn_as_a_hundred_do(one, empty):
    def play(api, seeds):
        for seed in seeds:
            session = api.start(f"user{seed % 3}", seed=seed)
            for turn in range(5):
                api.turn(session, suggested(api.get(session))[0], useful=(seed + turn) % 3 == 0)

    play(one, range(10))
    backup.restore(empty.store, exported(one))
    for api in (one, empty):
        play(api, range(10, 20))
    unbroken, moved = (api.get(api.start("user0", seed=0))["suggestions"] for api in (one, empty))
    assert [each["score"] for each in moved] == pytest.approx([each["score"] for each in unbroken])
    assert empty.counts() == one.counts()


def test_data_of_a_newer_format_is_left_alone(one):
    one.store.run(keys.pool_partition("p"), [op.put(keys.HEAD, b"\x03new")])
    assert "upgrade" in one.put("/v1/pools/p", plain_pool(1), status=503)["detail"]


def fixture(name):
    return (format_1.FOLDER / name).read_bytes()


def test_an_export_of_format_1_opens(empty):
    backup.restore(empty.store, io.BytesIO(fixture("export.jsonl.gz")))
    format_1.check(empty, fixture("token.txt").decode())


def test_a_sqlite_file_of_format_1_opens(tmp_path):
    (tmp_path / "old").write_bytes(gzip.decompress(fixture("store.sqlite3.gz")))
    with Api(f"sqlite://{tmp_path}/old") as api:
        format_1.check(api, fixture("token.txt").decode())


def test_a_redis_of_format_1_opens(redis_server, redis_url):
    for command, *words in json.loads(fixture("redis.json")):
        redis_server.call(command, *(word.encode("latin-1") for word in words))
    with Api(redis_url) as api:
        format_1.check(api, fixture("token.txt").decode())
