"""SQLAlchemy's engine and pool. Every use is bounded in time, and fails as `Unavailable`."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, Self

import asyncpg
from asyncpg import InterfaceError, InternalClientError, PostgresError
from sqlalchemy import Executable, Row, event
from sqlalchemy.exc import DBAPIError, DisconnectionError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from app.database.urls import asyncpg_dsn
from domain.refusals import Code, Refusal

# Well within the ten seconds in which a request gets its 503.
PATIENCE_SECONDS = 5.0
POOL_SIZE = 10

DRIVER_ERRORS = (OSError, PostgresError, InterfaceError, InternalClientError)
# SQLSTATE classes that may pass: connection, read-only standby, login, no such database,
# deadlock, out of resources, lock not available, shutting down, and I/O.
_PASSING_STATES = ("08", "25", "28", "3D", "40", "53", "55", "57", "58")
# Without the first limit, PostgreSQL would go on waiting for a lock after we had hung up.
_SESSION = """
    SET statement_timeout = {milliseconds};
    SET idle_in_transaction_session_timeout = '20s';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""


class Unavailable(Refusal):
    def __init__(self, detail: str = "The database cannot be reached just now.") -> None:
        super().__init__(Code.UNAVAILABLE, f"{detail} Repeat the request in a moment.")


class QueryRefused(Exception):
    """The fault is the statement's own, so repeating it would not help."""


class Database:
    def __init__(self, url: str, *, patience: float | None = PATIENCE_SECONDS) -> None:
        self._dsn = asyncpg_dsn(url)
        self._patience = patience
        self.engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self.connect,
            isolation_level="AUTOCOMMIT",
            pool_size=POOL_SIZE,
            max_overflow=0,
            pool_use_lifo=True,
            hide_parameters=True,
        )
        event.listen(self.engine.sync_engine, "checkout", _replace_if_closed)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.engine.dispose()

    async def rows(
        self, statement: Executable, parameters: Mapping[str, Any] | None = None
    ) -> Sequence[Row[*tuple[Any, ...]]]:
        """Runs one statement, committed by itself."""
        async with self._connection() as connection:
            result = await connection.execute(statement, parameters)
            return result.all() if result.returns_rows else []

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        async with self._connection() as connection:
            await connection.execution_options(isolation_level="READ COMMITTED")
            async with connection.begin():
                yield connection

    async def connect(self, name: str = "tapete") -> "DriverConnection":
        """A new connection, for the pool or for a listener of its own."""
        settings = _SESSION.format(milliseconds=round((self._patience or 0) * 1000))
        try:
            connection = await asyncpg.connect(
                self._dsn,
                timeout=PATIENCE_SECONDS,
                connection_class=DriverConnection,
                server_settings={"application_name": name},
            )
        except DRIVER_ERRORS as error:
            raise Unavailable from error
        try:
            await connection.execute(settings, timeout=PATIENCE_SECONDS)
        except BaseException:
            connection.terminate()
            raise
        return connection

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with asyncio.timeout(self._patience), self.engine.connect() as connection:
                yield connection
        except (DBAPIError, *DRIVER_ERRORS) as error:
            cause = error.driver_exception if isinstance(error, DBAPIError) else error
            state = cause.sqlstate if isinstance(cause, PostgresError) else None
            if state and not state.startswith(_PASSING_STATES):
                raise QueryRefused(str(cause).partition("\n")[0]) from cause
            raise Unavailable from cause


class DriverConnection(asyncpg.Connection):
    async def close(self, *, timeout: float | None = None) -> None:
        # A polite goodbye would wait for a database that hangs, and hold up the node's exit.
        self.terminate()


def _replace_if_closed(connection: Any, *_: object) -> None:
    """After a restart of PostgreSQL, no request should fail only to show that it is back."""
    if connection.driver_connection.is_closed():
        raise DisconnectionError
