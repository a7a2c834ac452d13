"""`tapete game new` and `tapete game check`: they need no server, database or network."""

import shlex
from pathlib import Path

import click

from app.cli.authoring.repeating import plays_alike_elsewhere
from app.cli.authoring.scaffold import id_for, package_files
from app.cli.flags import option
from app.cli.installed import game_options, installed_game, options_in, seats_for
from app.cli.printing import CouldNotRun, say
from app.runtime.guarded_games import with_time_limits
from app.runtime.watchdog import watchdog
from domain.installed import REGISTRY
from domain.transcript.plain import plain
from domain.vetting import GAME_ID
from tapete import CheckFailed, check_game


@click.group()
def game() -> None:
    """Write and check a game of your own."""


@game.command()
@click.argument("name")
def new(name: str) -> None:
    """Write a package with a working game and its test, into a new folder NAME."""
    folder = Path(name)
    game_id = id_for(folder.name)
    if not (GAME_ID.fullmatch(game_id) and folder.name.isprintable()):
        raise CouldNotRun(
            "A game's name starts with a letter from A to Z, and has at most 32 characters."
        )
    if any(each.id == game_id for each in REGISTRY):
        raise CouldNotRun(f"A game with the id {game_id} is already installed.")
    try:
        if folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise CouldNotRun(plain(f"{folder} already exists. Nothing was written."))
        for path, text in package_files(folder.name).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, "utf-8")
            say(plain(f"Wrote {folder / path}"))
    except OSError as error:
        raise CouldNotRun(plain(f"{folder} cannot be written: {error.strerror}.")) from None
    # Without a slash, pip would take it for a name in its index.
    where = str(folder) if folder.is_absolute() else f"./{folder}"
    say(plain(f"Next: pip install -e {shlex.quote(where)} && tapete game check {game_id}"))


@game.command(epilog="Exit status: 0 if it passes; 1 for a fault; 2 if it cannot be checked.")
@click.argument("name")
@option("--seats", type=int, help="Check only this number of seats. By default, each in turn.")
@option("--matches", type=click.IntRange(min=1), default=20, help="For each number of seats.")
@game_options
def check(name: str, seats: int | None, matches: int, options: str | None) -> None:
    """Play seeded matches of an installed game, and say what is wrong with it."""
    rules = installed_game(name)
    settled = options_in(options, rules)
    counts = list(rules.seats) if seats is None else [seats_for(rules, seats)]
    try:
        for count in counts:
            with watchdog():
                check_game(with_time_limits(rules), seats=count, matches=matches, options=settled)
            say(plain(f"{rules.name} passes with {count} {'seat' if count == 1 else 'seats'}."))
        if not plays_alike_elsewhere(rules, sorted({counts[0], counts[-1]}), settled):
            raise CheckFailed(
                "it plays differently in another process, so its matches would fail their audits: "
                "sort each `set` before its order can matter, and do not use `hash`."
            )
    except (CheckFailed, ChildProcessError) as fault:
        raise click.ClickException(plain(f"{rules.name}: {fault}")) from None
