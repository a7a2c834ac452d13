"""Where matches have got to. Whatever is asked in one turn of the loop is one statement."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Integer, any_, bindparam, func, select
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.columns import Id
from app.database.engine import Database
from app.eventstore.tables import matches


class Head(NamedTuple):
    version: int
    hash: str


_ids = bindparam("match_ids", type_=ARRAY(Id))
_HEADS = select(*matches.c["match_id", "version", "hash"]).where(matches.c.match_id == any_(_ids))

_known = (
    func.unnest(_ids, bindparam("versions", type_=ARRAY(Integer)))
    .table_valued("match_id", "version")
    .render_derived("known")
)
_AHEAD = select(matches.c.match_id, matches.c.version).where(
    matches.c.match_id == _known.c.match_id, matches.c.version > _known.c.version
)


class Heads:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._asked: set[str] = set()
        self._reading: asyncio.Task[dict[str, Head]] | None = None

    async def of(self, match_id: str) -> Head | None:
        """Read after this call began: nobody joins a statement that has been sent."""
        self._asked.add(match_id)
        self._reading = self._reading or asyncio.create_task(self._read())
        return (await asyncio.shield(self._reading)).get(match_id)

    async def ahead_of(self, known: Mapping[str, int]) -> dict[str, int]:
        parameters = {"match_ids": [*known], "versions": [*known.values()]}
        return {row.match_id: row.version for row in await self._database.rows(_AHEAD, parameters)}

    async def _read(self) -> dict[str, Head]:
        match_ids, self._asked, self._reading = [*self._asked], set(), None
        rows = await self._database.rows(_HEADS, {"match_ids": match_ids})
        return {match_id: Head(version, hash_) for match_id, version, hash_ in rows}
