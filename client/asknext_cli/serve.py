"""`asknext serve`."""

import os
import sys

import click

store_option = click.option(
    "--store",
    metavar="URL",
    envvar="ASKNEXT_STORE",
    show_envvar=True,
    help="redis://, rediss://, unix://, redis+cluster://, redis+sentinel:// or sqlite://FILE.  "
    "[default: SQLite in the data folder]",
)


@click.command(context_settings={"show_default": True, "auto_envvar_prefix": "ASKNEXT"})
@store_option
@click.option("--host", default="127.0.0.1", help="Any but a loopback address needs ASKNEXT_TOKEN.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535))
@click.option("--workers", default=2, type=click.IntRange(1), help="Processes; one a core suits.")
@click.option(
    "--rate-limit", default=600, type=click.IntRange(0), help="Calls a minute for a user's token; 0 is any."
)
@click.option(
    "--retention-days",
    default=0.0,
    type=click.FloatRange(0, 36_500),
    help="Delete a session this long after its last change; 0 keeps it.",
)
@click.option("--cache-mb", default=512, type=click.IntRange(1), help="For compiled pools, in each worker.")
def serve(
    store: str | None,
    host: str,
    port: int,
    workers: int,
    rate_limit: int,
    retention_days: float,
    cache_mb: int,
) -> None:
    """Run the HTTP service. Its calls are described at /docs.

    If ASKNEXT_TOKEN is set, callers must send it, or a user's token made with it, as a bearer token.
    Each option can be set in the environment too, as in ASKNEXT_RATE_LIMIT.
    """
    if sys.platform == "win32":
        raise click.ClickException(
            "the service runs on gunicorn, which needs Linux, macOS, WSL or a container."
        )
    import math

    from asknext import matching
    from asknext_api import Config
    from asknext_api.runtime import server

    if model := os.environ.get(matching.MODEL_VARIABLE):
        from asknext.matching.meaning import load_model

        load_model(model)
    config = Config(rate_limit, math.ceil(retention_days * 86_400), cache_mb * 2**20)
    server.serve(store, os.environ.get("ASKNEXT_TOKEN", "").strip() or None, host, port, workers, config)
