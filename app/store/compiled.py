"""SQLAlchemy Core writes each statement once, and asyncpg runs it.

Running it through SQLAlchemy's engine too would cost more than all the rest of a move.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import ClauseElement
from sqlalchemy.dialects.postgresql.asyncpg import PGDialect_asyncpg
from sqlalchemy.sql.compiler import SQLCompiler

Statement = ClauseElement
Parameters = Mapping[str, Any]

_DIALECT = PGDialect_asyncpg(paramstyle="numeric_dollar")  # type: ignore[no-untyped-call]


class _Compiled(NamedTuple):
    sql: str
    order: list[str]
    # The values that are written into the statement itself.
    fixed: dict[str, Any]


def for_driver(statement: Statement, parameters: Parameters) -> tuple[Any, ...]:
    """The SQL, and then the values of $1, $2 and so on."""
    sql, order, fixed = _compile(statement, tuple(parameters))
    values = {**fixed, **parameters}
    return sql, *[values[name] for name in order]


@lru_cache(maxsize=512)
def _compile(statement: Statement, given: tuple[str, ...]) -> _Compiled:
    compiled = statement.compile(dialect=_DIALECT, column_keys=list(given))
    assert isinstance(compiled, SQLCompiler)
    fixed = {name: bind.value for bind, name in compiled.bind_names.items() if not bind.required}
    return _Compiled(compiled.string, [*(compiled.positiontup or ())], fixed)
