"""`tapete archive`"""

from pathlib import Path
from uuid import UUID

import click
import httpx

from app.archive.keeping import Keeper
from app.archive.server import CannotFetch, Server
from app.cli.evidence import conclude, reading
from app.cli.flags import option
from app.cli.printing import CouldNotRun, say
from app.cli.progress import tracked
from app.cli.urls import server_url
from domain.installed import REGISTRY
from domain.record.findings import Finding
from domain.transcript.plain import plain


@click.command(epilog="Exit status: 0 all is sound, 1 a fault was found, 2 it could not run.")
@click.argument("url", callback=server_url)
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@option(
    "--tournament",
    "tournaments",
    multiple=True,
    type=click.UUID,
    metavar="ID",
    help="A tournament that is not listed. Later runs remember it. Repeat it for several.",
)
def archive(url: str, folder: Path, tournaments: tuple[UUID, ...]) -> None:
    """Keep a checked copy of all that a server makes public. Run it again for what is new."""
    try:
        with reading(str(folder)), httpx.Client(base_url=url) as http:
            keeper = Keeper(Server(http), folder, REGISTRY, tracked, _tell)
            report = keeper.run([*map(str, tournaments)])
    except CannotFetch as error:
        raise CouldNotRun(plain(str(error))) from None
    except KeyboardInterrupt:
        # Click's own status for this is 1, which here means a fault.
        raise CouldNotRun("Interrupted. All that was fetched is kept: run it again.") from None
    conclude(
        report.verdict, f"Archive {folder}. Exports fetched: {keeper.fetched}.", report.incomplete
    )


def _tell(note: Finding) -> None:
    say(plain(f"RESTORED  {note.subject}: {note.detail}"))
