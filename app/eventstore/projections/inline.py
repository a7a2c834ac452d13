"""A projection that commits with each entry: a table, and a function from a match to its rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any

from sqlalchemy import Delete, FromClause, Table, select
from sqlalchemy.dialects.postgresql import Insert, insert

from app.eventstore.append import Append, InlineWrite
from domain.match.state import Match
from domain.values import Value


@dataclass(frozen=True, eq=False)
class InlineProjection:
    # Its primary key starts with `match_id`.
    table: Table
    # Each has a field for each column, and may hold nothing that an ordinary move changes.
    rows: Callable[[Match], Sequence[Value]]
    # On Citus, a table that is looked up by player stays on the coordinator.
    sharded: bool = True

    @cached_property
    def writes(self) -> tuple[InlineWrite, InlineWrite]:
        """What keeps the table up to date, in the same commit as each entry."""
        name, key = self.table.name, self.table.primary_key
        return (
            InlineWrite(f"new_{name}", self.table.c, self._rows_after, self.upsert),
            InlineWrite(f"old_{name}", key, self._rows_gone, self._delete),
        )

    def upsert(self, rows: FromClause) -> Insert:
        adding = insert(self.table).from_select(self.table.c.keys(), select(rows))
        values = {c.name: adding.excluded[c.name] for c in self.table.c if not c.primary_key}
        return adding.on_conflict_do_update(index_elements=self.table.primary_key, set_=values)

    def same_key(self, rows: FromClause) -> list[Any]:
        return [each == rows.c[each.name] for each in self.table.primary_key]

    def _delete(self, rows: FromClause) -> Delete:
        return self.table.delete().where(*self.same_key(rows))

    def _rows_after(self, append: Append) -> Sequence[Value]:
        return self.rows(append.step.match)

    def _rows_gone(self, append: Append) -> list[Value]:
        before, after = append.before, append.step.match
        if before is None:
            return []
        staying = set(map(self._key, self.rows(after)))
        return [row for row in self.rows(before) if self._key(row) not in staying]

    @cached_property
    def _key(self) -> Callable[[Value], object]:
        return attrgetter(*self.table.primary_key.columns.keys())
