"""A player's own seeks."""

from datetime import timedelta
from typing import Annotated, Literal

from msgspec import Meta
from sqlalchemy import case, select
from sqlalchemy.dialects.postgresql import insert

from app.database.engine import Database
from app.database.paging import AnyRow
from app.features.seeks.tables import seeks
from app.http.routing import Input
from app.jobs import Jobs
from app.runtime.clock import Clock
from app.runtime.ids import is_id, new_id
from domain.instants import Instant, instant
from domain.values import Value

LIFE = timedelta(seconds=60)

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
_adding = insert(seeks)
_new = _adding.excluded
_same_queue = (seeks.c.seats == _new.seats) & (seeks.c.turn_seconds == _new.turn_seconds)
# A seek that is being answered keeps its match, so renewing it cannot seat its player twice.
# Other terms make it another seek.
_PLACE = _adding.on_conflict_do_update(
    index_elements=seeks.c["player_id", "game"],
    set_={
        **{name: _new[name] for name in ("seats", "turn_seconds", "bots_after", "expires_at")},
        "since": case((_same_queue, seeks.c.since), else_=_new.since),
        "match_id": case((_same_queue, seeks.c.match_id)),
    },
).returning(*_SHOWN)


class Seeks:
    def __init__(self, database: Database, jobs: Jobs, clock: Clock) -> None:
        self._database = database
        self._jobs = jobs
        self._clock = clock

    async def place(self, player_id: str, wanted: NewSeek) -> Seek:
        now = self._clock()
        row = {
            "seek_id": new_id(),
            "player_id": player_id,
            "game": wanted.game,
            "seats": wanted.seats,
            "turn_seconds": wanted.turn_seconds,
            "bots_after": wanted.bots_after,
            "since": now,
            "expires_at": now + LIFE,
        }
        [stored] = await self._database.rows(_PLACE, row)
        self._jobs.wake()
        return _seek(stored)

    async def waiting(self, player_id: str) -> list[Seek]:
        mine = select(*_SHOWN).where(seeks.c.player_id == player_id, seeks.c.match_id.is_(None))
        return [_seek(row) for row in await self._database.rows(mine.order_by(seeks.c.since))]

    async def cancel(self, player_id: str, seek_id: str) -> bool:
        this = seeks.delete().where(seeks.c.player_id == player_id, seeks.c.seek_id == seek_id)
        return is_id(seek_id) and bool(await self._database.rows(this.returning(seeks.c.seek_id)))


def _seek(row: AnyRow) -> Seek:
    return Seek(row.seek_id, row.game, row.seats, row.turn_seconds, instant(row.expires_at))
