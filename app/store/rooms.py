"""Room codes: leased to a lobby while it is open, and for an hour after."""

import secrets
from datetime import datetime, timedelta
from string import ascii_uppercase

from sqlalchemy import bindparam, or_, select
from sqlalchemy.dialects.postgresql import insert

from app.store.database import Database, Transaction, Unavailable
from app.store.tables import room_leases
from domain.instants import Instant, moment

QUARANTINE = timedelta(hours=1)
# A code grows a letter only when so many are taken that four draws in a row are.
_LENGTHS = [length for length in range(4, 9) for _ in range(4)]

_claim = insert(room_leases).values(code=bindparam("new_code"), match_id=bindparam("new_match"))
_LEASE = _claim.on_conflict_do_update(
    index_elements=[room_leases.c.code],
    set_={"match_id": _claim.excluded.match_id, "closed_at": None},
    where=room_leases.c.closed_at <= bindparam("free_until"),
).returning(room_leases.c.code)
_HOLDER = select(room_leases.c.match_id).where(
    room_leases.c.code == bindparam("code"),
    or_(room_leases.c.closed_at.is_(None), room_leases.c.closed_at > bindparam("free_until")),
)


async def lease(transaction: Transaction, match_id: str, at: Instant) -> str:
    parameters = {"new_match": match_id, "free_until": moment(at) - QUARANTINE}
    for length in _LENGTHS:
        code = "".join(secrets.choice(ascii_uppercase) for _ in range(length))
        if await transaction.rows(_LEASE, {"new_code": code, **parameters}):
            return code
    raise Unavailable("No room code is free.")


async def holder(database: Database, code: str, now: datetime) -> str | None:
    """The id of the match that the code still belongs to."""
    rows = await database.rows(_HOLDER, {"code": code, "free_until": now - QUARANTINE})
    return rows[0].match_id if rows else None
