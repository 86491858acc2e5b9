"""Before the first question: which pool, and which session."""

import itertools
from pathlib import Path
from typing import TYPE_CHECKING

import click

from asknext_cli.chat.own_pool import OwnPool
from asknext_cli.chat.prompts import Prompts
from asknext_cli.chat.screen import say
from asknext_cli.file_options import pool_name
from asknext_client import Client, Session

if TYPE_CHECKING:
    from asknext.files import Options

DEFAULT_POOL = "decide"

_NEW_POOL = "my-questions"
_THRESHOLD = 5.0  # bit·utils: about five useful answers


def titles(client: Client, user: str) -> dict[str, str]:
    """The title of each pool that the user can open, by name: the default first, then their own."""
    own, shared = list(client.pools(user=user)), list(client.pools())
    given = {pool.name: pool.title for pool in (*shared, *own) if pool.title}
    names = sorted((pool.name for pool in (*own, *shared)), key=lambda name: name != DEFAULT_POOL)
    return {name: given.get(name, name) for name in names}


def offer(prompts: Prompts, pools: dict[str, str]) -> str:
    """The pool that the person chooses. A pipe holds answers, so it is not asked and gets the first."""
    if not pools:
        raise click.ClickException("there is no pool yet. Name a file, or start one with --new.")
    first = next(iter(pools))
    if not prompts.keyboard.interactive:
        return first
    say("What would you like help with?", "strong", lead="")
    options = {name: name if title == name else f"{title} ({name})" for name, title in pools.items()}
    return prompts.choose(options, enter=first) or first


def open_file(client: Client, user: str, file: Path, options: Options) -> str:
    """Make a file the user's own pool, under the file's name, and say how it was read."""
    from asknext.files import load_pool

    name, reading = pool_name(file), load_pool(file, options)
    OwnPool(client, user, name).load(reading.spec)
    for note in reading.notes:
        say(note, "faint", lead="")
    if not reading.spec.extends and any(pool.name == name for pool in client.pools()):
        say(f"For you, this file now stands in for the shared pool {name}.", "warning", lead="")
    return name


def create(client: Client, user: str, name: str | None) -> str:
    """Give the user an empty pool, under a name that is still free."""
    taken = titles(client, user)
    if name in taken:
        raise click.ClickException(
            f"there is a pool {name!r} already. Leave out --new, or give another name."
        )
    numbered = (f"{_NEW_POOL}-{number}" for number in itertools.count(2))
    name = name or next(each for each in itertools.chain([_NEW_POOL], numbered) if each not in taken)
    client.put_pool(name, {}, user=user)
    return name


def latest(client: Client, user: str, pool: str | None) -> Session:
    """The user's newest session that got as far as a turn, or else their newest."""
    sessions = itertools.chain(
        (each for each in client.sessions(user, pool) if each.turns), client.sessions(user, pool)
    )
    if (found := next(sessions, None)) is None:
        where = f" in {pool!r}" if pool else ""
        raise click.ClickException(
            f"{user} has no session{where} to resume. Leave out --resume to start one."
        )
    return client.session(found.id)


def with_an_end(client: Client, session: Session) -> Session:
    """A session that has neither a threshold nor a cause to find is given a threshold."""
    if session.threshold or session.hypotheses:
        return session
    return client.update_session(session.id, threshold=_THRESHOLD)
