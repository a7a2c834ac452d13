"""Connections to PostgreSQL. Every use is bounded in time, and fails as `Unavailable`."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, Self

import asyncpg
from sqlalchemy import Executable, Row, exc
from sqlalchemy.engine.interfaces import IsolationLevel
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from app.store.urls import asyncpg_dsn
from domain.refusals import Code, Refusal

# Well within the ten seconds in which a request gets its 503.
PATIENCE_SECONDS = 5.0
POOL_SIZE = 10
_GOODBYE_SECONDS = 0.2

# A prepared statement keeps its plan while a table grows from empty to huge, so the planner is
# held to the index lookups that every query here is written for.
_SESSION = """
    SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off;
    SET enable_hashjoin = off; SET enable_mergejoin = off;
    SET idle_in_transaction_session_timeout = '20s';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
# SQLSTATE classes: connection, read-only standby, login, no such database, deadlock,
# out of resources, lock not available, shutting down, and I/O.
_PASSING_STATES = ("08", "25", "28", "3D", "40", "53", "55", "57", "58")
DRIVER_ERRORS = (
    OSError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)


class Unavailable(Refusal):
    def __init__(self, detail: str = "The database cannot be reached just now.") -> None:
        super().__init__(Code.UNAVAILABLE, f"{detail} Repeat the request in a moment.")


class _Connection(asyncpg.Connection):  # type: ignore[type-arg]
    async def close(self, *, timeout: float | None = None) -> None:
        # A database that hangs would otherwise hold up every cancelled query, and the node's exit.
        with suppress(TimeoutError):
            await super().close(timeout=_GOODBYE_SECONDS)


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
            # Parameters hold seeds and hands, and must not reach an exception's text.
            hide_parameters=True,
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.engine.dispose()

    async def connect(self, name: str = "tapete") -> "asyncpg.Connection[asyncpg.Record]":
        """A connection outside the pool."""
        connection = await asyncpg.connect(
            self._dsn,
            timeout=PATIENCE_SECONDS,
            connection_class=_Connection,
            server_settings={"application_name": name},
        )
        try:
            await connection.execute(_SESSION, timeout=PATIENCE_SECONDS)
        except BaseException:
            connection.terminate()
            raise
        return connection

    async def rows(
        self, statement: Executable, parameters: Mapping[str, Any] | None = None
    ) -> Sequence[Row[*tuple[Any, ...]]]:
        """Runs one statement, committed by itself."""
        async with self._connection() as connection:
            result = await connection.execute(statement, parameters)
            return result.all() if result.returns_rows else ()

    @asynccontextmanager
    async def transaction(
        self, isolation: IsolationLevel = "READ COMMITTED"
    ) -> AsyncIterator[AsyncConnection]:
        async with self._connection() as connection:
            await connection.execution_options(isolation_level=isolation)
            async with connection.begin():
                yield connection

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with asyncio.timeout(self._patience), self.engine.connect() as connection:
                yield connection
        except (*DRIVER_ERRORS, exc.TimeoutError) as error:
            raise Unavailable from error
        except exc.DBAPIError as error:
            state = getattr(error.orig, "sqlstate", None)
            if error.connection_invalidated or not state or state.startswith(_PASSING_STATES):
                raise Unavailable from error
            raise
