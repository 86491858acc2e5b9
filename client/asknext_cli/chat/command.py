"""`asknext chat`: its options, and a sitting from start to summary."""

import contextlib
import getpass
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from asknext_cli.chat import display, opening
from asknext_cli.chat.conversation import converse
from asknext_cli.chat.keyboard import open_keyboard
from asknext_cli.chat.prompts import Finished, Prompts
from asknext_cli.chat.screen import INDENT, say, write
from asknext_cli.chat.state import Chat
from asknext_cli.chat.summary import summary
from asknext_cli.connect import connect
from asknext_cli.file_options import file_options, pool_name
from asknext_cli.terminal import plain
from asknext_client import Client, Session

if TYPE_CHECKING:
    from asknext.files import Options

_TIMEOUT = 10.0  # seconds: a person is waiting, and is soon asked whether to try again
_FILE_TIMEOUT = 60.0  # a server may need this long for a large table of cases


@click.command()
@click.argument("pool", required=False)
@click.option("-g", "--goal", help="What you are trying to work out, in your own words.")
@click.option("--resume", is_flag=True, help="Go on with your latest session, in POOL if one is named.")
@click.option("--new", is_flag=True, help="Start POOL empty, to fill with your own questions.")
@click.option("--user", default=getpass.getuser, help="Whose pools and sessions.  [default: your login name]")
@click.option("--url", envvar="ASKNEXT_URL", help="A server to use, in place of the local data folder.")
@click.option("--threshold", type=float, help="The insight at which the session is done.")
@click.option("--criterion", help="How gain is measured, in place of the pool's setting.")
@click.option("--policy", help="How questions are ordered, in place of the pool's setting.")
@click.option("--seed", type=int, help="Makes a policy's random choices repeatable.")
@file_options
def chat(
    pool: str | None, resume: bool, new: bool, user: str, url: str | None, options: Options, **choices: Any
) -> None:
    """Think a problem through, one question at a time.

    POOL is a pool's name, or a file of questions or of past cases. Every turn is saved as you go.
    """
    if resume and (new or any(choices[name] is not None for name in ("criterion", "policy", "seed"))):
        raise click.UsageError("--resume goes on with a session: only --goal and --threshold can change it.")
    timeout = _FILE_TIMEOUT if pool and Path(pool).is_file() else _TIMEOUT
    with (
        contextlib.suppress(Finished, EOFError, KeyboardInterrupt),
        open_keyboard() as keyboard,
        connect(url, timeout, retries=0 if keyboard.interactive else 3) as client,
    ):
        prompts = Prompts(keyboard)
        if resume:
            session = _resume(client, user, pool, choices)
        else:
            name = _pool_name(client, prompts, user, pool, new, options)
            if keyboard.interactive and (new or not pool) and not choices["goal"]:
                choices["goal"] = (
                    prompts.text("What are you trying to work out? (Enter to go without.)") or None
                )
            session = client.start(user, name, **choices)
        title = opening.titles(client, user).get(session.pool, session.pool)
        _sit(Chat(client, prompts, opening.with_an_end(client, session)), title)


def _pool_name(
    client: Client, prompts: Prompts, user: str, pool: str | None, new: bool, options: Options
) -> str:
    if new:
        return opening.create(client, user, pool)
    if pool and Path(pool).is_file():
        return opening.open_file(client, user, Path(pool), options)
    pools = opening.titles(client, user)
    if pool and pool not in pools:
        advice = "A goal goes after --goal." if " " in pool else f"The pools: {', '.join(pools)}."
        raise click.ClickException(f"{pool!r} is neither a file nor a pool. {advice}")
    return pool or opening.offer(prompts, pools)


def _resume(client: Client, user: str, pool: str | None, choices: dict[str, Any]) -> Session:
    session = opening.latest(client, user, pool_name(Path(pool)) if pool and Path(pool).is_file() else pool)
    changes = {name: value for name, value in choices.items() if value is not None}
    return client.update_session(session.id, **changes) if changes else session


def _sit(chat: Chat, title: str) -> None:
    """Converse. However that ends, the person leaves with what has been saved."""
    say(title, "strong", lead="")
    if chat.session.goal:
        say(chat.session.goal, lead="Goal: ")
    elif not chat.session.turns and chat.session.suggestions:
        say("Press g to say what you are working out: questions that match it rise.", "faint", lead="")
    if chat.session.turns:
        display.recap(chat.session)
    try:
        converse(chat)
    finally:
        if chat.session.turns or chat.session.outcome:
            say()
            say(f"Saved up to question {len(chat.session.turns)}. To go on:", "faint", lead="")
            write(f"{INDENT}{plain(_resume_command(chat.session))}\n\n{summary(chat.session, title)}")


def _resume_command(session: Session) -> str:
    context = click.get_current_context()
    words = ["asknext", "chat", session.pool, "--resume"]
    for name in ("user", "url"):
        if context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            words += [f"--{name}", context.params[name]]
    return shlex.join(words)
