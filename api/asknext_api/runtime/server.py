"""The app under gunicorn, with gevent workers."""

import contextlib
import dataclasses
import functools
import gc
import logging
import os
import resource
import shutil
import tempfile
import threading
import time
from typing import Any
from wsgiref.types import WSGIApplication

from gevent import monkey
from gevent.threadpool import ThreadPool
from gunicorn.app.base import BaseApplication

from asknext.errors import InvalidError
from asknext_api.config import Config
from asknext_api.errors import UnavailableError
from asknext_api.http.access import is_loopback
from asknext_api.http.app import create_app
from asknext_api.http.express import express
from asknext_api.persistence.clearing import sweep_if_due
from asknext_api.persistence.database import Database
from asknext_api.runtime.worker import Worker, run_in_thread
from asknext_api.stores import open_store

_CONNECTIONS = 10_000  # of one worker
_THREADS = 3  # of one worker, for slow work; each may hold a whole upload in memory
_SWEEP_CHECK_SECONDS = 600


def serve(store: str | None, token: str | None, host: str, port: int, workers: int, config: Config) -> None:
    """Run until a signal says to stop."""
    if not token and not is_loopback(host):
        raise InvalidError(f"others could reach {host}, so set ASKNEXT_TOKEN to a long random secret first.")
    monkey.patch_ssl()  # before redis-py takes names from it
    open_store(store).close()  # to fail now, rather than in every worker
    with contextlib.suppress(ValueError, OSError):
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (min(2 * _CONNECTIONS, most) if most > 0 else 10_240, most)
        )
    metrics = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="asknext-metrics-")
    settings = {
        "bind": f"[{host}]:{port}" if ":" in host else f"{host}:{port}",
        "workers": workers,
        "worker_class": Worker,
        "worker_connections": min(_CONNECTIONS, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 128),
        "keepalive": 5,  # also the time that a request's headers may take
        "timeout": 60,  # after which a worker whose event loop stands still is replaced
        "limit_request_line": 8190,
        "control_socket_disable": True,
        "forwarded_allow_ips": "",  # nothing here depends on what a proxy says
        "proc_name": "asknext",
        "on_exit": lambda _: shutil.rmtree(metrics, ignore_errors=True),
    }
    _Server(store, token, config, settings).run()


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(
        self, store: str | None, token: str | None, config: Config, settings: dict[str, Any]
    ) -> None:
        self._store, self._token, self._config, self._settings = store, token, config, settings
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        """Runs in each worker, once gevent has patched it."""
        from asknext_api.http.monitoring import Monitored

        logging.getLogger("asknext").handlers = logging.getLogger("gunicorn.error").handlers
        config = dataclasses.replace(
            self._config, run_in_thread=functools.partial(run_in_thread, ThreadPool(_THREADS))
        )
        app = create_app(self._store, self._token, config)
        threading.Thread(target=_sweep_daily, args=(app.extensions["asknext"],), daemon=True).start()
        gc.freeze()
        return Monitored(express(app))


def _sweep_daily(db: Database) -> None:
    while True:
        with contextlib.suppress(UnavailableError):
            sweep_if_due(db.store, db.config.retention)
        time.sleep(_SWEEP_CHECK_SECONDS)
