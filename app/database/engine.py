"""SQLAlchemy's engine and pool. Every use is bounded in time, and fails as `Unavailable`."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache
from typing import Any, Self, TypeVar

from asyncpg import PostgresError, SerializationError
from sqlalchemy import (
    Boolean,
    Executable,
    GenerativeSelect,
    PoolProxiedConnection,
    Row,
    UpdateBase,
    event,
    inspect,
    literal_column,
    text,
)
from sqlalchemy.exc import DBAPIError, DisconnectionError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine
from sqlalchemy.sql import visitors

from app.database.compiled import CompiledStatement
from app.database.connections import DURABLE_LEVEL, Connector, DriverConnection, settings_query
from app.database.failures import DRIVER_ERRORS, QueryRefused, meaning_of
from app.database.pool import Pool, Priority, Slots
from app.runtime.settings import POOL_SIZE
from app.runtime.unavailable import TIMEOUT_SECONDS, Unavailable

__all__ = [
    "DRIVER_ERRORS",
    "DURABLY",
    "Database",
    "DriverConnection",
    "Priority",
    "QueryRefused",
]

# Behind a pooler a write gets its settings from a transaction round it, which costs three more
# round trips. A write of `Priority.MOVE` gets none, and must have this in its outermost WHERE.
DURABLY = literal_column(
    f"(SELECT set_config('synchronous_commit', {DURABLE_LEVEL}, true)"
    f" || set_config('lock_timeout', '{TIMEOUT_SECONDS:g}s', true)) IS NOT NULL",
    Boolean,
)
_SECONDS_BETWEEN_LOGINS = 0.1

Borrowed = TypeVar("Borrowed")


class Database:
    def __init__(
        self,
        url: str,
        *,
        timeout: float | None = TIMEOUT_SECONDS,
        pool_size: int = POOL_SIZE,
        listen_url: str | None = None,
    ) -> None:
        self.url = url
        self._timeout = timeout
        self._connector = Connector(url, timeout)
        self._listening = Connector(listen_url or url, timeout)
        self._slots = Slots(pool_size)
        self._local_settings = text(settings_query(timeout, local=True))
        # While this is set no write is sent, since each would leave a backend waiting.
        self.standby_stalled = False
        # Set for good once a restored copy has taken the database's place. Nothing is sent then.
        self.replaced = False
        # By `time.monotonic`. A small write may still fit where a move did not.
        self.disk_was_full_at: float | None = None
        self.engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connector.connect,
            isolation_level="AUTOCOMMIT",
            poolclass=Pool,
            pool_size=pool_size,
            max_overflow=0,
            pool_use_lifo=True,
            hide_parameters=True,
        )
        event.listen(self.engine.sync_engine, "checkout", _replace_if_unfit)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.engine.dispose()

    async def rows(
        self,
        statement: Executable,
        parameters: Mapping[str, Any] | None = None,
        priority: Priority = Priority.OTHER,
    ) -> Sequence[Row[*tuple[Any, ...]]]:
        """Runs one statement, committed by itself."""
        async with self._borrowed(
            self.engine.connect, AsyncConnection.close, priority
        ) as connection:
            if self.standby_stalled and (priority is Priority.MOVE or _may_write(statement)):
                raise Unavailable(cause="standby_stalled")
            if self._connector.needs_transactions or (
                self._connector.pooled and priority is not Priority.MOVE and _may_write(statement)
            ):
                async with self._begun(connection):
                    result = await connection.execute(statement, parameters)
            else:
                result = await connection.execute(statement, parameters)
            return result.all() if result.returns_rows else []

    async def driver_rows(
        self,
        statement: CompiledStatement,
        parameters: Mapping[str, Any],
        priority: Priority = Priority.OTHER,
    ) -> Sequence[Any]:
        """The same, straight on asyncpg. It must be a read, or have `Priority.MOVE`."""
        if self.standby_stalled and priority is Priority.MOVE:
            raise Unavailable(cause="standby_stalled")
        arguments = statement.arguments(parameters)
        async with self._borrowed(self.engine.raw_connection, _give_back_raw, priority) as pooled:
            driver: Any = pooled.driver_connection
            wrapped = self._connector.needs_transactions
            try:
                if wrapped:
                    begin = f"BEGIN ISOLATION LEVEL READ COMMITTED; {self._local_settings.text}"
                    await driver.execute(begin)
                rows: Sequence[Any] = await (await driver.prepared(statement.sql)).fetch(*arguments)
                if wrapped:
                    await driver.execute("COMMIT")
            except BaseException as error:
                # Unless PostgreSQL answered, nobody knows what the connection is in the middle of.
                if wrapped or not isinstance(error, PostgresError):
                    driver.terminate()
                raise
            return rows

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        async with self._borrowed(self.engine.connect, AsyncConnection.close) as connection:
            if self.standby_stalled:
                raise Unavailable(cause="standby_stalled")
            async with self._begun(connection):
                yield connection

    async def table_names(self) -> list[str]:
        async with self.transaction() as connection:
            return await connection.run_sync(lambda each: inspect(each).get_table_names())

    async def connect(self, name: str = "tapete-listener") -> DriverConnection:
        """A connection outside the pool, for notifications. Only one that `hears` may LISTEN."""
        connection = await self._listening.connect(name)
        try:
            if connection.pooled:
                connection.hears = await self._listening.keeps_sessions(connection)
        except BaseException:
            connection.terminate()
            raise
        return connection

    def suspect_connections(self) -> None:
        """Each is replaced before its next use, perhaps by one to another host."""
        for connection in self._connector.open:
            connection.suspect = True

    @asynccontextmanager
    async def _begun(self, connection: AsyncConnection) -> AsyncIterator[None]:
        await connection.execution_options(isolation_level="READ COMMITTED")
        async with connection.begin():
            if self._connector.pooled:
                await connection.execute(self._local_settings)
            yield

    @asynccontextmanager
    async def _borrowed(
        self,
        take: Callable[[], Awaitable[Borrowed]],
        give_back: Callable[[Borrowed], Awaitable[None]],
        priority: Priority = Priority.OTHER,
    ) -> AsyncIterator[Borrowed]:
        if self.replaced:
            raise Unavailable(cause="restored_copy")
        try:
            async with asyncio.timeout(self._timeout):
                connection = await self._check_out(take, priority)
                try:
                    yield connection
                finally:
                    try:
                        # Not `async with`, whose task costs two more turns of a busy loop.
                        await give_back(connection)
                    finally:
                        self._slots.give_back()
        except (DBAPIError, *DRIVER_ERRORS) as error:
            meaning = meaning_of(error)
            if isinstance(meaning, Unavailable) and meaning.cause == "disk_full":
                self.disk_was_full_at = time.monotonic()
            if self._connector.pooled and isinstance(meaning.__cause__, SerializationError):
                # The default level has been changed since we connected.
                self._connector.needs_transactions = True
            raise meaning from meaning.__cause__

    async def _check_out(
        self, take: Callable[[], Awaitable[Borrowed]], priority: Priority
    ) -> Borrowed:
        """Takes a slot. If the database has no connection to spare, waits for one of ours."""
        give_up_at = time.monotonic() + TIMEOUT_SECONDS / 2
        while True:
            await self._slots.take(priority)
            try:
                return await take()
            except BaseException as error:
                full = isinstance(error, Unavailable) and error.cause == "no_connections"
                if full:
                    self._slots.make_do_with(len(self._connector.open))
                self._slots.give_back()
                if not full or (not self._connector.open and time.monotonic() > give_up_at):
                    raise
            await asyncio.sleep(_SECONDS_BETWEEN_LOGINS)


@lru_cache(maxsize=256)
def _may_write(statement: Any) -> bool:
    parts = visitors.iterate(statement)
    return not isinstance(statement, GenerativeSelect) or any(
        isinstance(p, UpdateBase) for p in parts
    )


async def _give_back_raw(pooled: PoolProxiedConnection) -> None:
    pooled.close()  # It is in no transaction, so this does no I/O.


def _replace_if_unfit(connection: Any, *_: object) -> None:
    """After a restart of PostgreSQL, no request should fail only to show that it is back."""
    if connection.driver_connection.is_closed() or connection.driver_connection.suspect:
        raise DisconnectionError
