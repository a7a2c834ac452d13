"""A node: the base, the features on it, and the application that serves them."""

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial

from litestar import Controller, Litestar
from litestar.datastructures import State
from litestar.types import Guard

from app.database.engine import Database
from app.database.notifications import RECONNECT_SECONDS, Notifications
from app.database.readiness import Readiness
from app.database.uptime import BEAT_SECONDS, Uptime
from app.feature import Base, Feature, FromAll
from app.http.edge import Edge
from app.http.limits import Limits
from app.http.openapi.routes import documentation_routes
from app.http.routing import application, supplied
from app.jobs import Jobs
from app.runtime.background import Background, Chore
from app.runtime.clock import Clock
from app.runtime.guarded_games import guarded
from app.runtime.hub import Hub
from app.runtime.settings import Settings
from app.runtime.watchdog import watchdog
from app.server.features import all_features
from app.web.routes import web_routes
from domain.installed import REGISTRY
from domain.registry import GameRegistry


class Node:
    """Making one does no I/O. It needs a migrated database only while it is `running`.

    It goes by the database's clock, unless it is given another.
    """

    def __init__(
        self,
        settings: Settings,
        registry: GameRegistry = REGISTRY,
        clock: Clock | None = None,
        features: Callable[[Base], list[Feature]] = all_features,
    ) -> None:
        self.base = base = _base(settings, guarded(registry), clock, lambda: self.features)
        self.features: list[Feature] = features(base)
        exchange = partial(base.notifications.exchange, base.hub.deliver)
        self.chores = [
            Chore("heartbeat", base.readiness.can_commit, BEAT_SECONDS),
            Chore("notifications", exchange, RECONNECT_SECONDS),
            *base.jobs.chores,
            *base.from_all(lambda each: each.chores),
        ]

    async def prepare(self) -> None:
        """It is safe to repeat."""
        await self.base.readiness.prepare()
        for prepare in self.base.from_all(lambda each: each.preparations):
            await prepare()
        await self.base.jobs.prepare()

    @asynccontextmanager
    async def running(self, _: Litestar) -> AsyncIterator[None]:
        async with self.base.database:
            await self.prepare()
            for chore in self.chores:
                self.base.background.repeat(chore)
            try:
                with watchdog():
                    yield
            finally:
                async with self.base.jobs.handing_back():
                    await self.base.background.stop()

    def application(self, *guards: Guard) -> Edge:
        """The ASGI application. `guards` stand before every route."""
        base = self.base
        services = _by_type(base.limits, base.hub, *base.from_all(lambda each: each.services))
        app = application(
            [*self._controllers(), *documentation_routes(self.document), *web_routes()],
            guards=guards,
            openapi_config=None,
            lifespan=[self.running],
            state=State({"services": services}),
        )
        return Edge(app, base.settings.cors_origins, base.readiness.was_ready)

    def document(self) -> bytes:
        # Imported late: it plays a match for its examples, and most nodes are never asked for it.
        from app.http.openapi.document import document_for

        return document_for(self._controllers(), self.base.registry)

    def _controllers(self) -> list[type[Controller]]:
        return [
            supplied(each, _by_type(self.base.database, self.base.registry, *feature.services))
            for feature in self.features
            for each in feature.routes
        ]


def _base(
    settings: Settings,
    registry: GameRegistry,
    clock: Clock | None,
    features: Callable[[], Iterable[Feature]],
) -> Base:
    database = Database(
        settings.database_url, pool_size=settings.pool_size, listen_url=settings.listen_url
    )
    uptime = Uptime(database)
    notifications = Notifications(database, uptime.node_id)
    readiness, hub = Readiness(database, uptime), Hub(notifications.send)
    clock, background = clock or uptime.clock, Background(readiness.can_commit)
    return Base(
        settings=settings,
        registry=registry,
        database=database,
        clock=clock,
        uptime=uptime,
        readiness=readiness,
        background=background,
        notifications=notifications,
        hub=hub,
        jobs=Jobs(database, clock, hub, background, FromAll(features, lambda each: each.jobs)),
        limits=Limits(settings),
        features=features,
    )


def _by_type(*services: object) -> dict[type, object]:
    return {type(each): each for each in services}
