"""A player's own seeks."""

import asyncio
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta
from sqlalchemy import ColumnElement, bindparam, case, select
from sqlalchemy.dialects.postgresql import insert

from app.database.engine import Database
from app.database.paging import AnyRow
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.writer import Writer
from app.features.seeks import pauses
from app.features.seeks.tables import seeks
from app.http.limits import Busy
from app.http.routing import Input
from app.jobs import Jobs
from app.runtime.clock import Clock
from app.runtime.ids import is_id, new_id
from domain.instants import Instant, instant
from domain.match.entries import Act
from domain.match.invitations import decline_act
from domain.match.state import Match
from domain.values import Value

LIFE = timedelta(seconds=60)
A_DAY = 86_400
# How a request waits for the invitation of a seek that has only just been paired.
_LOOKS, _SECONDS_BETWEEN_LOOKS = 60, 0.05

Pace = Annotated[
    Literal[30, 120, 86400],
    Meta(description="Seconds for each move. There are few choices, so that seekers meet."),
]


class NewSeek(Input, frozen=True):
    """The match that you would like. You meet those who ask for the same game, seats and clock."""

    game: Annotated[str, Meta(description="A game's `id`, such as `plaga` or `cazador`.")]
    seats: Annotated[int, Meta(ge=1, le=255, description="How many play, you among them.")]
    turn_seconds: Pace
    bots_after: Annotated[
        Annotated[int, Meta(ge=0, le=86_400)] | None,
        Meta(description="After so many seconds, bots take the empty seats."),
    ] = None


class Seek(Value, frozen=True):
    """A wish for rivals. `expires_at` is put off while your stream is open."""

    id: str
    game: str
    seats: int
    turn_seconds: Pace
    expires_at: Instant


_SHOWN = seeks.c["seek_id", "game", "seats", "turn_seconds", "expires_at"]
_RENEW = (
    seeks.update()
    .filter_by(player_id=bindparam("seeker"), game=bindparam("of_game"))
    .filter_by(seats=bindparam("with_seats"), turn_seconds=bindparam("pace"))
    .values(bots_after=bindparam("bots_after"), expires_at=bindparam("expires_at"))
    .returning(*_SHOWN)
)
_adding = insert(seeks)
_new = _adding.excluded
_same_queue = (seeks.c.seats == _new.seats) & (seeks.c.turn_seconds == _new.turn_seconds)
_unpaired = seeks.c.match_id.is_(None)
# A seek that is being answered keeps its match, so renewing it cannot seat its player twice.
_PLACE = _adding.on_conflict_do_update(
    index_elements=seeks.c["player_id", "game"],
    set_={
        **{name: _new[name] for name in ("seats", "turn_seconds", "bots_after", "expires_at")},
        "since": case((_same_queue, seeks.c.since), else_=_new.since),
    },
    where=_same_queue | _unpaired,
).returning(*_SHOWN)


def life_of(turn_seconds: int | None) -> timedelta:
    """With no stream open."""
    return timedelta(days=7) if turn_seconds == A_DAY else LIFE


class Seeks:
    def __init__(
        self, database: Database, cache: MatchCache, writer: Writer, jobs: Jobs, clock: Clock
    ) -> None:
        self._database = database
        self._cache = cache
        self._writer = writer
        self._jobs = jobs
        self._clock = clock

    async def place(self, player_id: str, wanted: NewSeek, spend: Callable[[str], None]) -> Seek:
        """`spend` is called for a seek that is new or has other terms, and may refuse."""
        now, queue = self._clock(), {"seats": wanted.seats, "turn_seconds": wanted.turn_seconds}
        life = {"bots_after": wanted.bots_after, "expires_at": now + life_of(wanted.turn_seconds)}
        whose = {"seeker": player_id, "of_game": wanted.game}
        terms = {"with_seats": wanted.seats, "pace": wanted.turn_seconds}
        if not (stored := await self._database.rows(_RENEW, whose | terms | life)):
            await pauses.require_none(self._database, player_id, now)
            spend(player_id)
            row = {"seek_id": new_id(), "player_id": player_id, "game": wanted.game, "since": now}
            while not (stored := await self._database.rows(_PLACE, row | queue | life)):
                await self._end(player_id, seeks.c.game == wanted.game)
        self._jobs.wake()
        return _seek(stored[0])

    async def waiting(self, player_id: str) -> list[Seek]:
        mine = select(*_SHOWN).where(seeks.c.player_id == player_id, _unpaired)
        return [_seek(row) for row in await self._database.rows(mine.order_by(seeks.c.since))]

    async def cancel(self, player_id: str, seek_id: str) -> bool:
        return is_id(seek_id) and await self._end(player_id, seeks.c.seek_id == seek_id)

    async def _end(self, player_id: str, which: ColumnElement[bool]) -> bool:
        """False if there is no such seek. One that is paired goes with the entry that declines."""
        this = (seeks.c.player_id == player_id) & which
        for _ in range(_LOOKS):
            waiting = seeks.delete().where(this, _unpaired).returning(seeks.c.seek_id)
            if await self._database.rows(waiting):
                return True
            if not (paired := await self._database.rows(select(seeks.c.match_id).where(this))):
                return False
            live = paired[0].match_id and await self._cache.find(paired[0].match_id)
            if live and await self._writer.write(live, partial(_declining, player_id)):
                return True
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        raise Busy(1)


def _declining(player_id: str, match: Match, at: Instant) -> Act | None:
    return decline_act(match, player_id, at) if match.status == "lobby" else None


def _seek(row: AnyRow) -> Seek:
    return Seek(row.seek_id, row.game, row.seats, row.turn_seconds, instant(row.expires_at))
