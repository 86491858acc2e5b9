"""Reading, listing and deleting pools. `owner` is None for a shared pool."""

from itertools import islice

from asknext.pools.spec import PoolSpec
from asknext.report import Report, report
from asknext_api.errors import ConflictError
from asknext_api.persistence.database import Database
from asknext_api.persistence.deletions import count_extenders, delete_own_pool, delete_shared_pool
from asknext_api.persistence.pool_refs import no_pool, own_pool, pool_for, pool_of, pools_of, read_revision
from asknext_api.persistence.user_pool import open_pool
from asknext_api.schemas import Paging, PoolPage, PoolSummary


def spec_of(db: Database, owner: str | None, name: str) -> PoolSpec:
    return read_revision(db, pool_of(db, owner, name)).spec


def report_on(db: Database, user: str | None, name: str) -> Report:
    """What the pool that a session of this user would use has learned."""
    pool = db.retrying(name, lambda: open_pool(db, pool_for(db, user, name), user))
    model = pool.snapshot()
    return db.config.offload(pool.stored_bytes, lambda: report(model))


def listing(db: Database, owner: str | None, paging: Paging) -> PoolPage:
    page = list(islice(pools_of(db, owner, paging.cursor), paging.limit + 1))
    summaries = [
        PoolSummary(name, head.title, head.questions, head.hypotheses, head.extends)
        for name, head, *_ in page
    ]
    return PoolPage(summaries[: paging.limit], page[-2].name if len(page) > paging.limit else None)


def delete_shared(db: Database, name: str, force: bool) -> None:
    """Delete a shared pool with its sessions and learning. Only `force` takes users' extensions with it."""

    def attempt() -> bool:
        if not force and (extenders := count_extenders(db, name)):
            raise ConflictError(
                f"{extenders:,} of its users added questions of their own to this pool. "
                "Delete those pools first, or pass ?force=true to delete them too.",
                "force",
            )
        return delete_shared_pool(db, name)

    if not db.retrying(name, attempt):
        raise no_pool(name)


def delete_own(db: Database, owner: str, name: str) -> None:
    """Delete a user's pool, and whatever an earlier try left of it."""
    existed = own_pool(db, owner, name)
    delete_own_pool(db, owner, name)
    if not existed:
        raise no_pool(name)
