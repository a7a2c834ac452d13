"""The statements that compare one match's read models with its log, and write them again."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    Column,
    Connection,
    Select,
    Table,
    Text,
    bindparam,
    func,
    inspect,
    literal_column,
    select,
)
from sqlalchemy.dialects.postgresql import JSONB, insert
from sqlalchemy.sql import cast, column

from app.store import citus
from app.store.database import Database, Transaction
from app.store.log import DOCUMENT
from app.store.tables import Time, entries, match_summaries, matches, player_matches
from domain.fairness.canonical import canonical
from domain.values import Value

READ_MODELS = (match_summaries, player_matches)


class Snapshot(Value, frozen=True):
    """One match at one moment, each row as JSON text. With no row in `matches`, no `game`."""

    match_id: str
    game: str | None
    rules_version: int
    version: int
    entries: list[str]
    read_models: dict[Table, list[str]]


def _of_match(table: Table, value: Any) -> Select[Any]:
    return select(value).where(table.c.match_id == bindparam("match_id"))


def _as_json(table: Table) -> Any:
    pairs: list[Any] = [
        (literal_column(f"'{each.name}'"), _spelled(each)) for each in table.columns
    ]
    return cast(func.json_build_object(*(part for pair in pairs for part in pair)), Text)


def _spelled(stored: Column[Any]) -> Any:
    if stored.type is not Time:
        return stored
    instant = func.to_char(func.timezone("UTC", stored), 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')
    return func.coalesce(instant, cast(stored, Text))  # `to_char` gives null for infinity.


_LATER_ENTRIES = _of_match(entries, DOCUMENT).where(entries.c.version > bindparam("known"))
# One statement sees one snapshot, so a move that lands meanwhile is in all of it or in none.
_SNAPSHOT = select(
    *(
        _of_match(matches, each).scalar_subquery()
        for each in matches.c["game", "rules_version", "version"]
    ),
    func.array(_LATER_ENTRIES.order_by(entries.c.version).scalar_subquery()),
    *(func.array(_of_match(table, _as_json(table)).scalar_subquery()) for table in READ_MODELS),
)
_LOCK = _of_match(matches, matches.c.version).with_for_update()


async def snapshot(transaction: Transaction, match_id: str, known: int) -> Snapshot:
    """Holds only the entries after version `known`."""
    [row] = await transaction.rows(_SNAPSHOT, {"match_id": match_id, "known": known})
    game, rules_version, version, documents, *stored = row
    read_models = dict(zip(READ_MODELS, stored, strict=True))
    return Snapshot(match_id, game, rules_version or 0, version or 0, documents, read_models)


async def hold_still(transaction: Transaction, match_id: str) -> None:
    """Every append updates the head first, so none lands until this transaction ends."""
    await transaction.rows(_LOCK, {"match_id": match_id})


async def overwrite(
    transaction: Transaction, table: Table, match_id: str, rows: Sequence[Value]
) -> None:
    """Updates in place: an append that waits for the lock can follow a row only if it survives."""
    given = (
        func.jsonb_to_recordset(cast(bindparam("rows", canonical(rows).decode(), Text), JSONB))
        .table_valued(*(column(each.name, each.type) for each in table.columns))
        .render_derived("given", with_types=True)
    )
    key = [each.name for each in table.primary_key]
    wanted = select(given).where(*(given.c[name] == table.c[name] for name in key)).exists()
    await transaction.rows(table.delete().where(table.c.match_id == match_id, ~wanted))
    adding = insert(table).from_select(table.columns.keys(), select(given))
    values = {each.name: adding.excluded[each.name] for each in table.c if each.name not in key}
    await transaction.rows(adding.on_conflict_do_update(index_elements=key, set_=values))


async def dropped_tables(database: Database) -> list[Table]:
    present = await database.change_schema(lambda connection: inspect(connection).get_table_names())
    return [table for table in READ_MODELS if table.name not in present]


async def create_table(database: Database, table: Table) -> None:
    def create(connection: Connection) -> None:
        table.create(connection)
        citus.distribute(connection)

    await database.change_schema(create)
