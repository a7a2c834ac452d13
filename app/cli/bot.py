"""`tapete bot`: needs a server's address, and nothing of the server itself."""

import asyncio
import math
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from app.bot.run import Plan, run
from app.bot.token_file import UnusableFile, default_path
from app.cli.flags import option
from app.cli.installed import load_bot
from app.cli.printing import CouldNotRun, say
from app.cli.urls import server_url
from domain.transcript.plain import plain
from tapete import Problem


@click.command(epilog="It runs until it is stopped. Exit status: 0 then; 2 if it cannot go on.")
@click.argument("function")
@option("--server", metavar="URL", required=True, callback=server_url, help="Where to play.")
@option("--name", help="For a new player. By default, the module's name.")
@option(
    "--token-file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keeps the player's token. By default, a file for this server and name in the user's "
    "configuration directory.",
)
@option("--seek", metavar="GAME", help="Look for rivals at this game, one match after another.")
@option("--seats", type=int, default=2, help="For --seek.")
@option("--turn-seconds", type=click.Choice([30, 120, 86400]), default=30, help="For --seek.")
@option("--bots-after", type=int, metavar="SECONDS", help="For --seek: when to settle for bots.")
@option("--tournament", metavar="ID", help="Enter this tournament.")
@option(
    "--max-matches",
    type=click.IntRange(min=1),
    help="Leave other players' invitations waiting while it is in this many matches.",
)
def bot(
    function: str,
    server: str,
    name: str | None,
    token_file: Path | None,
    seek: str | None,
    tournament: str | None,
    max_matches: int | None,
    **terms: int | None,
) -> None:
    """Play online with FUNCTION, such as mybot:choose, which turns a view into a move.

    It accepts every invitation, and plays all its matches at once, the most urgent turn first.
    """
    choose = load_bot(function)
    name = name or Path(function.rpartition(":")[0]).name.removesuffix(".py")[:32]
    path = token_file or default_path(server, name)
    wanted: Any = {"game": seek, **terms} if seek else None
    plan = Plan(
        server, name, path, wanted, tournament and tournament.strip(), max_matches or math.inf
    )
    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(run(plan, choose, lambda line: say(plain(line)), _warn))
    except UnusableFile as error:
        raise CouldNotRun(plain(f"The token file {path} cannot be used: {error}.")) from None
    except OSError as error:
        raise CouldNotRun(plain(f"{error.filename} cannot be used: {error.strerror}.")) from None
    except Problem as refusal:
        advice = f" Delete {path} to play as a new player." if refusal.status == 401 else ""
        raise CouldNotRun(plain(f"{refusal}{advice}")) from None


def _warn(line: str) -> None:
    click.echo(plain(line), err=True)
