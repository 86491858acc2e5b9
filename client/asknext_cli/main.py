"""The `asknext` command. A subcommand is imported only when it runs, so that `--help` is instant."""

import importlib
import io
import os
import sys
from typing import Any

import click

# By name: the module, the command in it, and its line in the help.
_COMMANDS = {
    "chat": ("chat", "chat", "Think a problem through, one question at a time."),
    "serve": ("serve", "serve", "Run the HTTP service."),
    "simulate": ("simulate", "simulate", "Compare policies on simulated or recorded users."),
    "pools": ("pools", "pools", "List, show, check and add pools, and see what they learned."),
    "export": ("backup", "export", "Write everything in a store to a file."),
    "import": ("backup", "import_", "Read an export into a store."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, name, _ = _COMMANDS[cmd_name]
        command: click.Command = getattr(importlib.import_module(f"asknext_cli.{module}"), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, _, summary) in _COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError:
            raise
        except Exception as error:
            from asknext.errors import AsknextError
            from asknext_cli.terminal import plain
            from asknext_client import ClientError

            if isinstance(error, AsknextError | ClientError | OSError):
                raise click.ClickException(plain(str(error))) from error
            raise


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="asknext")
def main() -> None:
    """What should I ask next? Questions ranked by information and learned usefulness."""
    # Our matrices are small, and services and simulations bring their own processes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
