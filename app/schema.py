"""Brings a database up to this release's schema, once, however many nodes start together."""

from collections.abc import Callable
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Table, func, inspect, select

from app.database import citus
from app.database.engine import Database, QueryRefused, Unavailable
from app.database.urls import place_of
from app.eventstore.tables import entries, matches
from app.projections import PROJECTIONS
from app.settings import StartupError

PER_MATCH = (matches, entries, *(each.table for each in PROJECTIONS))
# Alembic takes no lock of its own. The number is "tapete" in ASCII.
_MIGRATION_LOCK = 0x746170657465


async def migrate(url: str) -> None:
    await _run(url, _migrate)


async def require_current(url: str) -> None:
    if not await _run(url, _is_current):
        raise StartupError("The database does not have this release's schema: run tapete migrate.")


async def dropped_projections(database: Database, *, recreate: bool) -> list[Table]:
    def find(connection: Connection) -> list[Table]:
        present = inspect(connection).get_table_names()
        dropped = [each.table for each in PROJECTIONS if each.table.name not in present]
        for table in dropped if recreate else ():
            table.create(connection)
            citus.distribute(connection, (matches, table))
        return dropped

    async with database.transaction() as connection:
        return await connection.run_sync(find)


def alembic_config(connection: Connection | None = None) -> Config:
    in_wheel = Path(__file__).with_name("alembic")
    scripts = in_wheel if in_wheel.is_dir() else Path(__file__).parents[1] / "migrations"
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    return config


def _migrate(connection: Connection) -> None:
    connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    encoding = connection.scalar(select(func.current_setting("server_encoding")))
    if encoding != "UTF8":
        raise StartupError(f"The database's encoding is {encoding}, and names need UTF8.")
    if not _is_current(connection):
        command.upgrade(alembic_config(connection), "head")
    citus.distribute(connection, PER_MATCH)


def _is_current(connection: Connection) -> bool:
    scripts = ScriptDirectory.from_config(alembic_config())
    found = MigrationContext.configure(connection).get_current_revision()
    if found is not None and found not in {each.revision for each in scripts.walk_revisions()}:
        raise StartupError(
            f"The database has schema {found!r}, newer than this release knows "
            f"({scripts.get_current_head()!r}): upgrade Tapete."
        )
    return found == scripts.get_current_head()


async def _run(url: str, work: Callable[[Connection], object]) -> object:
    try:
        async with Database(url, patience=None) as database, database.transaction() as connection:
            return await connection.run_sync(work)
    except (Unavailable, QueryRefused) as error:
        raise StartupError(f"Cannot use the database at {place_of(url)}: {_why(error)}.") from None
    except (ValueError, OverflowError, IndexError):
        # The driver's words would quote the URL, password and all.
        raise StartupError(
            "The database URL is malformed: write postgresql://USER:PASSWORD@HOST:PORT/NAME, "
            "with special characters percent-encoded."
        ) from None


def _why(error: BaseException) -> str:
    while error.__cause__ and not isinstance(error, TimeoutError):
        error = error.__cause__
    if isinstance(error, TimeoutError):
        return "it does not answer"
    if isinstance(error, ConnectionRefusedError):
        return "the connection was refused"
    return (str(error) or type(error).__name__).splitlines()[0].rstrip(".")
