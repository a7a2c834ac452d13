"""`tapete export`"""

from pathlib import Path

import click

from app.cli.common import database_options
from app.cli.printing import CouldNotRun, write_line
from app.cli.upkeep import on_database, signing_key_option
from app.database.engine import Database
from app.features.audits.exporting import read_stored
from app.features.audits.keys import borrow_signer
from app.runtime.clock import system_clock
from app.runtime.pacing import Lane


@click.command()
@click.argument("match_id")
@database_options
@signing_key_option
def export(
    match_id: str, database_url: str | None, data_dir: Path | None, signing_key_file: str | None
) -> None:
    """Print a match's export, even while it is in play.

    It holds the seed and every hand, so keep it from the players until the match is over.
    """

    async def read(database: Database) -> bytes:
        signer = await borrow_signer(database, signing_key_file)
        if signer is None:
            raise CouldNotRun(
                "The database holds no key to sign with: give the server's --signing-key-file."
            )
        stored = await read_stored(database, signer, match_id.strip().lower(), system_clock())
        return b"".join([part async for part in stored.export(Lane("export"))])

    write_line(on_database(database_url, data_dir, read))
