"""`tapete rebuild`"""

import sys
from pathlib import Path

import click

from app.cli.common import database_options
from app.cli.flags import option
from app.cli.printing import say
from app.cli.upkeep import every_match, on_database
from app.database.engine import Database
from app.eventstore.projections import PROJECTIONS
from app.eventstore.projections.rebuild import CannotRebuild, reconcile
from app.features.ratings import rebuild as ratings
from app.features.ratings.consumer import SummaryMissing
from app.features.tournaments import rebuild as tournaments
from app.server.schema import PER_MATCH, dropped_tables
from domain.installed import REGISTRY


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
    missing = await dropped_tables(database, [each.table for each in PROJECTIONS], recreate=repair)
    missing += await dropped_tables(
        database, (*ratings.TABLES, *tournaments.TABLES), recreate=repair
    )
    for table in missing:
        say(f"The table {table.name} is missing.")
        if not repair:
            return False
    verdict = "rebuilt" if repair else "DIFFERS"
    seen = differing = stuck = 0
    async with every_match(database, PER_MATCH, "Rebuilding" if repair else "Comparing") as ids:
        async for match_id in ids:
            seen += 1
            try:
                differences = await reconcile(database, REGISTRY, match_id, repair=repair)
            except CannotRebuild as reason:
                stuck += 1
                say(f"{match_id}  SKIPPED  {reason}; see `tapete audit {match_id}`")
                continue
            if differences:
                differing += 1
                say(f"{match_id}  {verdict}  {'; '.join(differences)}")
    tournaments_agree = await _walk_tournaments(database, repair, verdict)
    # After the matches, whose summaries it reads.
    ratings_agree = await _walk_ratings(database, repair, verdict)
    outcome = "Rebuilt" if repair else "Differing"
    say(f"Matches compared: {seen}. {outcome}: {differing}. Skipped: {stuck}.")
    return not stuck and tournaments_agree and ratings_agree and (repair or not differing)


async def _walk_ratings(database: Database, repair: bool, verdict: str) -> bool:
    try:
        differences = await ratings.reconcile(database, repair=repair)
    except SummaryMissing as match_id:
        say(f"ratings  SKIPPED  the rated match {match_id} has no summary of its end")
        return False
    if differences:
        say(f"ratings  {verdict}  {'; '.join(differences)}")
    return repair or not differences


async def _walk_tournaments(database: Database, repair: bool, verdict: str) -> bool:
    agreed = True
    for each in await tournaments.every_id(database):
        try:
            if differences := await tournaments.reconcile(database, each, repair=repair):
                say(f"tournament {each}  {verdict}  {'; '.join(differences)}")
                agreed &= repair
        except CannotRebuild as reason:
            say(f"tournament {each}  SKIPPED  {reason}")
            agreed = False
    return agreed
