"""Sessions and their turns."""

from msgspec import UNSET
from msgspec.structs import asdict, replace

from asknext.learning import Profiles
from asknext.pools.ids import check_id
from asknext.sessions import commands
from asknext.sessions.allowance import Allowance
from asknext.sessions.session import Amendment, Reply, Session
from asknext.sessions.views import SessionView
from asknext.state.model import Model
from asknext_api.http.routing import Call, route
from asknext_api.schemas import Conclusion, NewSession, ReplyPatch, SessionPage, SessionPaging, Viewing
from asknext_api.usecases import sessions, turns

_SESSION = "/v1/sessions/{id}"
_TURN = "/v1/sessions/{id}/turns/{question}"
_START = {"id": "ticket-1042", "user": "ana", "pool": "printer", "goal": "nothing prints"}


@route("POST", "/v1/sessions", status=201, example=_START)
def start_session(call: Call, body: NewSession, query: Viewing) -> SessionView:
    """Start a session.

    It uses the user's own pool of that name if there is one, else the shared one.
    """
    call.user_key(body.user)
    check_id(body.pool, "pool")
    return sessions.start(call.db, body, query)


@route("GET", _SESSION)
def get_session(call: Call, id: str, query: Viewing) -> SessionView:
    """See where a session stands, and what to ask next."""
    return sessions.look(call.db, call.caller, id, query)


@route("PATCH", _SESSION, example={"goal": "pages come out blank", "threshold": 4})
def amend_session(call: Call, id: str, body: Amendment, query: Viewing) -> SessionView:
    """Change a session's goal or threshold, or the hypotheses that are ruled out."""

    def command(model: Model, session: Session, profile: Profiles, allowance: Allowance) -> commands.Step:
        return commands.Step(commands.amend(model.pool, session, body), profile)

    return turns.play(call.db, call.caller, id, command, query)


@route("DELETE", _SESSION)
def delete_session(call: Call, id: str) -> None:
    """Delete a session.

    Its case goes with it. What its turns taught stays: undo them first to take that back.
    """
    sessions.delete(call.db, call.caller, id)


@route("GET", "/v1/users/{user}/sessions")
def list_sessions(call: Call, user: str, query: SessionPaging) -> SessionPage:
    """List a user's sessions, newest first."""
    return sessions.listing(call.db, call.user_key(user), query)


@route("PUT", _TURN, example={"answer": "yes", "useful": True})
def put_turn(call: Call, id: str, question: str, body: Reply, query: Viewing) -> SessionView:
    """Record a turn.

    `{}` skips the question. Sending the same body again changes nothing; a different one corrects the turn.
    """

    def command(model: Model, session: Session, profile: Profiles, allowance: Allowance) -> commands.Step:
        return commands.put_turn(model, session, profile, question, body, allowance)

    return turns.play(call.db, call.caller, id, command, query)


@route("PATCH", _TURN, example={"useful": False})
def patch_turn(call: Call, id: str, question: str, body: ReplyPatch, query: Viewing) -> SessionView:
    """Change part of a turn, as for a late rating."""
    fields = {name: value for name, value in asdict(body).items() if value is not UNSET}

    def command(model: Model, session: Session, profile: Profiles, allowance: Allowance) -> commands.Step:
        reply = replace(commands.reply_so_far(model.pool, session, question), **fields)
        return commands.put_turn(model, session, profile, question, reply, allowance)

    return turns.play(call.db, call.caller, id, command, query)


@route("DELETE", _TURN)
def undo_turn(call: Call, id: str, question: str, query: Viewing) -> SessionView:
    """Undo a turn, with what it taught."""

    def command(model: Model, session: Session, profile: Profiles, allowance: Allowance) -> commands.Step:
        return commands.undo_turn(model.pool, session, profile, question, allowance)

    return turns.play(call.db, call.caller, id, command, query)


@route("PUT", f"{_SESSION}/outcome", example={"hypothesis": "jam"})
def put_outcome(call: Call, id: str, body: Conclusion, query: Viewing) -> SessionView:
    """Say what it turned out to be.

    The session becomes a case of its pool. Name the cause by its id or its text; it may be a new one.
    """
    return turns.conclude(call.db, call.caller, id, body.hypothesis, query)


@route("DELETE", f"{_SESSION}/outcome")
def delete_outcome(call: Call, id: str, query: Viewing) -> SessionView:
    """Take an outcome back, with its case."""
    return turns.conclude(call.db, call.caller, id, None, query)
