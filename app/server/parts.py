"""The parts that play a match, and the lists that the features built on them add to."""

from collections.abc import Awaitable, Callable
from typing import Any

from litestar import Controller
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.database.readiness import Readiness
from app.database.uptime import BEAT_SECONDS, Uptime
from app.eventstore.append import InlineWrite
from app.eventstore.group_commit import GroupCommit
from app.eventstore.projections import PROJECTIONS
from app.features.audits.notary import Notary
from app.features.audits.routes import AuditRoutes
from app.features.games.routes import GameRoutes
from app.features.health.routes import HealthRoutes
from app.features.matches.abandoning import Abandoning
from app.features.matches.bots import Bots
from app.features.matches.command_routes import CommandRoutes
from app.features.matches.commands import CommandService
from app.features.matches.lists import MatchLists
from app.features.matches.live.match_cache import WATCH_CHECK_SECONDS, MatchCache
from app.features.matches.live.notifications import RECONNECT_SECONDS, Notifications
from app.features.matches.timekeeper import ROUND_SECONDS, Timekeeper
from app.features.matches.view_routes import ViewRoutes
from app.features.matches.writer import Writer
from app.features.players.credentials import Credentials
from app.features.players.routes import PlayerRoutes
from app.features.players.sessions import REVOCATION_CHECK_SECONDS, Sessions
from app.features.players.tickets import RENEWAL_SECONDS, Tickets
from app.http.limits import Limits
from app.runtime.background import Background
from app.runtime.clock import Clock
from app.runtime.guarded_games import guarded
from app.runtime.settings import Settings
from domain.registry import GameRegistry

Work = Callable[[], Awaitable[object]]
# Puts a player's new id, the last argument, in place of its old one in a feature's tables.
Eraser = Callable[[AsyncConnection, str, str], Awaitable[None]]


class Parts:
    def __init__(self, settings: Settings, registry: GameRegistry, clock: Clock | None) -> None:
        self.settings = settings
        self.registry = registry = guarded(registry)
        # All that commits together with an entry.
        self.inline_writes: list[InlineWrite] = [w for each in PROJECTIONS for w in each.writes]
        self.erasers: list[Eraser] = []
        # Each takes a banned or erased player, by its id, out of a feature. A repeat does no harm.
        self.withdrawals: list[Callable[[str], Awaitable[object]]] = []

        self.database = database = Database(
            settings.database_url, pool_size=settings.pool_size, listen_url=settings.listen_url
        )
        self.uptime = uptime = Uptime(database)
        self.clock = clock = clock or uptime.clock
        self.background = background = Background()
        readiness = Readiness(database, uptime, background)
        self.limits = Limits(settings)
        self.sessions = Sessions(database)
        tickets = Tickets(database, clock)
        self.credentials = Credentials(database, self.sessions, tickets)
        self.cache = cache = MatchCache(
            database, registry, background, settings.cache_megabytes * 2**20
        )
        self.group_commit = GroupCommit(database, self.inline_writes)
        self.writer = writer = Writer(cache, self.group_commit, clock)
        self.abandoning = Abandoning(database, writer, self.group_commit, clock)
        bots = Bots(writer, background, delay=settings.bot_delay)
        self.news = Notifications(database, cache)
        writer.listeners += [self.news, bots]
        self.timekeeper = Timekeeper(database, cache, writer, bots, background, uptime, clock)
        self.notary = Notary(database, cache, registry, clock)
        self.pages = MatchLists(database, registry)

        self.controllers: list[type[Controller]] = [
            PlayerRoutes,
            GameRoutes,
            CommandRoutes,
            ViewRoutes,
            ListRoutes,
            AuditRoutes,
            HealthRoutes,
        ]
        # What a handler can ask for, by the name of its parameter.
        self.services: dict[str, Any] = {
            "cache": cache,
            "commands": CommandService(cache, writer, registry),
            "credentials": self.credentials,
            "database": database,
            "notary": self.notary,
            "lists": self.pages,
            "readiness": readiness,
            "registry": registry,
            "tickets": tickets,
        }
        # Done in order, before the first request. Each must be safe to repeat.
        self.preparations: list[Work] = [
            readiness.prepare,
            self.group_commit.detect_citus,
            lambda: self.notary.load_key(settings.signing_key_file),
            # Before any token is cached, so that no revocation falls between the two.
            self.sessions.follow_revocations,
        ]
        # Each is repeated while the node runs, with so many seconds of pause.
        self.chores: list[tuple[Work, float]] = [
            (readiness.check, BEAT_SECONDS),
            (self.sessions.follow_revocations, REVOCATION_CHECK_SECONDS),
            (tickets.renew, RENEWAL_SECONDS),
            (self.news.keep_in_touch, RECONNECT_SECONDS),
            (cache.check_watched, WATCH_CHECK_SECONDS),
            (self.timekeeper.make_round, ROUND_SECONDS),
        ]
