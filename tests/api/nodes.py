"""A node inside the test process, so that a test can choose its clock and its games."""

import socket
import threading
from datetime import UTC, datetime, timedelta

import uvicorn

from app.runtime.settings import Settings
from app.server import root
from app.server.run import server_config
from domain.installed import REGISTRY
from tests.support.api import Api
from tests.support.tools import eventually


class Clock:
    """Stands still until it is moved."""

    def __init__(self):
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self._readings = 0

    def __call__(self):
        self._readings += 1
        return self.now

    def advance(self, **amount):
        self.now += timedelta(**amount)

    def reach(self, instant):
        self.now = datetime.fromisoformat(instant)

    def let_nodes_look(self, nodes=1):
        """Returns once a search for due matches has begun and ended: each reads the clock."""
        enough = self._readings + nodes + 1
        eventually(lambda: self._readings >= enough)


class Node(Api):
    """A running node, and a spectator's client for it. Limits are off unless asked for."""

    def __init__(self, database_url, clock=None, registry=REGISTRY, guards=(), **settings):
        chosen = Settings(
            database_url=database_url, **{"rate_limits": False, "bot_delay": 0} | settings
        )
        self.database_url, self.clock = database_url, clock
        listener = socket.create_server(("127.0.0.1", 0))
        super().__init__(f"http://127.0.0.1:{listener.getsockname()[1]}")
        app = root.Node(chosen, registry, clock).application(*guards)
        self._server = uvicorn.Server(server_config(chosen, lambda: app))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started or not self._thread.is_alive())
        assert self._server.started

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.http.close()
        self._server.should_exit = True
        self._thread.join(20)
