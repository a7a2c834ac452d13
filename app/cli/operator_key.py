"""`tapete operator-key`"""

import asyncio
from pathlib import Path

import click

from app.cli.common import database_options, reach_database
from app.cli.printing import say
from app.database.engine import Database
from app.database.failures import explained
from app.features.players.operator_keys import make_key
from app.server import schema


@click.command("operator-key")
@click.option("--revoke-others", is_flag=True, help="End every earlier key, within 5 seconds.")
@database_options
def operator_key(revoke_others: bool, database_url: str | None, data_dir: Path | None) -> None:
    """Print a new key for /admin and the operator's routes.

    It is shown only this once, since only its hash is stored.
    """

    async def make(url: str) -> str:
        # A key may be wanted before the first start, as when sign-up is to be closed.
        await schema.migrate(url)
        async with Database(url) as database:
            return await make_key(database, revoke_others=revoke_others)

    with reach_database(database_url, data_dir) as url, explained(url):
        say(asyncio.run(make(url)))
