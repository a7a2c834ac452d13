"""Reading a match's log back."""

import hmac
from functools import cache
from string import ascii_uppercase

import msgspec
from sqlalchemy import bindparam, case, exists, select

from app.database.columns import row_as_json
from app.database.engine import Database
from app.eventstore.tables import entries, matches, room_leases
from domain.match.entries import FullEntry, entry_type
from domain.match.events import MatchEnded
from domain.match.state import Match
from domain.rules import AnyGame
from domain.values import Value

PAGE = 500
_fields = dict(entries.c["version", "at", "by", "seat", "command", "events", "hash"].items())
# A row of `entries` as the JSON text of a full entry.
DOCUMENT = case(
    (entries.c.erased, row_as_json(_fields | {"erased": entries.c.erased})),
    else_=row_as_json(_fields),
)


class MatchHeader(Value, frozen=True):
    """What is kept about a match besides its entries. `code` may have been leased out again."""

    match_id: str
    game: str
    rules_version: int
    seed: bytes
    rematch_id: str
    code: str | None = None
    revision: int = 0
    voided: bool = False

    def code_of(self, match: Match) -> str | None:
        """The room's code at that version. After a bar it is one that every node can work out."""
        if not match.barred:
            return self.code
        drawn = hmac.digest(self.seed, f"room code:{len(match.barred)}".encode(), "sha256")
        # The longest kind of code, since it cannot be drawn again if it is taken.
        return "".join(ascii_uppercase[byte % 26] for byte in drawn[:8])

    def __repr__(self) -> str:
        return f"MatchHeader({self.match_id})"  # Never the seed.


class Idempotency(Value, frozen=True):
    """What a repeat of a request is known by."""

    player_id: str
    key: str
    digest: str


class StoredEntry(Value, frozen=True):
    version: int
    hash: str
    # A full entry as JSON, left out for the one that the reader already has.
    document: str | None
    idempotency: Idempotency | None


_HEADER = (
    select(*matches.c["match_id", "game", "rules_version", "seed", "rematch_id"])
    .add_columns(room_leases.c.code, *matches.c["revision", "voided"])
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
_ends_its_match = exists().where(
    entries.c.version == matches.c.version,
    entries.c.events.contains([{"type": MatchEnded.__struct_config__.tag}]),
)
_ENDED = select(_ends_its_match.where(entries.c.match_id == bindparam("match_id"))).where(
    matches.c.match_id == bindparam("match_id")
)
_NOT_ENDED = select(matches.c.match_id).where(
    ~_ends_its_match.where(entries.c.match_id == matches.c.match_id)
)


async def read_header(database: Database, match_id: str) -> MatchHeader | None:
    rows = await database.rows(_HEADER, {"match_id": match_id})
    return MatchHeader(*rows[0]) if rows else None


async def read_from(database: Database, match_id: str, known: int) -> list[StoredEntry]:
    """A page of entries, starting with the one at `known` so that the reader can compare it."""
    rows = await database.rows(_FROM_VERSION, {"match_id": match_id, "known": known})
    return [
        StoredEntry(version, hash_, document, Idempotency(player_id, key, digest) if key else None)
        for version, hash_, document, player_id, key, digest in rows
    ]


async def has_ended(database: Database, match_id: str) -> bool | None:
    """`None` if there is no such match."""
    rows = await database.rows(_ENDED, {"match_id": match_id})
    return rows[0][0] if rows else None


async def not_ended(database: Database) -> list[str]:
    """It reads every match's last entry, and trusts nothing that was computed from the log."""
    return [row.match_id for row in await database.rows(_NOT_ENDED)]


@cache
def decoder(game: AnyGame) -> msgspec.json.Decoder[FullEntry]:
    return msgspec.json.Decoder(entry_type(game))
