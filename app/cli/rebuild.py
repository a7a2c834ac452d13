"""`tapete rebuild`"""

import sys
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path

import click

from app.cli.common import database_options
from app.cli.flags import option
from app.cli.printing import say
from app.cli.upkeep import on_database, with_progress
from app.database.engine import Database
from app.eventstore.projections.projection import CannotRebuild, Projection
from app.features.audits.untouched import require_untouched
from app.runtime.settings import Settings
from app.server.root import Node
from app.server.schema import dropped_tables


@click.command(
    epilog="Exit status: 0 the projections agree with the log, 1 some do not, 2 it could not run."
)
@option("--check", is_flag=True, help="Only compare, and write nothing.")
@database_options
def rebuild(check: bool, database_url: str | None, data_dir: Path | None) -> None:
    """Compute the projections again from the log. The server can go on serving."""
    agreed = on_database(database_url, data_dir, lambda database: _rebuild(database, not check))
    sys.exit(0 if agreed else 1)


async def _rebuild(database: Database, repair: bool) -> bool:
    node = Node(Settings(database_url=database.url))
    # The matches come first, and the others may read their summaries.
    projections = of_matches, *others = [*node.base.from_all(lambda each: each.projections)]
    tables = [table for each in projections for table in each.tables]
    for table in await dropped_tables(database, tables, recreate=repair):
        say(f"The table {table.name} is missing.")
        if not repair:
            return False
    doing = "Rebuilding" if repair else "Comparing"
    async with with_progress(database, of_matches.parts(database), doing) as match_ids:
        matches = await _walk(database, _untouched_only(of_matches), match_ids, repair)
    found = matches.copy()
    for each in others:
        found += await _walk(database, each, each.parts(database), repair)
    outcome = "Rebuilt" if repair else "Differing"
    differing, skipped = found["differs"], found["skipped"]
    say(f"Matches compared: {matches.total()}. {outcome}: {differing}. Skipped: {skipped}.")
    return not skipped and (repair or not differing)


def _untouched_only(of_matches: Projection) -> Projection:
    """Where a log was tampered with, its old projections are evidence, and nearer the truth."""

    async def reconcile(database: Database, match_id: str, repair: bool) -> list[str]:
        differences = await of_matches.reconcile(database, match_id, False)
        if not (differences and repair):
            return differences
        await require_untouched(database, match_id)
        return await of_matches.reconcile(database, match_id, True)

    return replace(of_matches, reconcile=reconcile)


async def _walk(
    database: Database, projection: Projection, parts: AsyncIterator[str], repair: bool
) -> Counter[str]:
    found: Counter[str] = Counter()
    async for part in parts:
        label = projection.label.format(part)
        try:
            differences = await projection.reconcile(database, part, repair)
        except CannotRebuild as reason:
            say(f"{label}  SKIPPED  {reason}")
            found["skipped"] += 1
            continue
        if differences:
            say(f"{label}  {'rebuilt' if repair else 'DIFFERS'}  {'; '.join(differences)}")
        found["differs" if differences else "agrees"] += 1
    return found
