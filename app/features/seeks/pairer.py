"""The two jobs that turn seeks into invitations."""

import asyncio

from prometheus_client import Counter

from app.database.engine import Database
from app.database.uptime import Uptime
from app.features.lobbies.lobbies import Lobbies, MatchTerms
from app.features.ratings.leaderboards import ordinals
from app.features.seeks import pairings
from app.features.seeks.pairings import Pairing
from app.features.seeks.seating import seat
from app.features.seeks.seeks import A_DAY, LIFE
from app.jobs import Job, Kind, Run
from app.runtime.clock import Clock
from domain.match.commands import SERVER
from domain.match.decide import settle_options
from domain.rules import BotLevel

ANSWER_SECONDS = 20
# Seeks that come together are paired by their ratings, and not by who was first.
_GATHER_SECONDS = 0.1
_BOT: BotLevel = "hard"

_PAIRED = Counter("tapete_seeks_paired", "Seeks that were paired into an invitation.")


class Pairer:
    def __init__(self, database: Database, lobbies: Lobbies, clock: Clock, uptime: Uptime) -> None:
        self._database = database
        self._lobbies = lobbies
        self._clock = clock
        self._uptime = uptime
        games = [game.id for game in lobbies.registry]
        self.jobs = (
            Job(Kind[None]("pair_seeks"), self._pair, games, pairings.has_work(games), len(games)),
            Job(pairings.INVITE, self._invite_all, at_once=1),
        )

    async def _pair(self, run: Run[None]) -> None:
        await asyncio.sleep(_GATHER_SECONDS)
        database, now, tables = self._database, self._clock(), []
        await pairings.prolong(database, now)
        # After an outage, players get time to renew their seeks or open their streams again.
        if self._uptime.held_until(LIFE.total_seconds()) <= now:
            await pairings.expire(database, now)
        for queue, waiting in (await pairings.queues(database, run.key, now)).items():
            ids = [each.player_id for each in waiting]
            ratings = await ordinals(database, queue.game, ids) if len(ids) > queue.seats else {}
            tables += [(queue, table) for table in seat(waiting, queue.seats, ratings, now)]
        if tables:
            _PAIRED.inc(
                sum(len(each.player_ids) for each in await pairings.claim(database, tables))
            )

    async def _invite_all(self, run: Run[list[Pairing]]) -> None:
        """One that fails holds up no other. On the next try, the ids of those made collide."""
        outcomes = await asyncio.gather(*map(self._invite, run.progress), return_exceptions=True)
        for error in filter(None, outcomes):
            raise error

    async def _invite(self, pairing: Pairing) -> None:
        game = self._lobbies.registry.latest(pairing.game)
        empty_seats = pairing.seats - len(pairing.player_ids)
        terms = MatchTerms(
            options=settle_options(game, {}),
            turn_seconds=pairing.turn_seconds,
            public=not empty_seats,
            bots=(_BOT,) * empty_seats,
            invite=tuple(pairing.player_ids),
            seated=False,
            lobby_seconds=A_DAY if pairing.turn_seconds == A_DAY else ANSWER_SECONDS,
            rated=not empty_seats,
        )
        await self._lobbies.open(pairing.match_id, SERVER, game, terms)
