"""`tapete migrate`"""

import asyncio
from pathlib import Path

import click

from app.cli.common import database_options, reach_database
from app.cli.printing import say
from app.server import schema


@click.command()
@database_options
def migrate(database_url: str | None, data_dir: Path | None) -> None:
    """Bring the database's schema up to date."""
    with reach_database(database_url, data_dir) as url:
        asyncio.run(schema.migrate(url))
    say("The schema is up to date.")
