"""A node inside the test process, so that a test can choose its clock and its games."""

import asyncio
import socket
import threading
from datetime import UTC, datetime, timedelta

import uvicorn

from app.runtime.settings import Settings
from app.server import root
from app.server.features import all_features
from app.server.run import server_config
from domain.installed import REGISTRY
from tests.support.api import Api
from tests.support.server import LOOPBACK
from tests.support.tools import eventually


class Clock:
    """Stands still until it is moved. Its nodes then look at once for what is due."""

    def __init__(self):
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.nodes = []

    def __call__(self):
        return self.now

    def advance(self, **amount):
        self.reach((self.now + timedelta(**amount)).isoformat())

    def reach(self, instant):
        self.now = datetime.fromisoformat(instant)
        for node in self.nodes:
            node.wake("clocks", "jobs", "tickets")

    def let_nodes_look(self):
        """Returns once each node has done all that is due for any match."""
        for node in self.nodes:
            node.keep_time()


class Node(Api):
    """A running node, and a spectator's client for it. Limits are off unless asked for."""

    def __init__(
        self,
        database_url,
        clock=None,
        registry=REGISTRY,
        guards=(),
        features=all_features,
        **settings,
    ):
        usual = {"rate_limits": False, "bot_delay": 0, "push_origins": (LOOPBACK,)}
        chosen = Settings(database_url=database_url, **usual | settings)
        self.database_url, self.clock = database_url, clock
        listener = socket.create_server(("127.0.0.1", settings.get("port", 0)))
        super().__init__(f"http://127.0.0.1:{listener.getsockname()[1]}")
        self.inside = root.Node(chosen, registry, clock, features)
        self.chores = {each.name: each for each in self.inside.chores}
        app = self.inside.application(*guards)

        def load():
            self._loop = asyncio.get_running_loop()
            return app

        self._server = uvicorn.Server(server_config(chosen, load))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started or not self._thread.is_alive())
        assert self._server.started
        if isinstance(clock, Clock):
            clock.nodes.append(self)

    def call(self, function, *arguments):
        self._loop.call_soon_threadsafe(function, *arguments)

    def wake(self, *chores):
        for name in chores:
            self.call(self.chores[name].wake)

    def keep_time(self):
        async def make_round(look=self.chores["clocks"].work):
            look.__self__._busy.clear()  # It would pass over a match that it has just attended.
            await look()
            await asyncio.gather(*(t for t in asyncio.all_tasks() if t.get_name() == "timeouts"))

        asyncio.run_coroutine_threadsafe(make_round(), self._loop).result(20)

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        if isinstance(self.clock, Clock) and self in self.clock.nodes:
            self.clock.nodes.remove(self)
        self.http.close()
        self._server.should_exit = True
        self._thread.join(20)
