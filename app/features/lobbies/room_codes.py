"""Room codes: leased to a lobby while it is open, and for an hour after."""

import secrets
from datetime import datetime, timedelta
from string import ascii_uppercase

import msgspec
from sqlalchemy import Column, Insert, Subquery, bindparam, or_, select, update
from sqlalchemy.dialects.postgresql import insert

from app.database.columns import Id, rows_from_json
from app.database.engine import Database
from app.eventstore.append import Append, InlineWrite
from app.eventstore.tables import room_leases as leases
from app.runtime.clock import Clock
from app.runtime.ids import new_id
from app.runtime.unavailable import Unavailable

QUARANTINE = timedelta(hours=1)
# A code grows a letter only when so many are taken that four draws in a row are.
_LENGTHS = [length for length in range(4, 9) for _ in range(4)]

_drawn = rows_from_json("drawn", leases.c)
_claim = insert(leases).from_select(leases.c.keys(), select(_drawn))
_RESERVE = _claim.on_conflict_do_update(
    index_elements=[leases.c.code],
    set_={"match_id": _claim.excluded.match_id, "closed_at": _claim.excluded.closed_at},
    where=leases.c.closed_at <= bindparam("free_until"),
).returning(leases.c.match_id, leases.c.code)
_HOLDER = select(leases.c.match_id).where(
    leases.c.code == bindparam("code"),
    or_(leases.c.closed_at.is_(None), leases.c.closed_at > bindparam("free_until")),
)


async def reserve(database: Database, clock: Clock, reservations: list[str]) -> dict[str, str]:
    """A free code for each new id. It lapses in an hour unless a match's first entry takes it."""
    now, reserved = clock(), dict[str, str]()
    for length in _LENGTHS:
        drawn = {_draw(length): each for each in reservations if each not in reserved}
        # Two nodes that took their rows in different orders would deadlock.
        rows = [{"code": code, "match_id": drawn[code], "closed_at": now} for code in sorted(drawn)]
        given = {"drawn": msgspec.json.encode(rows).decode(), "free_until": now - QUARANTINE}
        reserved |= {row.match_id: row.code for row in await database.rows(_RESERVE, given)}
        if len(reserved) == len(reservations):
            return reserved
    raise Unavailable("No room code is free.")


def _draw(length: int) -> str:
    return "".join(secrets.choice(ascii_uppercase) for _ in range(length))


async def give_back(database: Database, code: str) -> None:
    await database.rows(leases.delete().where(leases.c.code == code))


async def holder(database: Database, code: str, now: datetime) -> str | None:
    """The id of the match that the code still belongs to."""
    rows = await database.rows(_HOLDER, {"code": code, "free_until": now - QUARANTINE})
    return rows[0].match_id if rows else None


def _lease_change(append: Append) -> list[dict[str, str | None]]:
    header, after = append.header, append.step.match
    was_open = bool(append.before and append.before.status == "lobby")
    is_open = after.status == "lobby"
    if header.code is None or was_open == is_open:
        return []
    closed_at = None if is_open else after.at
    code = header.code_of(append.before or after)
    return [{"code": code, "match_id": header.match_id, "closed_at": closed_at}]


def _code_change(append: Append) -> list[dict[str, str | None]]:
    header, after = append.header, append.step.match
    if after.status != "lobby" or not append.before or append.before.barred == after.barred:
        return []
    old = {"nobody": new_id(), "closed_at": after.at}
    return [{"match_id": header.match_id, "code": header.code_of(after), **old}]


def _change_code(changes: Subquery) -> Insert:
    """The old code leads to no match, and is kept from other rooms like any that was given up."""
    given_up = (
        update(leases)
        .where(leases.c.match_id == changes.c.match_id)
        .values(match_id=changes.c.nobody, closed_at=changes.c.closed_at)
        .returning(changes.c.code, changes.c.match_id)
        .cte("codes_given_up")
    )
    return insert(leases).from_select(["code", "match_id"], select(given_up))


WRITES = (
    # A lease begins with the entry that opens the lobby, and runs out from the one that closes it.
    InlineWrite(
        "lease_changes",
        leases.c,
        _lease_change,
        lambda changes: (
            update(leases)
            .where(leases.c.code == changes.c.code)
            .values(match_id=changes.c.match_id, closed_at=changes.c.closed_at)
        ),
    ),
    InlineWrite("code_changes", [*leases.c, Column("nobody", Id)], _code_change, _change_code),
)
