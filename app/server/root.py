"""The composition root: the one place that knows every part of a node."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar
from litestar.exceptions import HTTPException

from app.api.dispatch import options_routes, route_for
from app.api.edge import Edge
from app.api.files import web_routes
from app.api.limits import Limits
from app.api.openapi import documentation_routes
from app.api.problems import answer_exception
from app.api.routes import OPERATIONS
from app.api.services import Services
from app.audits.signing import Signer
from app.background import Background
from app.clock import Clock, system_clock
from app.live.histories import Histories
from app.live.news import News
from app.matches.bots import Bots
from app.matches.commands import Commands
from app.matches.lobbies import Lobbies
from app.matches.timekeeper import ROUND_SECONDS, Timekeeper
from app.matches.writer import Writer
from app.players.credentials import Credentials
from app.players.sessions import REVOCATION_CHECK_SECONDS, Sessions
from app.settings import Settings
from app.store.appender import Appender
from app.store.database import Database
from domain.registry import SHELF
from domain.shelf import Shelf

# How long a watcher waits at most for an entry whose news was lost.
WATCH_CHECK_SECONDS = 2.0
_RECONNECT_SECONDS = 0.5


def build_app(settings: Settings, shelf: Shelf = SHELF, clock: Clock = system_clock) -> Edge:
    """The ASGI application, for a migrated database. Serve it with `run.server_config`."""
    services: Services

    @asynccontextmanager
    async def lifespan(_: Litestar) -> AsyncIterator[None]:
        nonlocal services
        async with running_node(settings, shelf, clock) as services:
            yield

    operations = [operation for group in OPERATIONS.values() for operation in group]
    api = [route_for(operation, lambda: services) for operation in operations]
    app = Litestar(
        [*options_routes(operations), *api, *documentation_routes(shelf), *web_routes()],
        lifespan=[lifespan],
        exception_handlers={HTTPException: answer_exception, Exception: answer_exception},
        logging_config=None,
        openapi_config=None,
        debug=False,
    )
    return Edge(app, settings.cors_origins)


@asynccontextmanager
async def running_node(settings: Settings, shelf: Shelf, clock: Clock) -> AsyncIterator[Services]:
    async with Database(settings.database_url) as database:
        background = Background()
        sessions = Sessions(database)
        histories = Histories(
            database, shelf, background, most_bytes=settings.cache_megabytes * 2**20
        )
        news = News(database, histories)
        writer = Writer(histories, await Appender.suited_to(database), news, clock)
        bots = Bots(writer, background, delay=settings.bot_delay)
        writer.after_commit = bots.notice
        timekeeper = Timekeeper(database, histories, writer, bots, background, clock)
        services = Services(
            shelf=shelf,
            clock=clock,
            database=database,
            sessions=sessions,
            credentials=Credentials(database, sessions),
            histories=histories,
            lobbies=Lobbies(database, histories, writer, clock),
            commands=Commands(histories, writer),
            signer=await Signer.load(database, settings.signing_key_file),
            limits=Limits(settings),
        )
        # Before any token is cached, so that no revocation falls between the two.
        await sessions.follow_revocations()
        background.repeat(sessions.follow_revocations, pause=REVOCATION_CHECK_SECONDS)
        background.repeat(news.keep_in_touch, pause=_RECONNECT_SECONDS)
        background.repeat(histories.check_watched, pause=WATCH_CHECK_SECONDS)
        background.repeat(timekeeper.make_round, pause=ROUND_SECONDS)
        try:
            yield services
        finally:
            await background.stop()
