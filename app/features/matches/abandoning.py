"""Ending a match out of turn, as a void or a restore does. It needs nothing of the game."""

from functools import partial

import msgspec

from app.database.engine import Database
from app.eventstore import log, raw_log
from app.eventstore.append import Append
from app.eventstore.group_commit import GroupCommit
from app.features.matches.writer import Writer
from app.runtime.clock import Clock
from app.runtime.unavailable import Unavailable
from domain.instants import instant
from domain.match.decide import decide
from domain.match.interventions import Cause, abandon_act, without_game
from domain.match.state import Match
from domain.match.without_game import fold_without_game

_LAST_VERSION = 2**31 - 1


class Abandoning:
    def __init__(
        self, database: Database, writer: Writer, group_commit: GroupCommit, clock: Clock
    ) -> None:
        self._database = database
        self._writer = writer
        self._group_commit = group_commit
        self._clock = clock

    async def abandon(self, match_id: str, cause: Cause) -> Match:
        """The match at its end. One that is over already is left as it is."""
        try:
            live = await self._writer.cache.current(match_id)
        except Unavailable:
            raise
        except Exception:
            # Its game is not installed, or cannot read its log.
            if not (header := await log.read_header(self._database, match_id)):
                raise
            return await self._without_game(header, cause)
        await self._writer.write(live, partial(abandon_act, cause))
        return live.latest

    async def _without_game(self, header: log.MatchHeader, cause: Cause) -> Match:
        """It goes past the cache, since such a match cannot be shown to anybody."""
        stored = raw_log.documents(self._database, header.match_id, _LAST_VERSION)
        match = fold_without_game([msgspec.json.decode(each) async for each in stored])
        if not (act := abandon_act(cause, match, max(instant(self._clock()), match.at))):
            return match
        step = decide(match, header.seed, without_game(act))
        if not await self._group_commit.append(Append(header, match, step)):
            raise Unavailable("The match moved on meanwhile.")
        return step.match
