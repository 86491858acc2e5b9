"""The export and erasure of all that is a user's."""

from asknext_api.identity import user_key
from asknext_api.persistence.database import Database
from asknext_api.persistence.deletions import delete_user
from asknext_api.persistence.pool_refs import pools_of, read_revision
from asknext_api.persistence.sessions import sessions_of
from asknext_api.persistence.tokens import count_tokens, delete_tokens
from asknext_api.persistence.unit_of_work import begin_at
from asknext_api.schemas import UserExport, Viewing
from asknext_api.usecases.rendering import show


def export(db: Database, user_id: str) -> UserExport:
    user = user_key(user_id)
    pools = {pool.name: read_revision(db, pool).spec for pool in pools_of(db, user)}
    loaded = (db.retrying(user, begin_at, db, address) for address, _ in sessions_of(db, user))
    sessions = [show(work.pool, work.session, Viewing(0)) for work in loaded if work]
    return UserExport(user_id, pools, sessions, count_tokens(db, user))


def erase(db: Database, user: str) -> None:
    """Remove a user's tokens, pools, sessions, tastes and cases. Shared pools keep their anonymous sums."""
    delete_tokens(db, user)
    delete_user(db, user)
