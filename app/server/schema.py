"""Brings a database up to this release's schema, once, however many nodes start together."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Table, func, inspect, select, text

from app.database.engine import Database
from app.database.failures import explained
from app.database.urls import read_url
from app.eventstore.projections.rebuild import PER_MATCH
from app.eventstore.projections.sharding import spread
from app.runtime.settings import StartupError

# Alembic takes no lock of its own. The number is "tapete" in ASCII.
_MIGRATION_LOCK = 0x746170657465
VERSION_TABLE = "tapete_version"
_TABLES_OF_0001 = {"alembic_version", "matches", "entries", "match_summaries"}
_SEARCH_PATH = select(func.current_setting("search_path"))


async def migrate(url: str) -> None:
    await _run(url, _migrate)


async def require_current(url: str) -> None:
    if not await _run(url, _is_current):
        raise StartupError("The database does not have this release's schema: run tapete migrate.")


async def dropped_tables(
    database: Database, tables: Sequence[Table], *, recreate: bool
) -> list[Table]:
    def find(connection: Connection) -> list[Table]:
        present = inspect(connection).get_table_names()
        dropped = [table for table in tables if table.name not in present]
        for table in dropped if recreate else ():
            table.create(connection)
        if recreate and any(table in PER_MATCH for table in dropped):
            spread(connection)
        return dropped

    async with database.transaction() as connection:
        return await connection.run_sync(find)


def alembic_config(connection: Connection | None = None) -> Config:
    in_wheel = Path(__file__).parents[1] / "alembic"
    scripts = in_wheel if in_wheel.is_dir() else Path(__file__).parents[2] / "migrations"
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    return config


def migration_context(connection: Connection) -> MigrationContext:
    return MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})


def _migrate(connection: Connection) -> None:
    connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    encoding = connection.scalar(select(func.current_setting("server_encoding")))
    if encoding != "UTF8":
        raise StartupError(f"The database's encoding is {encoding}, and names need UTF8.")
    # Citus cannot create a function in a transaction that has used its workers in parallel.
    connection.execute(select(func.set_config("citus.multi_shard_modify_mode", "sequential", True)))
    if _version_table_is_alembics(connection):
        connection.execute(text(f"ALTER TABLE alembic_version RENAME TO {VERSION_TABLE}"))
        connection.execute(text(f"ALTER INDEX alembic_version_pkc RENAME TO {VERSION_TABLE}_pkc"))
    if not _is_current(connection):
        command.upgrade(alembic_config(connection), "head")
    spread(connection)


def _is_current(connection: Connection) -> bool:
    scripts = ScriptDirectory.from_config(alembic_config())
    found = migration_context(connection).get_current_revision()
    if found is not None and found not in {each.revision for each in scripts.walk_revisions()}:
        raise StartupError(
            f"The database has schema {found!r}, newer than this release knows "
            f"({scripts.get_current_head()!r}): upgrade Tapete."
        )
    return found == scripts.get_current_head()


def _version_table_is_alembics(connection: Connection) -> bool:
    """Schema 0001 kept its version under Alembic's default name, which others use too."""
    tables = set(inspect(connection).get_table_names())
    return VERSION_TABLE not in tables and tables >= _TABLES_OF_0001


async def _run(url: str, work: Callable[[Connection], object]) -> object:
    with explained(url):
        async with Database(url, timeout=None) as database, database.transaction() as connection:
            _require_the_search_path(url, await connection.scalar(_SEARCH_PATH))
            return await connection.run_sync(work)


def _require_the_search_path(url: str, found: str | None) -> None:
    """A pooler may drop it in silence, and the tables would go to another schema."""
    asked, names = read_url(url).search_path, re.compile(r'[^\s",]+')
    if asked is not None and names.findall(asked) != names.findall(found or ""):
        raise StartupError(
            "The search_path in the database URL or PGOPTIONS does not get past the pooler: "
            "remove it, and use ALTER ROLE … SET search_path."
        )
