"""How a tournament's matches ended, by their logs and not by any projection."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import msgspec
from sqlalchemy import or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.eventstore.log import DOCUMENT
from app.eventstore.tables import among, entries
from domain.record.facts import TELLING

# One statement, so that an erasure cannot change an id between the invitation and the seat.
_TELLING_ENTRIES = (
    select(entries.c.match_id, DOCUMENT)
    .where(among(entries.c.match_id))
    .where(or_(*(entries.c.events.contains([{"type": each}]) for each in TELLING)))
    .order_by(entries.c.match_id, entries.c.version)
)


async def logs_of(connection: AsyncConnection, match_ids: Sequence[str]) -> dict[str, list[Any]]:
    """Of each match that exists, the entries that `facts_of` needs."""
    rows = await connection.execute(_TELLING_ENTRIES, {"match_ids": match_ids})
    return {
        match_id: [msgspec.json.decode(document) for _, document in its]
        for match_id, its in groupby(rows, lambda row: row.match_id)
    }
