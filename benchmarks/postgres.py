"""The one PostgreSQL that every side uses, with a new database for each run."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import asyncpg

from app.database.private.cluster import Cluster
from benchmarks.processes import BenchmarkError

# BEGIN and COMMIT count too. Ours go to another database than any that is measured.
STATEMENTS_RUN = """
    SELECT coalesce(sum(calls), 0)::bigint
    FROM pg_stat_statements(false) JOIN pg_database ON pg_database.oid = dbid
    WHERE datname <> current_database()
"""


def query(url: str, statement: str, *parameters: object) -> list[Any]:
    async def fetch() -> list[Any]:
        connection = await asyncpg.connect(url, command_timeout=600)
        try:
            return await connection.fetch(statement, *parameters)
        finally:
            await connection.close()

    return asyncio.run(fetch())


class Postgres:
    def __init__(self, url: str, pids: Sequence[int]) -> None:
        self.url = url
        self.pids = pids
        self._numbers = count(1)

    def setting(self, name: str) -> str:
        return str(query(self.url, "SELECT current_setting($1)", name)[0][0])

    def statements_run(self) -> int:
        return int(query(self.url, STATEMENTS_RUN)[0][0])

    def checkpoint(self) -> None:
        """Writes out what earlier work left, so that the next run does not pay for it."""
        query(self.url, "CHECKPOINT")

    @contextmanager
    def database(self, copy_of: str | None = None) -> Iterator[str]:
        """Gives the URL of an empty database, or of a copy of the one at another URL."""
        name = f"run_{next(self._numbers)}"
        template = urlsplit(copy_of).path.lstrip("/") if copy_of else "template0"
        query(self.url, f"CREATE DATABASE {name} TEMPLATE {template}")
        self.checkpoint()
        yield self.url.replace(f"{urlsplit(self.url).path}?", f"/{name}?")
        query(self.url, f"DROP DATABASE {name} WITH (FORCE)")


def _count_statements(url: str) -> None:
    query(url, "ALTER SYSTEM SET shared_preload_libraries = pg_stat_statements")


@contextmanager
def private_postgres(
    data_dir: Path, configure: Callable[[str], None] = _count_statements
) -> Iterator[Postgres]:
    """That of `tapete serve`, with `fsync` and `synchronous_commit` on, counting statements."""
    cluster = Cluster(data_dir)
    try:
        cluster.create()
        cluster.start()
        try:
            query(cluster.url, "CREATE EXTENSION pg_stat_statements")
        except asyncpg.PostgresError as error:
            raise BenchmarkError(f"Install PostgreSQL's contrib modules: {error}") from None
        configure(cluster.url)
        cluster.stop()
        cluster.start()
        assert cluster.pid
        yield Postgres(cluster.url, [cluster.pid])
    finally:
        cluster.stop()
