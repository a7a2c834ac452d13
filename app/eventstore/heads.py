"""Where matches have got to."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Integer, bindparam, func, select
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.columns import Id
from app.database.compiled import CompiledStatement
from app.database.engine import Database
from app.eventstore.tables import among, matches
from app.runtime.batch_loader import BatchLoader


class Head(NamedTuple):
    version: int
    hash: str
    revision: int


_ids = bindparam("match_ids", type_=ARRAY(Id))
_HEADS = select(*matches.c["match_id", *Head._fields]).where(among(matches.c.match_id))
_COMPILED_HEADS = CompiledStatement(_HEADS)

_known = (
    func.unnest(
        _ids, *(bindparam(each, type_=ARRAY(Integer)) for each in ("versions", "revisions"))
    )
    .table_valued("match_id", "version", "revision")
    .render_derived("known")
)
_CHANGED = _HEADS.where(
    matches.c.match_id == _known.c.match_id,
    (matches.c.version != _known.c.version) | (matches.c.revision != _known.c.revision),
)


class Heads:
    def __init__(self, database: Database) -> None:
        self._database = database
        # A match's head, as read after the call began.
        self.of = BatchLoader(self._read).of

    async def changed_from(self, known: Mapping[str, Head]) -> dict[str, Head]:
        """Those that are at another version than is known, or have had a player erased."""
        versions = [each.version for each in known.values()]
        revisions = [each.revision for each in known.values()]
        given = {"match_ids": [*known], "versions": versions, "revisions": revisions}
        return _by_id(await self._database.rows(_CHANGED, given))

    async def _read(self, match_ids: list[str]) -> dict[str, Head]:
        return _by_id(await self._database.driver_rows(_COMPILED_HEADS, {"match_ids": match_ids}))


def _by_id(rows: Iterable[Any]) -> dict[str, Head]:
    return {str(match_id): Head(*head) for match_id, *head in rows}
