"""One connection to PostgreSQL, set up the way that every query here expects."""

import json
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import asyncpg

_GOODBYE_SECONDS = 0.2

# A prepared statement keeps its plan while a table grows from empty to huge, so the planner is
# held to the index lookups that every query here is written for. It plans each only once, except
# on Citus, which needs the values to pick the shards.
_SESSION = """
    SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off;
    SET enable_hashjoin = off; SET enable_mergejoin = off;
    SELECT set_config('plan_cache_mode', 'force_generic_plan', false)
    WHERE NOT EXISTS (SELECT FROM pg_extension WHERE extname = 'citus');
    SET idle_in_transaction_session_timeout = '20s';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""


class Row(asyncpg.Record):
    def __getattr__(self, column: str) -> Any:
        try:
            return self[column]
        except KeyError:
            raise AttributeError(column) from None


if TYPE_CHECKING:
    _Base = asyncpg.Connection[Row]
else:
    _Base = asyncpg.Connection


class Connection(_Base):
    async def close(self, *, timeout: float | None = None) -> None:
        # A database that hangs would otherwise hold up the node's exit.
        with suppress(TimeoutError):
            await super().close(timeout=_GOODBYE_SECONDS)


async def connect(dsn: str, name: str, seconds: float, patience: float | None) -> Connection:
    connection = await asyncpg.connect(
        dsn,
        timeout=seconds,
        connection_class=Connection,
        record_class=Row,
        server_settings={"application_name": name},
    )
    try:
        # Without this limit, PostgreSQL would go on waiting for a lock after we had hung up.
        limit = f"SET statement_timeout = {round((patience or 0) * 1000)};"
        await connection.execute(limit + _SESSION, timeout=seconds)
        await connection.set_type_codec("uuid", schema="pg_catalog", encoder=str, decoder=str)
        await connection.set_type_codec(
            "jsonb", schema="pg_catalog", encoder=json.dumps, decoder=json.loads
        )
    except BaseException:
        connection.terminate()
        raise
    return connection
