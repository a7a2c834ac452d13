import asyncio

import pytest

from app.store import schema
from app.store.database import Database


@pytest.fixture
def with_database(database_url):
    """Runs `await work(database)` on a migrated database, and gives its result."""

    async def run(work):
        await schema.migrate(database_url)
        async with Database(database_url, patience=60) as database:
            return await work(database)

    return lambda work: asyncio.run(run(work))
