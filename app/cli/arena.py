"""`tapete arena`: needs no server, database or network."""

import random
import traceback
from collections import Counter
from typing import cast, get_args

import click

from app.cli.authoring.arena import BotFault, Entrant, play, sides
from app.cli.authoring.shares import share
from app.cli.flags import option
from app.cli.installed import game_options, installed_game, load_bot, options_in, seats_for
from app.cli.printing import CouldNotRun, say, say_json
from app.cli.progress import tracked
from domain.rules import AnyGame, BotLevel
from domain.transcript.plain import plain
from tapete import GameFault


@click.command(
    epilog="Exit status: 0 if played; 1 if a bot or the game fails; 2 if it cannot start."
)
@click.argument("game")
@click.argument("bots", nargs=-1, required=True)
@option("--matches", type=click.IntRange(1, 10_000_000), default=1000, help="How many to play.")
@option("--seats", type=int, help="By default, the fewest that seat every bot.")
@option("--seed", type=int, default=1, help="The same seed gives the same deals.")
@game_options
@option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def arena(
    game: str,
    bots: tuple[str, ...],
    matches: int,
    seats: int | None,
    seed: int,
    options: str | None,
    as_json: bool,
) -> None:
    """Play BOTS against each other at GAME, with the seats rotated.

    A bot is easy, hard, or your own function from a view to a move, such as mybot:choose. The
    last one named fills any seats that are left.
    """
    rules = installed_game(game)
    seats = _seats(rules, len(bots), seats)
    names = [*bots, *[bots[-1]] * (len(set(sides(rules, seats))) - len(bots))]
    # So that a bot which uses the `random` module repeats too.
    random.seed(seed)
    entrants = list(map(_entrant, names))
    results = play(rules, entrants, seats, matches, seed, options_in(options, rules))
    try:
        endings = Counter(result["reason"] for result in tracked(results, matches, "Playing"))
    except (BotFault, GameFault) as fault:
        if fault.__cause__:
            traceback.print_exception(fault.__cause__)
        raise click.ClickException(plain(str(fault))) from None
    if as_json:
        played = {"game": rules.id, "seats": seats, "matches": matches, "seed": seed}
        say_json(played | {"endings": endings, "bots": [_record(e, matches) for e in entrants]})
        return
    say(plain(f"{rules.name}: {matches:,} matches with {seats} seats (seed {seed})"))
    say(plain("Endings: " + ", ".join(f"{why} {n:,}" for why, n in endings.most_common())))
    say(f"\n{'won':>9} {'drawn':>9} {'lost':>9}    wins  {'95% interval':<16}  ms a move  bot")
    for entrant in entrants:
        say(plain(_ROW.format_map(_record(entrant, matches))))


_ROW = "{won:>9,} {drawn:>9,} {lost:>9,}  {rate:6.1%}  {low:6.1%} to {high:6.1%}  {ms:9.3f}  {name}"


def _seats(game: AnyGame, bots: int, asked: int | None) -> int:
    for seats in game.seats if asked is None else [seats_for(game, asked)]:
        if len(set(sides(game, seats))) >= bots:
            return seats
    room = len(set(sides(game, seats)))
    why = ", since one bot plays a whole team" if room < seats else ""
    problem = f"{game.name} with {seats} seats has no room for {bots} bots"
    raise CouldNotRun(plain(f"{problem}: name at most {room}{why}."))


def _entrant(name: str) -> Entrant:
    return Entrant(name, cast(BotLevel, name) if name in get_args(BotLevel) else load_bot(name))


def _record(entrant: Entrant, matches: int) -> dict[str, object]:
    wins = share(entrant.won, matches)
    return {
        "name": entrant.name,
        "won": entrant.won,
        "drawn": entrant.drawn,
        "lost": entrant.lost,
        "rate": wins.rate,
        "low": wins.low,
        "high": wins.high,
        "ms": 1000 * entrant.seconds / max(1, entrant.decisions),
    }
