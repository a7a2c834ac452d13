"""The pool of connections. Every use is bounded in time, and fails as `Unavailable`."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Self, TypeVar

import asyncpg
import sqlalchemy
from sqlalchemy.ext.asyncio import create_async_engine

from app.store.compiled import Parameters, Statement, for_driver
from app.store.connection import Connection, Row, connect
from app.store.urls import asyncpg_dsn
from domain.refusals import Code, Refusal

T = TypeVar("T")

# Well within the ten seconds in which a request gets its 503.
PATIENCE_SECONDS = 5.0
POOL_SIZE = 10
_NONE: Parameters = {}

# SQLSTATE classes: connection, read-only standby, login, no such database, deadlock,
# out of resources, lock not available, shutting down, and I/O.
_PASSING_STATES = ("08", "25", "28", "3D", "40", "53", "55", "57", "58")
DRIVER_ERRORS = (
    OSError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)
# What a statement raises when the fault is its own, so that repeating it would not help.
QueryRefused = asyncpg.PostgresError


class Unavailable(Refusal):
    def __init__(self, detail: str = "The database cannot be reached just now.") -> None:
        super().__init__(Code.UNAVAILABLE, f"{detail} Repeat the request in a moment.")


class Transaction:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def rows(self, statement: Statement, parameters: Parameters = _NONE) -> list[Row]:
        return await self._connection.fetch(*for_driver(statement, parameters))


class Database:
    """asyncpg's own pool is not used: it starts a task and a timer for every statement."""

    def __init__(self, url: str, *, patience: float | None = PATIENCE_SECONDS) -> None:
        self._dsn = asyncpg_dsn(url)
        self._patience = patience
        self._places = asyncio.Semaphore(POOL_SIZE)
        self._idle: list[Connection] = []

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.disconnect()

    async def connect(self, name: str = "tapete") -> Connection:
        """A connection outside the pool."""
        return await connect(self._dsn, name, PATIENCE_SECONDS, self._patience)

    def disconnect(self) -> None:
        while self._idle:
            self._idle.pop().terminate()

    async def rows(self, statement: Statement, parameters: Parameters = _NONE) -> list[Row]:
        """Runs one statement, committed by itself."""
        async with self._borrowed() as connection:
            return await connection.fetch(*for_driver(statement, parameters))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._borrowed() as connection:
            await connection.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
            yield Transaction(connection)
            await connection.execute("COMMIT")

    async def change_schema(self, work: Callable[[sqlalchemy.Connection], T]) -> T:
        """One transaction on SQLAlchemy's own engine, which Alembic and DDL need."""
        engine = create_async_engine(
            "postgresql+asyncpg://", async_creator=self.connect, poolclass=sqlalchemy.NullPool
        )
        try:
            async with engine.begin() as connection:
                return await connection.run_sync(work)
        except DRIVER_ERRORS as error:
            raise Unavailable from error
        except sqlalchemy.exc.DBAPIError as error:
            cause = error.orig.__cause__ if error.orig else None
            if cause and _is_refusal(cause):
                raise cause from None
            raise Unavailable from error

    @asynccontextmanager
    async def _borrowed(self) -> AsyncIterator[Connection]:
        connection = None
        try:
            async with asyncio.timeout(self._patience), self._places:
                connection = self._still_open() or await self.connect()
                yield connection
        except BaseException as error:
            # Hanging up also rolls back, and cannot hang.
            if connection:
                connection.terminate()
            if not isinstance(error, DRIVER_ERRORS) or (connection and _is_refusal(error)):
                raise
            # The others are likely to be dead too, and each would fail a request to show it.
            self.disconnect()
            raise Unavailable from error
        self._idle.append(connection)

    def _still_open(self) -> Connection | None:
        while self._idle:
            if not (connection := self._idle.pop()).is_closed():
                return connection
        return None


def _is_refusal(error: BaseException) -> bool:
    return isinstance(error, QueryRefused) and not error.sqlstate.startswith(_PASSING_STATES)
