"""`tapete backup`"""

from pathlib import Path

import click

from app.cli.common import database_options, reach_database
from app.cli.printing import say
from domain.transcript.plain import plain


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@database_options
def backup(file: Path, database_url: str | None, data_dir: Path | None) -> None:
    """Write the whole database to FILE, whether or not the server is up.

    It holds every hand in play, so only its owner can read it. `tapete restore` loads it.
    """
    # Imported late, since it needs modules that only Unix has.
    from app.server.backups import archives

    with reach_database(database_url, data_dir, create=False) as url:
        archives.write(url, file)
    say(f"The backup is in {plain(str(file))}.")
