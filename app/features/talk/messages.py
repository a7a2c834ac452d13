"""Sending a message, and reading those of a match."""

from typing import Annotated

from msgspec import Meta
from sqlalchemy import Executable, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.database.paging import AnyRow
from app.features.blocks.tables import has_blocked
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.live.repeats import key_reused
from app.features.matches.seats import seats_held
from app.features.players.sessions import unauthenticated
from app.features.players.store import lock_players
from app.features.talk.expiry import AFTER_THE_END
from app.features.talk.tables import conversations, messages, recipients
from app.http.limits import Allowance
from app.runtime.clock import Clock
from app.runtime.hub import Hub, Topic
from domain.instants import Instant, instant, moment
from domain.match.state import Match
from domain.refusals import Code, Refusal, VersionAhead
from domain.values import Value

# By a match's id, to every node: the number of its last message.
SAID_IN: Topic[int] = Topic("said_in")
# By a player's id, to every node: the serial of the last message for it.
SAID_TO: Topic[int] = Topic("said_to")


class Message(Value, frozen=True):
    """What a player said in a match. Show its `text` as text."""

    number: Annotated[int, Meta(description="Rises within the match, from 1. It may skip.")]
    at: Instant
    player_id: str
    text: str


def message_in(row: AnyRow) -> Message:
    return Message(row.number, instant(row.at), row.player_id, row.text)


def _sent_with(key: str, match_id: str, player_id: str) -> Executable:
    return select(messages).filter_by(player_id=player_id, match_id=match_id, idempotency_key=key)


class Messages:
    def __init__(
        self, database: Database, cache: MatchCache, hub: Hub, clock: Clock, allowance: Allowance
    ) -> None:
        self._database = database
        self._cache = cache
        self._hub = hub
        self._clock = clock
        self._allowance = allowance

    async def read(
        self, match_id: str, reader_id: str | None, after: int, limit: int
    ) -> list[Message]:
        """With no reader, as the operator."""
        match = (await self._cache.current(match_id)).latest
        later = select(messages).where(messages.c.match_id == match_id, messages.c.number > after)
        if reader_id:
            seats_held(match, reader_id)
            later = later.where(~has_blocked(reader_id, messages.c.player_id))
        rows = await self._database.rows(later.order_by(messages.c.number).limit(limit))
        if after and not rows:
            last = select(func.coalesce(func.max(conversations.c.last_number), 0))
            [(number,)] = await self._database.rows(last.filter_by(match_id=match_id))
            if after > number:
                raise VersionAhead("after", after, number)
        return [message_in(row) for row in rows]

    async def send(self, match_id: str, player_id: str, text: str, key: str | None) -> Message:
        match = (await self._cache.current(match_id)).latest
        # Before the checks, since a repeat gets its answer whatever has happened since.
        repeated = key and await self._database.rows(_sent_with(key, match_id, player_id))
        if not repeated:
            self._require_a_say(match, player_id)
        said = repeated[0] if repeated else await self._store(match, player_id, text, key)
        if said.text != text:
            raise key_reused()
        return message_in(said)

    async def _store(self, match: Match, player_id: str, text: str, key: str | None) -> AnyRow:
        seated = {seat.player_id for seat in match.seats if seat.player_id}
        async with self._database.transaction() as connection:
            # Under these locks, each player's messages commit in the order of their serials.
            if player_id not in (hearers := await lock_players(connection, seated)):
                raise unauthenticated()
            # A repeat may have raced this request.
            raced = key and (await connection.execute(_sent_with(key, match.id, player_id))).all()
            if raced:
                return raced[0]
            said = await self._add(connection, match, player_id, text, key)
            rows = [{"player_id": each, "serial": said.serial} for each in hearers]
            await connection.execute(insert(recipients).values(rows))
        self._hub.broadcast(SAID_IN, match.id, said.number)
        for each in hearers:
            self._hub.broadcast(SAID_TO, each, said.serial)
        return said

    def _require_a_say(self, match: Match, player_id: str) -> None:
        seats_held(match, player_id)
        if match.over and moment(match.at) + AFTER_THE_END <= self._clock():
            raise Refusal(
                Code.MATCH_OVER,
                f"It ended over {AFTER_THE_END.days} days ago, and keeps no more messages.",
                f"Terminó hace más de {AFTER_THE_END.days} días, y ya no guarda mensajes.",
            )
        self._allowance.spend(player_id)

    async def _add(
        self, connection: AsyncConnection, match: Match, player_id: str, text: str, key: str | None
    ) -> AnyRow:
        begin = insert(conversations).values((match.id, 1, moment(match.at)))
        counting = begin.on_conflict_do_update(
            index_elements=conversations.primary_key,
            set_={"last_number": conversations.c.last_number + 1},
        )
        adding = insert(messages).values(
            match_id=match.id,
            number=await connection.scalar(counting.returning(conversations.c.last_number)),
            at=self._clock(),
            player_id=player_id,
            text=text,
            idempotency_key=key,
        )
        return (await connection.execute(adding.returning(*messages.c))).one()
