"""Opening a match's log, and reading it back."""

from functools import cache
from itertools import chain
from typing import Any

import msgspec
from sqlalchemy import Text, bindparam, case, cast, exists, func, literal_column, select
from sqlalchemy.dialects.postgresql import insert

from app.store import rooms
from app.store.appending import Append, Idempotency, statement_for
from app.store.database import Database
from app.store.tables import entries, matches, room_leases
from domain.match.entries import FullEntry, entry_type
from domain.match.events import MatchEnded
from domain.rules import AnyGame
from domain.values import Value

PAGE = 500


class Binding(Value, frozen=True):
    """What is kept about a match besides its entries. `code` may have been leased out again."""

    match_id: str
    game: str
    rules_version: int
    seed: bytes
    rematch_id: str
    code: str | None = None

    def __repr__(self) -> str:
        return f"Binding({self.match_id})"  # Never the seed.


class Stored(Value, frozen=True):
    version: int
    hash: str
    # A full entry as JSON, left out for the one that the reader already has.
    document: str | None
    idempotency: Idempotency | None


_AT = func.to_char(
    func.timezone(literal_column("'UTC'"), entries.c.at),
    literal_column("""'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'"""),
)
_FIELDS = {name: entries.c[name] for name in FullEntry.__struct_fields__} | {"at": _AT}
_PAIRS: list[Any] = [(literal_column(f"'{name}'"), value) for name, value in _FIELDS.items()]
# A row of `entries` as the JSON text of a full entry.
DOCUMENT = cast(func.json_build_object(*chain(*_PAIRS)), Text)

_BINDING = (
    select(*matches.c["match_id", "game", "rules_version", "seed", "rematch_id"])
    .add_columns(room_leases.c.code)
    .outerjoin_from(matches, room_leases, room_leases.c.match_id == matches.c.match_id)
    .where(matches.c.match_id == bindparam("match_id"))
)
_FROM_VERSION = (
    select(
        *entries.c["version", "hash"],
        case((entries.c.version > bindparam("known"), DOCUMENT)),
        *entries.c["player_id", "idempotency_key", "request_digest"],
    )
    .where(entries.c.match_id == bindparam("match_id"), entries.c.version >= bindparam("known"))
    .order_by(entries.c.version)
    .limit(PAGE)
)
_ENDED = select(
    exists().where(
        entries.c.match_id == bindparam("match_id"),
        entries.c.version == matches.c.version,
        entries.c.events.contains([{"type": MatchEnded.__struct_config__.tag}]),
    )
).where(matches.c.match_id == bindparam("match_id"))
_OPEN = insert(matches).on_conflict_do_nothing().returning(matches.c.match_id)


async def open_log(
    database: Database, binding: Binding, first: Append, *, with_code: bool
) -> Binding | None:
    """Stores a new match, and leases it a room code. `None` if its id is taken already."""
    row = msgspec.structs.asdict(binding) | {"version": 0, "hash": ""}
    del row["code"]
    async with database.transaction() as transaction:
        if not await transaction.rows(_OPEN, row):
            return None
        await transaction.rows(*statement_for([first]))
        if with_code:
            code = await rooms.lease(transaction, binding.match_id, first.step.entry.at)
            return msgspec.structs.replace(binding, code=code)
        return binding


async def read_binding(database: Database, match_id: str) -> Binding | None:
    rows = await database.rows(_BINDING, {"match_id": match_id})
    return Binding(*rows[0]) if rows else None


async def read_from(database: Database, match_id: str, known: int) -> list[Stored]:
    """A page of entries, starting with the one at `known` so that the reader can compare it."""
    rows = await database.rows(_FROM_VERSION, {"match_id": match_id, "known": known})
    return [
        Stored(version, hash_, document, Idempotency(player_id, key, digest) if key else None)
        for version, hash_, document, player_id, key, digest in rows
    ]


async def has_ended(database: Database, match_id: str) -> bool | None:
    """`None` if there is no such match."""
    rows = await database.rows(_ENDED, {"match_id": match_id})
    return rows[0][0] if rows else None


@cache
def decoder(game: AnyGame) -> msgspec.json.Decoder[FullEntry]:
    return msgspec.json.Decoder(entry_type(game))
