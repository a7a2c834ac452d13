"""`tapete deck check`: needs no server, database or network."""

from collections.abc import Iterator
from itertools import islice

import click
from msgspec.structs import asdict

from app.cli.deck_balance import measure
from app.cli.deck_report import report
from app.cli.evidence import UnreadableInput, read_file
from app.cli.flags import LANGUAGE, option
from app.cli.printing import say, say_json
from app.cli.progress import tracked
from domain.audit.documents import Unreadable
from domain.games.cazador.catalog import explain
from domain.games.cazador.deck import CazadorDeck
from domain.games.cazador.deck_checks import read_deck
from domain.games.cazador.simulation import Playout, playouts
from domain.match.play import MOST_ENTRIES
from domain.transcript.plain import plain
from domain.values import Language

# Several times the largest deck, however it is indented or encoded.
LARGEST_FILE = 4 * 2**20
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
def check(file: str, matches: int | None, seed: int, lang: Language, as_json: bool) -> None:
    """Validate a deck, and have two hard bots play it. A FILE of - is standard input."""
    try:
        cards = read_file(file, _read, LARGEST_FILE)
    except UnreadableInput as error:
        raise click.ClickException(error.message) from None
    played = _enough(playouts(cards, seed, MOST_ENTRIES), matches, cards)
    balance = measure(cards, tracked(played, matches or DEFAULT_MATCHES, "Simulating matches"))
    if as_json:
        say_json({"name": cards.name, "seed": seed, **asdict(balance), "cards": explain(cards)})
    else:
        for line in report(cards, balance, seed, lang):
            say(plain(line))


def _read(data: bytes) -> CazadorDeck:
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"over {LARGEST_FILE // 2**20} MiB, which is too large for a deck")
    return read_deck(data)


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
