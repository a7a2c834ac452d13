"""`tapete serve`"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from app.cli.common import database_options, not_blank, reach_database
from app.cli.flags import Command, CommaSeparated, Port, Seconds, network, option, origin
from app.runtime.settings import Settings, StartupError

DEFAULTS = Settings(database_url="")
COUNT = click.IntRange(1, 1_000_000_000)
TIMEOUT = Seconds(0, 3600, min_open=True)


def setting(flag: str, kind: Any, text: str, **details: Any) -> Callable[[Command], Command]:
    """The flag for the field of `Settings` with the same name, which also gives its default."""
    default = getattr(DEFAULTS, flag.removeprefix("--").replace("-", "_"))
    if isinstance(default, bool):
        default = "on" if default else "off"
    elif isinstance(default, tuple):
        default = ",".join(default)
    if isinstance(kind, click.IntRange):
        details["metavar"] = "N"
    return option(flag, type=kind, default=default, help=text, **details)


@click.command()
@setting(
    "--host",
    str,
    "The address to listen on; 0.0.0.0 is every one.",
    metavar="ADDRESS",
    callback=not_blank,
)
@setting("--port", click.IntRange(0, 65535), "The port to listen on; 0 picks a free one.", cls=Port)
@setting("--workers", click.IntRange(1, 256), "How many processes serve.")
@database_options
@setting(
    "--listen-url",
    str,
    "Behind a pooler, the database's direct URL, on which nodes hear of each other's moves.",
    metavar="URL",
    callback=not_blank,
)
@setting("--pool-size", click.IntRange(2, 1000), "Connections to the database in one process.")
@setting("--bot-delay", Seconds(0, 3600), "How long a bot waits before it moves.")
@setting(
    "--remind-seconds",
    Seconds(0, 30 * 86_400, min_open=True),
    "How long a turn waits before the feed says so.",
)
@setting("--signup", click.Choice(["open", "closed"]), "Whether anyone may become a player.")
@setting(
    "--signing-key-file",
    click.Path(dir_okay=False),
    "The Ed25519 key that signs receipts. By default, one kept in the database.",
)
@setting(
    "--log-level",
    click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
    "The least serious lines to log.",
)
@setting("--cors-origins", CommaSeparated(origin), "Origins whose pages may call the API.")
@setting("--push-origins", CommaSeparated(origin), "The push services that the server may call.")
@setting(
    "--trusted-proxies",
    CommaSeparated(network),
    "Addresses or networks whose X-Forwarded-For is believed.",
)
@setting("--rate-limits", click.BOOL, "Whether the next five limits apply.", metavar="on|off")
@setting("--players-per-hour", COUNT, "New players from one address.")
@setting("--matches-per-hour", COUNT, "New matches by one player.")
@setting("--commands-per-minute", COUNT, "Commands by one player.")
@setting("--room-misses-per-hour", COUNT, "Wrong room codes from one address.")
@setting("--streams-per-address", COUNT, "Open streams and held requests from one address.")
@setting("--max-streams", COUNT, "Open streams and held requests in one process.")
@setting("--body-seconds", TIMEOUT, "How long a client may take to send a request.")
@setting("--slow-reader-seconds", TIMEOUT, "How long a stream may go unread.")
@setting(
    "--cache-megabytes",
    click.IntRange(0, 1_000_000),
    "Memory in one process for matches that nobody is watching.",
)
def serve(database_url: str | None, data_dir: Path | None, **settings: Any) -> None:
    """Migrate the database, then serve the API and the web client."""
    if sys.platform == "win32":
        raise StartupError("The server needs Linux or macOS. On Windows, use WSL or Docker.")
    # Imported late, so that `--help` and a mistyped flag are answered at once.
    from app.runtime import logs
    from app.server import run

    logs.configure(settings["log_level"])
    with reach_database(database_url, data_dir) as url:
        run.serve(Settings(database_url=url, **settings))
