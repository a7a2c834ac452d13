"""The composition root: the one place that knows every part of a node."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar
from litestar.datastructures import State
from litestar.types import Guard

from app.audits.notary import Notary
from app.audits.routes import AuditRoutes
from app.background import Background
from app.clock import Clock, system_clock
from app.database.engine import Database
from app.eventstore.group_commit import GroupCommit
from app.games.routes import GameRoutes
from app.health.routes import HealthRoutes
from app.http.edge import Edge
from app.http.limits import Limits
from app.http.openapi.routes import documentation_routes
from app.http.routing import application
from app.lists.pages import Pages
from app.lists.routes import ListRoutes
from app.lobbies.lobbies import Lobbies
from app.lobbies.match_routes import MatchRoutes
from app.lobbies.rematches import Rematches
from app.lobbies.room_codes import LEASES
from app.lobbies.room_routes import RoomRoutes
from app.matches.bots import Bots
from app.matches.command_routes import CommandRoutes
from app.matches.commands import CommandService
from app.matches.timekeeper import ROUND_SECONDS, Timekeeper
from app.matches.view_routes import ViewRoutes
from app.matches.writer import Writer
from app.players.credentials import Credentials
from app.players.routes import PlayerRoutes
from app.players.sessions import REVOCATION_CHECK_SECONDS, Sessions
from app.projections import PROJECTIONS
from app.realtime.match_cache import WATCH_CHECK_SECONDS, MatchCache
from app.realtime.news import RECONNECT_SECONDS, News
from app.settings import Settings
from app.web.routes import web_routes
from domain.registry import SHELF
from domain.shelf import Shelf

CONTROLLERS = (
    PlayerRoutes,
    GameRoutes,
    MatchRoutes,
    RoomRoutes,
    CommandRoutes,
    ViewRoutes,
    ListRoutes,
    AuditRoutes,
    HealthRoutes,
)
# All that commits together with an entry.
INLINE_WRITES = (*(write for each in PROJECTIONS for write in each.writes), LEASES)


class Node:
    """Making one does no I/O. It needs a migrated database only while it is `running`."""

    def __init__(
        self, settings: Settings, shelf: Shelf = SHELF, clock: Clock = system_clock
    ) -> None:
        self._settings, self._shelf = settings, shelf
        self.database = database = Database(settings.database_url)
        self.background = background = Background()
        self.sessions = Sessions(database)
        self.credentials = Credentials(database, self.sessions)
        self.cache = cache = MatchCache(
            database, shelf, background, settings.cache_megabytes * 2**20
        )
        self.group_commit = GroupCommit(database, INLINE_WRITES)
        writer = Writer(cache, self.group_commit, clock)
        bots = Bots(writer, background, delay=settings.bot_delay)
        self.news = News(database, cache)
        writer.listeners += [self.news, bots]
        self.timekeeper = Timekeeper(database, cache, writer, bots, background, clock)
        self.notary = Notary(database, cache, shelf, clock)
        lobbies = Lobbies(database, cache, writer, shelf, clock)
        # What a handler can ask for, by the name of its parameter.
        self.services = {
            "cache": cache,
            "commands": CommandService(cache, writer, shelf),
            "credentials": self.credentials,
            "database": database,
            "lobbies": lobbies,
            "notary": self.notary,
            "pages": Pages(database, shelf),
            "rematches": Rematches(cache, lobbies),
            "shelf": shelf,
        }

    @asynccontextmanager
    async def running(self, _: Litestar) -> AsyncIterator[None]:
        async with self.database:
            await self.group_commit.suit_the_database()
            await self.notary.load_key(self._settings.signing_key_file)
            # Before any token is cached, so that no revocation falls between the two.
            await self.sessions.follow_revocations()
            repeat = self.background.repeat
            repeat(self.sessions.follow_revocations, pause=REVOCATION_CHECK_SECONDS)
            repeat(self.news.keep_in_touch, pause=RECONNECT_SECONDS)
            repeat(self.cache.check_watched, pause=WATCH_CHECK_SECONDS)
            repeat(self.timekeeper.make_round, pause=ROUND_SECONDS)
            try:
                yield
            finally:
                await self.background.stop()

    def application(self, *guards: Guard) -> Edge:
        """The ASGI application. `guards` stand before every route."""
        app = application(
            [*CONTROLLERS, *documentation_routes(self.document), *web_routes()],
            self.services,
            guards=guards,
            openapi_config=None,
            lifespan=[self.running],
            # What guards and requests need, which Litestar gives no dependencies.
            state=State(self.services | {"limits": Limits(self._settings)}),
        )
        return Edge(app, self._settings.cors_origins)

    def document(self) -> bytes:
        # Imported late: it plays a match for its examples, and most nodes are never asked for it.
        from app.http.openapi.document import document_for

        return document_for(CONTROLLERS, self.services, self._shelf)
