"""The export and erasure of all that is a user's."""

from asknext_api import keys, logs
from asknext_api.bodies import UserExport, Viewing
from asknext_api.records import Outcome, unpack
from asknext_api.service import Service
from asknext_api.stores.base import Store, delete, drop, names, tail
from asknext_api.usecases import pools, tokens
from asknext_api.usecases.clearing import clear_members
from asknext_api.usecases.seats import sit
from asknext_api.usecases.sessions import sessions_of
from asknext_api.usecases.showing import show


def export(service: Service, user: str) -> UserExport:
    store, digest = service.store, keys.user_tag(user)
    own = {name: pools.spec_of(service, digest, name) for name, _ in pools.heads(service, digest)}
    sittings = (service.retrying(digest, sit, service, address) for address, _ in sessions_of(store, digest))
    sessions = [show(service, each.seat, each.kept.session, Viewing(0)) for each in sittings if each]
    return UserExport(user, own, sessions, len(list(names(store, digest, keys.TOKENS))))


def erase(service: Service, digest: str) -> None:
    """Remove a user's tokens, pools, sessions, tastes and cases. Shared pools keep their anonymous sums."""
    store = service.store
    tokens.revoke(service, digest)
    for name in names(store, digest, keys.POOLS):
        service.retrying(digest, pools.clear_own, store, digest, name)
        store.run(digest, [delete(keys.own_pool(name)), drop(keys.POOLS, name)])
    for tag in names(store, digest, keys.TAGS):
        service.retrying(digest, clear_members, store, tag, [digest])
        _withdraw_cases(store, tag, digest)
        store.run(digest, [drop(keys.TAGS, tag)])


def _withdraw_cases(store: Store, tag: str, digest: str) -> None:
    [entries] = store.run(tag, [tail(keys.OUTCOMES)])
    if theirs := [entry for entry in entries if unpack(entry, Outcome).member == digest]:
        store.run(tag, logs.withdrawal(*theirs))
