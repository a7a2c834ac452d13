"""`tapete rebuild`"""

import sys
from pathlib import Path

import click

from app.cli.common import database_options
from app.cli.flags import option
from app.cli.printing import say
from app.cli.upkeep import every_match, on_database
from app.database.engine import Database
from app.projections.rebuild import CannotRebuild, reconcile
from app.schema import PER_MATCH, dropped_projections
from domain.registry import SHELF


@click.command(
    epilog="Exit status: 0 the read models agree with the log, 1 some do not, 2 it could not run."
)
@option("--check", is_flag=True, help="Only compare, and write nothing.")
@database_options
def rebuild(check: bool, database_url: str | None, data_dir: Path | None) -> None:
    """Compute the read models again from the log. The server can go on serving."""
    agreed = on_database(database_url, data_dir, lambda database: _walk(database, not check))
    sys.exit(0 if agreed else 1)


async def _walk(database: Database, repair: bool) -> bool:
    for table in await dropped_projections(database, recreate=repair):
        say(f"The table {table.name} is missing.")
        if not repair:
            return False
    seen = differing = stuck = 0
    async with every_match(database, PER_MATCH, "Rebuilding" if repair else "Comparing") as ids:
        async for match_id in ids:
            seen += 1
            try:
                differences = await reconcile(database, SHELF, match_id, repair=repair)
            except CannotRebuild as reason:
                stuck += 1
                say(f"{match_id}  SKIPPED  {reason}; see `tapete audit {match_id}`")
                continue
            if differences:
                differing += 1
                say(f"{match_id}  {'rebuilt' if repair else 'DIFFERS'}  {'; '.join(differences)}")
    outcome = "Rebuilt" if repair else "Differing"
    say(f"Matches compared: {seen}. {outcome}: {differing}. Skipped: {stuck}.")
    return not stuck and (repair or not differing)
