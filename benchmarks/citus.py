"""A Citus coordinator with two workers, where the machine's PostgreSQL has that extension."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from app.database.private.cluster import PORT
from benchmarks.postgres import Postgres, private_postgres, query

WORKERS = 2


def is_available(url: str) -> bool:
    return bool(query(url, "SELECT FROM pg_available_extensions WHERE name = 'citus'"))


def configure(url: str) -> None:
    """For a private PostgreSQL, which must then be started again."""
    query(url, "ALTER SYSTEM SET shared_preload_libraries = citus, pg_stat_statements")


def join_up(coordinator: str, workers: Sequence[str]) -> None:
    for url in (coordinator, *workers):
        query(url, f"ALTER SYSTEM SET citus.local_hostname = '{_host(url)}'")
        query(url, "SELECT pg_reload_conf()")
        query(url, "CREATE EXTENSION citus")
    query(coordinator, "SELECT citus_set_coordinator_host($1, $2)", _host(coordinator), PORT)
    for url in workers:
        query(coordinator, "SELECT citus_add_node($1, $2)", _host(url), PORT)


@contextmanager
def private_citus(folder: Path) -> Iterator[Postgres]:
    """The coordinator, with the workers' processes among its own. Its `url` is the database."""
    with ExitStack() as stack:
        coordinator, *workers = (
            stack.enter_context(private_postgres(folder / f"citus-{number}", configure))
            for number in range(1 + WORKERS)
        )
        join_up(coordinator.url, [each.url for each in workers])
        pids = [pid for each in (coordinator, *workers) for pid in each.pids]
        yield Postgres(coordinator.url, pids)


def _host(url: str) -> str:
    return parse_qs(urlsplit(url).query)["host"][0]
