"""Slots seeks into invitations. Every node does this, and takes over what another left undone."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from datetime import datetime
from functools import partial

from prometheus_client import Counter

from app.database.engine import Database
from app.database.uptime import Uptime
from app.features.lobbies.lobbies import Lobbies, MatchTerms
from app.features.seeks import pairings
from app.features.seeks.pairings import Pairing
from app.features.seeks.seating import seat
from app.features.seeks.seeks import LIFE
from app.runtime.background import Background
from app.runtime.clock import Clock
from domain.match.commands import SERVER
from domain.match.decide import settle_options
from domain.rules import BotLevel

PAIRING_SECONDS = 0.5
ANSWER_SECONDS = 20
# As many as one commit takes. More at once would only hold up the moves of other matches.
_AT_ONCE = 50
_BOT: BotLevel = "hard"

_PAIRED = Counter("tapete_seeks_paired", "Seeks that were paired into an invitation.")

# From a game's id and players' ids to their ratings. A player who is left out has a newcomer's, 0.
Ratings = Callable[[str, Collection[str]], Awaitable[Mapping[str, float]]]


async def _unrated(game: str, player_ids: Collection[str]) -> Mapping[str, float]:
    return {}


class Pairer:
    def __init__(
        self,
        database: Database,
        lobbies: Lobbies,
        clock: Clock,
        uptime: Uptime,
        background: Background,
    ) -> None:
        self.ratings: Ratings = _unrated
        self._database = database
        self._lobbies = lobbies
        self._clock = clock
        self._uptime = uptime
        self._background = background

    async def make_round(self) -> None:
        if not await pairings.any_work(self._database):
            return
        now = self._clock()
        await pairings.prolong(self._database, now)
        # After an outage, players get time to renew their seeks or open their streams again.
        if self._uptime.held_until(LIFE.total_seconds()) <= now:
            await pairings.expire(self._database, now)
        due = await self._pair(now) + await pairings.take_over(self._database, now)
        for start in range(0, len(due), _AT_ONCE):
            await self._invite_all(due[start : start + _AT_ONCE])

    async def _pair(self, now: datetime) -> list[Pairing]:
        # Another node may offer games that this one lacks.
        games, tables = [game.id for game in self._lobbies.registry], []
        for queue, waiting in (await pairings.queues(self._database, now)).items():
            if queue.game in games:
                ids = [each.player_id for each in waiting]
                ratings = await self.ratings(queue.game, ids) if len(ids) > queue.seats else {}
                tables += [(queue, table) for table in seat(waiting, queue.seats, ratings, now)]
        made = await pairings.claim(self._database, tables, now) if tables else []
        _PAIRED.inc(sum(len(each.player_ids) for each in made))
        return made

    async def _invite_all(self, batch: list[Pairing]) -> None:
        """One that fails is logged and tried again later, and holds up no other."""
        made: list[str] = []

        async def invite(pairing: Pairing) -> None:
            await self._invite(pairing)
            made.append(pairing.match_id)

        await asyncio.wait([self._background.start(partial(invite, each)) for each in batch])
        await pairings.forget(self._database, made)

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
            lobby_seconds=ANSWER_SECONDS,
            rated=not empty_seats,
        )
        await self._lobbies.open(pairing.match_id, SERVER, game, terms)
