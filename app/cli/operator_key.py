"""`tapete operator-key`"""

import asyncio
from pathlib import Path

import click

from app import schema
from app.cli.common import database_options, reach_database
from app.cli.printing import CouldNotRun, say
from app.database.engine import Database, QueryRefused, Unavailable
from app.operators.keys import make_key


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

    try:
        with reach_database(database_url, data_dir) as url:
            say(asyncio.run(make(url)))
    except (Unavailable, QueryRefused) as error:
        raise CouldNotRun(str(error)) from None
