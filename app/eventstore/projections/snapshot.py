"""One match's log and its projected rows, as they are at one moment."""

from typing import Any

from sqlalchemy import Select, Table, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.columns import row_as_json
from app.eventstore.log import DOCUMENT
from app.eventstore.projections import INLINE_PROJECTIONS
from app.eventstore.projections.inline import InlineProjection
from app.eventstore.tables import entries, matches
from domain.values import Value


class Snapshot(Value, frozen=True):
    """Entries and rows are JSON text. With no row in `matches`, there is no `game`."""

    match_id: str
    game: str | None
    rules_version: int
    version: int
    revision: int | None
    head: str | None
    entries: list[str]
    rows: dict[InlineProjection, list[str]]


def _of_match(table: Table, value: Any) -> Select[Any]:
    return select(value).where(table.c.match_id == bindparam("match_id"))


_TURN = ("at", "deadline", "awaiting", "awaited", "due_at", "wake_at")
_LATER_ENTRIES = _of_match(entries, DOCUMENT).where(entries.c.version > bindparam("known"))
# One statement sees one snapshot, so a move that lands meanwhile is in all of it or in none.
_SNAPSHOT = select(
    *(
        _of_match(matches, each).scalar_subquery()
        for each in matches.c["game", "rules_version", "version", "revision"]
    ),
    _of_match(matches, row_as_json(dict(matches.c[_TURN].items()))).scalar_subquery(),
    func.array(_LATER_ENTRIES.order_by(entries.c.version).scalar_subquery()),
    *(
        func.array(_of_match(each.table, row_as_json(dict(each.table.c.items()))).scalar_subquery())
        for each in INLINE_PROJECTIONS
    ),
)
_LOCK = _of_match(matches, matches.c.version).with_for_update()


async def take_snapshot(connection: AsyncConnection, match_id: str, known: int) -> Snapshot:
    """Holds only the entries after version `known`."""
    found = await connection.execute(_SNAPSHOT, {"match_id": match_id, "known": known})
    game, rules_version, version, revision, head, documents, *stored = found.one()
    rows = dict(zip(INLINE_PROJECTIONS, stored, strict=True))
    return Snapshot(
        match_id, game, rules_version or 0, version or 0, revision, head, documents, rows
    )


async def hold_still(connection: AsyncConnection, match_id: str) -> None:
    """Every append updates the head first, so none lands until this transaction ends."""
    await connection.execute(_LOCK, {"match_id": match_id})
