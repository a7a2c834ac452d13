"""Finds in the feed the matches of players that have ended, or were voided afterwards.

A stream's `id` is a position of the feed: it has sent every match of its player that ended up to
there. That also covers a match that began and ended while notifications were being lost.
"""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import any_, bindparam, select
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.columns import Id
from app.database.engine import Database
from app.eventstore.projections.player_matches import player_matches
from app.features.feed.feed import Feed
from app.features.feed.items import Position, Wanted, page_statement
from app.runtime.hub import Hub, Topic

ENDINGS_SECONDS = 1.0
_AT_ONCE = 1000

_ENDED = page_statement(Wanted(("match_ended", "match_voided")))
_PLAYERS = select(*player_matches.c["player_id", "match_id"]).where(
    player_matches.c.match_id == any_(bindparam("match_ids", type_=ARRAY(Id))),
    player_matches.c.player_id == any_(bindparam("player_ids", type_=ARRAY(Id))),
)


class Ending(NamedTuple):
    player_id: str
    match_id: str
    position: Position


# By a player's id.
MATCH_ENDED: Topic[Ending] = Topic("ended")


class Endings:
    def __init__(self, database: Database, hub: Hub, feed: Feed) -> None:
        # Subscribers have been told of all that ended between their coming and here.
        self.position = Position(0)
        self._database = database
        self._hub = hub
        self.feed = feed
        # However many streams resume from long ago, together they take one connection.
        self._looking_back = asyncio.Lock()

    async def keep_up(self) -> None:
        until = self.feed.latest
        while self.position < until and (player_ids := self._hub.keys(MATCH_ENDED)):
            endings, self.position = await self._read(player_ids, self.position, until)
            for each in endings:
                self._hub.publish(MATCH_ENDED, each.player_id, each)
        # Nobody is following, or a failover has lost items.
        self.position = until

    async def look_back(
        self, player_id: str, after: Position, until: Position
    ) -> tuple[list[Ending], Position]:
        """Some of the player's endings, and the position up to which there are no others."""
        async with self._looking_back:
            return await self._read([player_id], after, until)

    async def _read(
        self, player_ids: Iterable[str], after: Position, until: Position
    ) -> tuple[list[Ending], Position]:
        asked = [*player_ids]
        rows = await self._database.rows(_ENDED, {"after": after, "n": _AT_ONCE})
        if len(rows) == _AT_ONCE:
            until = min(until, rows[-1].position)
        if not (positions := {row.match_id: row.position for row in rows if row.position <= until}):
            return [], until
        rows = await self._database.rows(_PLAYERS, {"match_ids": [*positions], "player_ids": asked})
        endings = [Ending(player_id, match_id, positions[match_id]) for player_id, match_id in rows]
        return sorted(endings, key=lambda each: each.position), until
