"""What the tables of every feature are declared with, and ways to pass their rows as JSON."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    MetaData,
    TableValuedAlias,
    Text,
    Uuid,
    bindparam,
    cast,
    column,
    func,
    literal_column,
)
from sqlalchemy.dialects.postgresql import JSONB, TIMESTAMP

metadata = MetaData()

Id = Uuid(as_uuid=False)
Time = TIMESTAMP(timezone=True, precision=3)


def rows_from_json(parameter: str, columns: Iterable[Column[Any]]) -> TableValuedAlias:
    """Rows sent as one JSON text, which costs less to build than an array for each column."""
    rows = func.jsonb_to_recordset(cast(bindparam(parameter, type_=Text), JSONB))
    typed = [column(each.name, each.type) for each in columns]
    return rows.table_valued(*typed).render_derived(parameter, with_types=True)


def row_as_json(columns: Mapping[str, Any]) -> ColumnElement[str]:
    """A row as JSON text, with its times spelled as the log spells them."""
    pairs: list[Any] = [(literal_column(f"'{name}'"), spelled(c)) for name, c in columns.items()]
    return cast(func.json_build_object(*chain(*pairs)), Text)


def spelled(stored: ColumnElement[Any]) -> Any:
    if stored.type is not Time:
        return stored
    in_utc = func.timezone(literal_column("'UTC'"), stored)
    instant = func.to_char(in_utc, literal_column("""'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'"""))
    return func.coalesce(instant, cast(stored, Text))  # `to_char` gives null for infinity.
