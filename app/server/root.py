"""The composition root: a node is the parts that play a match, and the features on top of them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar
from litestar.datastructures import State
from litestar.types import Guard

from app.http.edge import Edge
from app.http.openapi.routes import documentation_routes
from app.http.routing import application
from app.runtime.clock import Clock
from app.runtime.settings import Settings
from app.runtime.watchdog import watchdog
from app.server.parts import Parts
from app.server.wiring import accounts, competition, feed, matchmaking
from app.web.routes import web_routes
from domain.installed import REGISTRY
from domain.registry import GameRegistry


class Node:
    """Making one does no I/O. It needs a migrated database only while it is `running`.

    It goes by the database's clock, unless it is given another.
    """

    def __init__(
        self, settings: Settings, registry: GameRegistry = REGISTRY, clock: Clock | None = None
    ) -> None:
        self.parts = parts = Parts(settings, registry, clock)
        changes, consumers, the_feed = feed.wire(parts)
        lobbies, pairer = matchmaking.wire(parts, changes)
        competition.wire(parts, the_feed, consumers, lobbies, pairer)
        accounts.wire(parts, changes)

    @asynccontextmanager
    async def running(self, _: Litestar) -> AsyncIterator[None]:
        parts = self.parts
        async with parts.database:
            for prepare in parts.preparations:
                await prepare()
            for chore, pause in parts.chores:
                parts.background.repeat(chore, pause=pause)
            try:
                with watchdog():
                    yield
            finally:
                await parts.background.stop()

    def application(self, *guards: Guard) -> Edge:
        """The ASGI application. `guards` stand before every route."""
        parts = self.parts
        app = application(
            [*parts.controllers, *documentation_routes(self.document), *web_routes()],
            parts.services,
            guards=guards,
            openapi_config=None,
            lifespan=[self.running],
            state=State(parts.services | {"limits": parts.limits}),
        )
        return Edge(app, parts.settings.cors_origins)

    def document(self) -> bytes:
        # Imported late: it plays a match for its examples, and most nodes are never asked for it.
        from app.http.openapi.document import document_for

        return document_for(self.parts.controllers, self.parts.services, self.parts.registry)
