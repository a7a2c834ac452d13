"""Opening connections: to whichever host answers, directly or through a pooler."""

import asyncio
import ssl
from contextlib import nullcontext
from itertools import count
from typing import Any
from weakref import WeakSet

import asyncpg
from asyncpg.prepared_stmt import PreparedStatement
from cachetools import LRUCache

from app.database.failures import DRIVER_ERRORS, meaning_of
from app.database.urls import Host, read_url
from app.runtime.unavailable import TIMEOUT_SECONDS

# Any level but `off` is the operator's choice, and is kept.
DURABLE_LEVEL = "coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on')"

# PgBouncer calls every refusal a violation of the protocol.
_REFUSALS = (
    ssl.SSLError,
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.ProtocolViolationError,
)
_HUNG_SECONDS = 1.0
_MOST_PREPARED = 100
_statement_numbers = count()


def settings_query(timeout: float | None, *, local: bool) -> str:
    """Without a time limit, PostgreSQL would go on waiting for a lock after we had hung up."""
    return f"""
        SELECT set_config('synchronous_commit', {DURABLE_LEVEL}, {local}),
            set_config('statement_timeout', '{round((timeout or 0) * 1000)}', {local}),
            set_config('lock_timeout', '0', {local}),
            set_config('default_transaction_isolation', 'read committed', {local}),
            set_config('idle_in_transaction_session_timeout', '20s', {local})
    """


def _defaults_interfere(timeout: float | None) -> str:
    """Gives a row if the role's or the database's own settings could fail a statement of ours."""
    longest = f"{round(timeout * 1000) - 1} ms" if timeout else "1 year"
    return f"""
        SELECT WHERE current_setting('default_transaction_isolation') != 'read committed'
            OR current_setting('statement_timeout')::interval BETWEEN '1 ms' AND '{longest}'
            OR current_setting('lock_timeout')::interval BETWEEN '1 ms' AND '{longest}'
    """


class DriverConnection(asyncpg.Connection):
    # Behind a pooler, each transaction may run in another session, which other clients use too.
    pooled = True
    # Whether LISTEN is of any use on it.
    hears = True
    # It may lead to a host that has hung or been demoted, and is not to be used again.
    suspect = False

    def __init__(self, *arguments: Any, **details: Any) -> None:
        super().__init__(*arguments, **details)
        self._prepared: LRUCache[str, PreparedStatement] = LRUCache(_MOST_PREPARED)

    async def prepared(self, sql: str) -> PreparedStatement:
        if sql not in self._prepared:
            self._prepared[sql] = await self.prepare(sql)
        return self._prepared[sql]

    async def prepare(self, query: str, **details: Any) -> Any:
        # A statement with no name is sent again with each use, in the same round trip.
        details["name"] = "" if self.pooled else f"tapete_{next(_statement_numbers)}"
        return await super().prepare(query, **details)

    async def _introspect_types(self, *arguments: Any) -> Any:
        # asyncpg turns `jit` off for the session and then on again: both must reach the same one.
        async with nullcontext() if self.is_in_transaction() else self.transaction():
            # Citus hides its shards from the catalog, which makes this query take seconds.
            await self.execute("SET LOCAL citus.show_shards_for_app_name_prefixes = '*'")
            return await super()._introspect_types(*arguments)  # type: ignore[misc]

    async def close(self, *, timeout: float | None = None) -> None:
        # A polite goodbye would wait for a database that hangs, and hold up the node's exit. It
        # would also cancel a commit's wait for its standby, and so show a move that may be lost.
        self.terminate()


class Connector:
    def __init__(self, url: str, timeout: float | None) -> None:
        self._address = read_url(url)
        self._timeout = timeout
        self._first = 0
        self._opened: WeakSet[DriverConnection] = WeakSet()
        self.pooled = False
        # Behind a pooler, only a transaction can escape the defaults. Most need no escaping.
        self.needs_transactions = False

    @property
    def open(self) -> list[DriverConnection]:
        return [each for each in self._opened if not each.is_closed()]

    async def connect(self, name: str = "tapete") -> DriverConnection:
        """Tries each host once, from the one that answered last."""
        hosts, first, errors = self._address.hosts, self._first, []
        loop = asyncio.get_running_loop()
        for index in [*range(first, len(hosts)), *range(first)]:
            # Our caller may give up while this host hangs. The next must then not start with it.
            hung = loop.call_later(_HUNG_SECONDS, self._start_with, (index + 1) % len(hosts))
            try:
                connection = await self._connect_to(hosts[index], name)
            except DRIVER_ERRORS as error:
                errors.append(error)
                continue
            finally:
                hung.cancel()
            self._start_with(index)
            self._opened.add(connection)
            self.pooled |= connection.pooled
            return connection
        # A host that gave a reason says more than one that is down.
        raise meaning_of(min(errors, key=lambda error: isinstance(error, OSError)))

    async def keeps_sessions(self, one: DriverConnection) -> bool:
        """Whether the pooler gives each client a session of its own, as LISTEN needs."""
        other = await self.connect()
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                order = (one, one, other, other, one, other)
                seen = {(each, await each.fetchval("SELECT pg_backend_pid()")) for each in order}
        finally:
            other.terminate()
        return len(seen) == len({pid for _, pid in seen}) == 2

    def _start_with(self, host: int) -> None:
        self._first = host

    async def _connect_to(self, host: Host, name: str) -> DriverConnection:
        seconds = self._address.connect_timeout
        connection = await self._log_in(host, name)
        try:
            # A pooler makes up the process id that it greets us with. Nothing is set behind one.
            own = f"WHERE pg_backend_pid() = {connection.get_server_pid()}"
            query = settings_query(self._timeout, local=False) + own
            connection.pooled = await connection.execute(query, timeout=seconds) == "SELECT 0"
            if connection.pooled:
                query = _defaults_interfere(self._timeout)
                if await connection.execute(query, timeout=seconds) == "SELECT 1":
                    self.needs_transactions = True
        except BaseException:
            connection.terminate()
            raise
        return connection

    async def _log_in(self, host: Host, name: str) -> DriverConnection:
        """Under `prefer` and `allow`, it tries both with TLS and without."""

        async def attempt(tls: bool) -> DriverConnection:
            connection: DriverConnection = await asyncpg.connect(
                **self._address.for_asyncpg(host, tls=tls, name=name),
                connection_class=DriverConnection,
                statement_cache_size=0,
            )
            return connection

        first, *second = self._address.tries(host)
        try:
            return await attempt(first)
        except DRIVER_ERRORS as error:
            # A plain ConnectionError is how asyncpg says that the server has no TLS.
            if not second or not (isinstance(error, _REFUSALS) or type(error) is ConnectionError):
                raise
            try:
                return await attempt(*second)
            except _REFUSALS:
                # That the server wants TLS says less than what went wrong with it.
                if first and isinstance(error, _REFUSALS):
                    raise error from None
                raise
