"""Every call of the client, against a real server."""

import re

import msgspec
import pytest
import requests
from requests.adapters import HTTPAdapter

import asknext_client
from asknext.sessions import views
from asknext_api import schemas
from asknext_client import AccessError, Client, ConflictError, InvalidError, NotFoundError

LAMP = {
    "hypotheses": [{"id": "bulb"}, {"id": "fuse"}, {"id": "cut"}],
    "questions": [
        {"id": "room", "text": "Is the room dark?", "likelihood": {"bulb": 0.1, "fuse": 0.9, "cut": 0.9}},
        {"id": "street", "text": "Is the street dark?", "likelihood": {"bulb": 0.1, "fuse": 0.1, "cut": 0.9}},
    ],
}


class Recording(HTTPAdapter):
    def __init__(self):
        super().__init__()
        self.calls = set()

    def send(self, request, **options):
        self.calls.add(f"{request.method} {request.path_url.partition('?')[0]}")
        return super().send(request, **options)


@pytest.fixture
def client(server):
    with Client(server.url) as connected:
        yield connected


def play_a_session(client):
    client.put_pool("lamp", LAMP)
    started = client.start("ana", "lamp", id="t1", goal="no light", answers={"room": True}, explore=False)
    assert (started.answers, started) == ({"room": "yes"}, client.session("t1"))
    assert client.session("t1", exclude=["street", "room"]).suggestions == []
    assert client.answer("t1", "street", False, note="Lit.", limit=1).hypotheses[0].id == "fuse"
    [turn] = client.amend("t1", "street", useful=True, note=None).turns
    assert (turn.answer, turn.useful, turn.note) == ("no", True, None)
    assert client.undo("t1", "street").turns == []
    changed = client.update_session("t1", goal=None, ruled_out=["cut"])
    assert (changed.goal, changed.ruled_out) == (None, ("cut",))
    assert client.set_outcome("t1", "fuse").outcome == "fuse"
    assert client.set_outcome("t1", None).outcome is None
    assert [each.id for each in client.sessions("ana", "lamp")] == ["t1"]
    client.delete_session("t1")
    assert list(client.sessions("ana")) == []


def edit_a_pool(client, file, user):
    file.write_text("Ticket,Dark,Cause,Agent\n1,yes,fuse,al\n2,,bulb,bo\n")
    uploaded = client.upload_pool(
        "old", file, user=user, label="Cause", ignore=["Ticket", "Agent"], blank="no"
    )
    assert (uploaded.added, bool(uploaded.notes)) == (["Dark"], True)
    assert client.put_question("old", "new", {"text": "Is it new?"}, user=user).added == ["new"]
    client.delete_question("old", "new", user=user)
    assert client.purge_pool("old", user=user) == 1
    assert (
        len(client.pool("old", user=user)["questions"])
        == len(client.report("old", user=user)["questions"])
        == 1
    )
    client.delete_pool("old", user=user, force=user is None)
    assert "old" not in [each.name for each in client.pools(user=user)]


def look_after_a_user(client, url):
    client.put_pool("mine", {"extends": "lamp"}, user="ana")
    with Client(url, client.create_token("ana")) as hers:
        assert list(hers.export_user("ana")["pools"]) == ["mine"]
        client.revoke_tokens("ana")
        with pytest.raises(AccessError):
            hers.pool("mine", user="ana")
    assert client.export_user("ana")["tokens"] == 0
    client.erase_user("ana")
    assert list(client.pools(user="ana")) == []


def test_the_client_makes_every_call_of_the_api(server, tmp_path):
    recording = Recording()
    with Client(server.url, adapter=recording) as client:
        assert client.ready()
        play_a_session(client)
        edit_a_pool(client, tmp_path / "tickets.csv", None)
        edit_a_pool(client, tmp_path / "tickets.csv", "ana")
        look_after_a_user(client, server.url)
    paths = requests.get(f"{server.url}/openapi.json", timeout=30).json()["paths"]
    routes = [
        f"{method.upper()} {path}" for path in paths for method in paths[path] if path.startswith("/v1/")
    ]
    patterns = [re.compile(re.sub(r"{\w+}", "[^/]+", route)) for route in routes]
    assert len(patterns) > 25
    assert [each.pattern for each in patterns if not any(map(each.fullmatch, recording.calls))] == []


@pytest.mark.parametrize(
    "name", ["ana@example.com", "auth0|42", "}x{", "a b?c#d&e+f", "100%2F", "%2E%2E", "数据库"]
)
def test_any_id_survives_the_url(client, name):
    client.put_pool(name, {"questions": [{"id": name, "text": "Is it so?"}]}, user=name)
    client.start(name, name, id=name)
    assert client.session(name, exclude=[name]).suggestions == []
    session = client.answer(name, name, True)
    assert {session.id, session.user, session.pool, session.turns[0].question} == {name}


def test_lists_go_on_past_a_page(client):
    client.put_pool("one", {"questions": [{"text": "Is it so?"}]})
    started = [client.start("ana", "one").id for _ in range(schemas.Paging().limit + 1)]
    assert sorted(each.id for each in client.sessions("ana")) == sorted(started)


def test_the_services_errors_are_typed(client):
    client.put_pool("lamp", LAMP)
    client.start("ana", "lamp", id="t1")
    with pytest.raises(InvalidError, match=r"^answer: 'maybe' is no answer") as raised:
        client.answer("t1", "room", "maybe")
    assert raised.value.field == "answer"
    with pytest.raises(ConflictError):
        client.start("bo", "lamp", id="t1")
    with pytest.raises(NotFoundError):
        client.session("t2")


def shape(kind):
    """A type without its names and constraints. Any choice of strings counts as a string."""
    info = kind if isinstance(kind, msgspec.inspect.Type) else msgspec.inspect.type_info(kind)
    match info:
        case msgspec.inspect.StructType(fields=fields):
            return {field.encode_name: shape(field.type) for field in fields}
        case msgspec.inspect.UnionType(types=kinds):
            return sorted(map(shape, kinds), key=str)
        case msgspec.inspect.CollectionType(item_type=item) | msgspec.inspect.DictType(value_type=item):
            return type(info).__name__, shape(item)
        case msgspec.inspect.LiteralType():
            return "StrType"
    return type(info).__name__


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (asknext_client.Session, views.SessionView),
        (asknext_client.SessionSummary, schemas.SessionSummary),
        (asknext_client.PoolSummary, schemas.PoolSummary),
        (asknext_client.PoolChanges, schemas.PoolChanges),
    ],
)
def test_its_types_match_the_services(ours, theirs):
    assert shape(ours) == shape(theirs)
