"""Moves the seated bots, a short pause after each entry."""

import asyncio
import math
from functools import partial
from random import Random

from app.background import Background
from app.matches.writer import Writer
from app.realtime.live_match import LiveMatch
from domain.instants import Instant
from domain.match.bots import bot_act
from domain.match.entries import Act
from domain.match.state import Match
from domain.match.views import legal_moves


class Bots:
    """The node that wrote an entry answers it. If that node dies, the timekeeper steps in."""

    def __init__(self, writer: Writer, background: Background, *, delay: float) -> None:
        self.delay = delay
        self._writer = writer
        self._background = background
        self._random = Random()

    def committed(self, live: LiveMatch) -> None:
        match = live.latest
        if any(seat.bot and legal_moves(match, seat.seat) for seat in match.seats):
            self._background.start(partial(self._move_after_pause, live, match.version))

    def act(self, match: Match, at: Instant) -> Act | None:
        return bot_act(match, at, self._random)

    async def _move_after_pause(self, live: LiveMatch, version: int) -> None:
        def intent(match: Match, at: Instant) -> Act | None:
            # A later entry brings a pause of its own.
            return self.act(match, at) if match.version == version else None

        # However long the pause is set, a bot must not lose on time.
        await asyncio.sleep(min(self.delay, (live.latest.settings.turn_seconds or math.inf) / 2))
        if live.version == version:
            await self._writer.write(live, intent)
