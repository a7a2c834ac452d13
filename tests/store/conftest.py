import asyncio

import pytest

from app.database.engine import Database


@pytest.fixture
def with_database(database_url):
    """Runs `await work(database)` on a migrated database, and gives its result."""

    async def run(work):
        async with Database(database_url, timeout=60) as database:
            return await work(database)

    return lambda work: asyncio.run(run(work))


@pytest.fixture
def with_connection(with_database):
    """The same for `work(connection)`, which is synchronous and runs in one transaction."""

    async def run(database, work):
        async with database.transaction() as connection:
            return await connection.run_sync(work)

    return lambda work: with_database(lambda database: run(database, work))
