"""`tapete deck check`: needs no server, database or network."""

from collections.abc import Iterator
from itertools import islice

import click
from msgspec.structs import asdict

from app.cli.deck_balance import measure
from app.cli.deck_files import read_options
from app.cli.deck_report import report
from app.cli.evidence import UnreadableInput
from app.cli.flags import LANGUAGE, option
from app.cli.printing import say, say_json
from app.cli.progress import tracked
from domain.games.cazador.catalog import explain
from domain.games.cazador.deck import CazadorDeck
from domain.games.cazador.options import deck_of, summarize
from domain.games.cazador.simulation import Playout, playouts
from domain.match.play import MOST_ENTRIES
from domain.transcript.plain import plain
from domain.values import Language

DEFAULT_MATCHES = 1000
# A large deck makes long matches, so a default run also stops once it has made this many moves.
DEFAULT_MOVES = 100_000
# Past this many, the bots weigh more for each move, so fewer moves are made.
_USUAL_CARDS = 32


@click.group()
def deck() -> None:
    """Work with CAZADOR decks."""


@deck.command(epilog="Exit status: 0 for a valid deck, however balanced; 1 for any other file.")
@click.argument("file")
@click.argument("expansions", nargs=-1, metavar="[EXPANSION]...")
@option(
    "--matches",
    type=click.IntRange(1, 1_000_000),
    help=f"How many to simulate. By default {DEFAULT_MATCHES}, or fewer if they are long.",
)
@option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=1,
    help="The same seed gives the same report.",
)
@option("--lang", type=LANGUAGE, default="en", help="The language of the cards' help.")
@option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def check(
    file: str,
    expansions: tuple[str, ...],
    matches: int | None,
    seed: int,
    lang: Language,
    as_json: bool,
) -> None:
    """Validate a deck with its expansions, and have two hard bots play it.

    A FILE of built-in is the built-in deck, and - is standard input.
    """
    try:
        options = read_options(file, expansions)
    except UnreadableInput as error:
        raise click.ClickException(error.message) from None
    cards, added = deck_of(options), summarize(options).expansions
    played = _enough(playouts(cards, seed, MOST_ENTRIES), matches, cards)
    balance = measure(cards, tracked(played, matches or DEFAULT_MATCHES, "Simulating matches"))
    if as_json:
        subject = {"name": cards.name, "expansions": added, "seed": seed}
        say_json({**subject, **asdict(balance), "cards": explain(cards)})
    else:
        for line in report(cards, added, balance, seed, lang):
            say(plain(line))


def _enough(
    endless: Iterator[Playout], matches: int | None, cards: CazadorDeck
) -> Iterator[Playout]:
    size = len(cards.characters) + len(cards.rompepelotas)
    moves, most = 0, DEFAULT_MOVES / max(1, size / _USUAL_CARDS) ** 2
    for playout in islice(endless, matches or DEFAULT_MATCHES):
        yield playout
        moves += playout.moves
        if matches is None and moves >= most:
            return
