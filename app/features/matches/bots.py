"""Moves the seated bots, a short pause after each entry, and behind people's moves."""

import asyncio
import math
from datetime import timedelta
from functools import partial
from random import Random

from msgspec.structs import replace

from app.features.matches.live.live_match import LiveMatch
from app.features.matches.topics import APPENDED
from app.features.matches.writer import Writer
from app.runtime.background import Background
from app.runtime.hub import EVERY, Hub
from app.runtime.logs import failure, log
from app.runtime.pacing import Lane
from domain.instants import Instant, later, moment
from domain.match.bots import awaits_bot, bot_act, is_for_people_first
from domain.match.entries import Act
from domain.match.faults import GameFault
from domain.match.interventions import abandon_act
from domain.match.state import Match

# Of the matches that no person is left in, so many are played at a time, and so many of their
# moves are on the way to the database. The other matches wait as ids, which take no memory.
MOST_ALONE = 200
_MOST_MOVING_ALONE = 4
# The node that wrote the last entry gets this long to move the bot itself.
_GRACE_SECONDS = 1.0

_WITH_PEOPLE, _ALONE = Lane("bots with people"), Lane("bots alone")


class Bots:
    """The node that wrote an entry answers it. If that node dies, this `Alarm` rings on any."""

    def __init__(self, writer: Writer, hub: Hub, background: Background, *, delay: float) -> None:
        self._delay = delay
        # The matches left to bots that this node has in hand, which the timekeeper can leave be.
        self.alone: set[str] = set()
        self._writer = writer
        self._background = background
        self._random = Random()
        # For each match in hand, the version that is still to be answered, if any.
        self._asked: dict[str, int | None] = {}
        self._places = asyncio.Semaphore(MOST_ALONE)
        self._moving_alone = asyncio.Semaphore(_MOST_MOVING_ALONE)
        hub.subscribe(APPENDED, EVERY, lambda _, live: self.answer(live))

    def next_at(self, match: Match, after: Instant) -> Instant | None:
        """It rings again and again while a bot is left waiting."""
        if not awaits_bot(match) or is_for_people_first(match):
            return None
        grace = round(self._delay + _GRACE_SECONDS, 3)
        waited = moment(max(after, match.at)) - moment(match.at)
        return later(match.at, (waited // timedelta(seconds=grace) + 1) * grace)

    async def ring(self, match: Match, now: Instant) -> None:
        live = await self._writer.cache.get_maybe_stale(match.id)
        if all(seat.bot or not seat.in_play for seat in match.seats):
            self._wake(live)  # Nobody is waiting, so it can take its turn.
        else:
            await self._writer.write(
                live, lambda latest, at: self.act(match, at) if latest.hash == match.hash else None
            )

    def answer(self, live: LiveMatch) -> None:
        match = live.latest
        if is_for_people_first(match):
            return
        may_cut_in = match.game.out_of_turn and match.status == "playing"
        if any(seat.bot for seat in match.seats) if may_cut_in else awaits_bot(match):
            self._wake(live)

    def _wake(self, live: LiveMatch) -> None:
        """Has the match's latest entry answered."""
        match_id = live.header.match_id
        if match_id not in self._asked:
            self._background.start("bots", partial(self._attend, match_id))
        self._asked[match_id] = live.version

    def act(self, match: Match, at: Instant) -> Act | None:
        return bot_act(match, at, self._random)

    async def _attend(self, match_id: str) -> None:
        try:
            if await self._play_with_people(match_id):
                self.alone.add(match_id)
                async with self._places:
                    await self._play_alone(match_id)
        finally:
            del self._asked[match_id]
            self.alone.discard(match_id)

    async def _play_with_people(self, match_id: str) -> bool:
        """Says whether they have all left."""
        live = await self._writer.cache.get_maybe_stale(match_id)
        while self._asked[match_id]:
            if not any(seat.in_play and not seat.bot for seat in live.latest.seats):
                return True
            if match := await self._after_pause(live):
                await self._move(live, match, _WITH_PEOPLE)
        return False

    async def _play_alone(self, match_id: str) -> None:
        live = await self._writer.cache.get_maybe_stale(match_id)
        while self._asked[match_id]:
            if match := await self._after_pause(live):
                async with self._moving_alone:
                    await self._move(live, match, _ALONE)

    async def _after_pause(self, live: LiveMatch) -> Match | None:
        """`None` if the match has moved on: a later entry brings a pause of its own."""
        match = live.latest
        version, self._asked[match.id] = self._asked[match.id], None
        # However long the pause is set, a bot must not lose on time.
        await asyncio.sleep(min(self._delay, (match.seconds_allowed or math.inf) / 2))
        return live.latest if live.version == version else None

    async def _move(self, live: LiveMatch, seen: Match, lane: Lane) -> None:
        try:
            act = await lane.run(partial(self.act, seen, seen.at))
        except GameFault as fault:
            log.error("game_failed", match_id=seen.id, **failure(fault))
            act = abandon_act("game_error", seen, seen.at)
        if act:
            await self._writer.write(
                live, lambda match, at: replace(act, at=at) if match.hash == seen.hash else None
            )
