"""A statement as the driver takes it, for the two that a node runs most: appends and heads."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import ClauseElement
from sqlalchemy.dialects.postgresql.asyncpg import dialect
from sqlalchemy.sql.compiler import SQLCompiler


class CompiledStatement:
    """No SQLAlchemy type sees its values or its rows, so they must be as asyncpg has them."""

    def __init__(self, statement: ClauseElement) -> None:
        compiled = statement.compile(dialect=dialect())  # type: ignore[no-untyped-call]
        assert isinstance(compiled, SQLCompiler) and compiled.positiontup is not None
        if compiled.post_compile_params or compiled.prefetch:
            raise TypeError("only SQLAlchemy's engine can fill in `in_([...])` or a default")
        self.sql = compiled.string
        self._order = compiled.positiontup
        self._constants = {
            name: bind.value for bind, name in compiled.bind_names.items() if not bind.required
        }

    def arguments(self, parameters: Mapping[str, Any]) -> list[Any]:
        values = {**self._constants, **parameters}
        return [values[name] for name in self._order]
