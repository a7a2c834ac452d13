"""`tapete serve`: bind, migrate, serve in one process or several, and stop on a signal."""

import asyncio
import gc
import multiprocessing
import os
import resource
import signal
import socket
import tempfile
import threading
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

import uvicorn
from sqlalchemy import select, true
from uvicorn.config import STARTUP_FAILURE

from app.database.engine import Database
from app.database.failures import explained
from app.database.origin import IS_A_COPY
from app.database.uptime import BEAT_SECONDS
from app.features.audits.keys import load_signer
from app.runtime import logs, metrics
from app.runtime.settings import Settings, StartupError
from app.runtime.unavailable import Unavailable
from app.server import schema
from app.server.homes import Homes
from app.server.http_protocol import http_protocol
from app.server.root import Node
from app.server.workers import AnnouncingServer, Supervisor

# Commands in flight get this long after SIGTERM, which leaves time to exit within five seconds.
_GRACE_SECONDS = 2
# Longer than nginx keeps an idle connection, so that it never sends on one that we are closing.
_KEEP_ALIVE_SECONDS = 75
_BACKLOG = 4096
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def serve(settings: Settings) -> None:
    _allow_many_connections()
    with _bound_socket(settings) as listener:
        asyncio.run(_prepare_database(settings))
        homes = Homes(settings.workers) if settings.workers > 1 else None
        config = server_config(settings, partial(_load_app, settings), homes)
        # uvicorn raises the signal again once it has stopped; it has been dealt with by then.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: None)
        if not homes:
            AnnouncingServer(config).run([listener])
            return
        with tempfile.TemporaryDirectory(prefix="tapete-metrics-") as directory:
            os.environ[metrics.SHARED_DIRECTORY] = directory
            workers = Supervisor(config, [listener], homes)
            workers.run()
        if any(worker.exitcode == STARTUP_FAILURE for worker in workers.processes):
            raise StartupError("A worker could not start again; the lines above say why.")


def server_config(
    settings: Settings, app_factory: Any, homes: Homes | None = None
) -> uvicorn.Config:
    return uvicorn.Config(
        app_factory,
        factory=True,
        host=settings.host,
        port=settings.port,
        workers=settings.workers,
        http=http_protocol(settings, homes),
        ws="none",
        lifespan="on",
        interface="asgi3",
        log_config=None,
        access_log=False,
        server_header=False,
        # Left to itself, uvicorn believes whatever comes from 127.0.0.1.
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=list(settings.trusted_proxies),
        backlog=_BACKLOG,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_GRACE_SECONDS,
        timeout_worker_healthcheck=30,
    )


def _load_app(settings: Settings) -> Any:
    logs.configure(settings.log_level)
    if supervisor := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=(supervisor,), daemon=True).start()
    app = (_Worker if supervisor else Node)(settings).application()
    # What is loaded by now lives for ever, so no collection need look at it again.
    gc.collect()
    gc.freeze()
    # By default, the objects of requests that only wait for their commit would set it off.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    return app


class _Worker(Node):
    """A worker that replaces another during an outage waits for the database, as the rest do."""

    async def prepare(self) -> None:
        # It has nothing to finish yet, and uvicorn would not stop it until it had started.
        graceful = signal.signal(signal.SIGTERM, signal.SIG_DFL)
        for tries in count():
            try:
                await super().prepare()
                break
            except Unavailable as error:
                if not tries:
                    logs.log.warning("worker_waiting", cause=error.cause)
                await asyncio.sleep(BEAT_SECONDS)
            except Exception as error:
                logs.log.error("worker_failed", **logs.failure(error))
                # At once: the supervisor would wait half a minute for a worker that is slow to end.
                os._exit(STARTUP_FAILURE)
        signal.signal(signal.SIGTERM, graceful)


def _stop_after(supervisor: multiprocessing.process.BaseProcess) -> None:
    """A worker that outlived a killed supervisor would keep the port from the next one."""
    supervisor.join()
    os.kill(os.getpid(), signal.SIGTERM)


async def _prepare_database(settings: Settings) -> None:
    await schema.migrate(settings.database_url)
    url, listen_url = settings.database_url, settings.listen_url
    async with Database(url, listen_url=listen_url) as database:
        with explained(url):
            if await database.rows(select(true()).where(IS_A_COPY)):
                raise StartupError(
                    "This database is a restored copy, whose hands in play may be known by now: "
                    "run `tapete restore` on it, with --nothing-lost if it was a planned move."
                )
            # Each worker loads the key again; a bad key file is reported once, here.
            await load_signer(database, settings.signing_key_file)
    with explained(listen_url or url):
        listener = await database.connect()
        listener.terminate()
    if not listener.hears:
        if listen_url:
            raise StartupError("--listen-url leads to a pooler too: give the direct URL.")
        logs.log.warning(
            "news_is_slow",
            advice="Behind this pooler, a move takes up to 2 s to reach other processes' streams. "
            "Give the database's direct URL as --listen-url.",
        )


def _bound_socket(settings: Settings) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(
            settings.host, settings.port, type=socket.SOCK_STREAM
        )[0]
        listener = socket.create_server(address[:2], family=family, backlog=_BACKLOG)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        why = os.strerror(number).lower() if number > 0 else "there is no such address"
        raise StartupError(
            f"Cannot listen on {settings.host!r}, port {settings.port}: {why}. "
            "Choose another with --host or --port."
        ) from None
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Also drops a reader that stalls with our data still in the kernel's buffer.
        milliseconds = int(settings.slow_reader_seconds * 1000)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, milliseconds)
    return listener


def _allow_many_connections() -> None:
    # The usual soft limit of 1,024 open files is far below --max-streams.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
