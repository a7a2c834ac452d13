"""Keyset paging: a list is read in the order of its key, and a cursor is the last key given."""

import base64
import math
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Integer, Row, Select, bindparam, select, tuple_

from app.database.engine import Database
from app.runtime.ids import is_id
from domain.instants import instant, moment
from domain.refusals import InvalidInput

T = TypeVar("T")
AnyRow = Row[*tuple[Any, ...]]


class Found(NamedTuple, Generic[T]):
    items: list[T]
    # The cursor of the next page, if there is one.
    next: str | None


class _Kind(NamedTuple):
    """How the values of one column stand in a cursor."""

    top: Any
    write: Callable[[Any], str]
    read: Callable[[str], Any]
    is_sound: Callable[[Any], bool]


def _whole(top: int) -> _Kind:
    return _Kind(top, str, int, lambda number: 0 <= number <= top)


_KINDS = {
    "TIMESTAMP": _Kind(datetime(9999, 1, 1, tzinfo=UTC), instant, moment, lambda at: at.year > 1),
    "Uuid": _Kind("ffffffff-ffff-ffff-ffff-ffffffffffff", str, str, is_id),
    "Double": _Kind(math.inf, str, float, math.isfinite),
    "SmallInteger": _whole(2**15 - 1),
    "Integer": _whole(2**31 - 1),
    "BigInteger": _whole(2**63 - 1),
}
# It goes into the statement's text. Otherwise a plan for any limit looks so costly that PostgreSQL
# makes a new one for each page.
_LIMIT = bindparam("page_limit", type_=Integer, literal_execute=True)


class Pager:
    def __init__(self, *key: ColumnElement[Any], rising: bool = False) -> None:
        """The columns are unique together, and end an index. A `rising` key counts from 1."""
        self._key, self._rising = key, rising
        self._kinds = [_KINDS[type(each.type).__name__] for each in key]

    def select(self, *more: Any) -> Select[*tuple[Any, ...]]:
        """A statement for a page. Each row is the key, and then `more`."""
        last = (bindparam(f"last_{n}", type_=each.type) for n, each in enumerate(self._key))
        rows = select(*self._key, *more).limit(_LIMIT)
        if self._rising:
            return rows.where(tuple_(*self._key) > tuple_(*last)).order_by(*self._key)
        below = rows.where(tuple_(*self._key) < tuple_(*last))
        return below.order_by(*(each.desc() for each in self._key))

    async def page(
        self,
        database: Database,
        statement: Select[*tuple[Any, ...]],
        cursor: str | None,
        limit: int,
    ) -> Found[AnyRow]:
        return self.cut(await database.rows(statement, self.parameters(cursor, limit)), limit)

    def parameters(self, cursor: str | None, limit: int) -> dict[str, Any]:
        first = [0 if self._rising else kind.top for kind in self._kinds]
        last = first if cursor is None else self._key_in(cursor)
        # One row more than was asked for tells whether there is a next page.
        return {"page_limit": limit + 1, **{f"last_{n}": each for n, each in enumerate(last)}}

    def cut(self, rows: Sequence[AnyRow], limit: int) -> Found[AnyRow]:
        return Found([*rows[:limit]], self._cursor(rows[limit - 1]) if len(rows) > limit else None)

    def _cursor(self, row: Sequence[Any]) -> str:
        text = " ".join(kind.write(each) for kind, each in zip(self._kinds, row, strict=False))
        return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")

    def _key_in(self, cursor: str) -> list[Any]:
        try:
            words = base64.urlsafe_b64decode(cursor + "==").decode().split(" ")
            key = [kind.read(word) for kind, word in zip(self._kinds, words, strict=True)]
            sound = (kind.is_sound(each) for kind, each in zip(self._kinds, key, strict=True))
            if all(sound) and self._cursor(key) == cursor:
                return key
        except (ValueError, OverflowError):
            pass
        raise InvalidInput(
            "cursor",
            "the `next` of an earlier page, unchanged",
            "el `next` de una página anterior, tal cual",
        )
