"""`tapete deck check`: needs no server, database or network."""

from collections.abc import Iterator
from itertools import islice

import click
from msgspec.structs import asdict

from app.cli.deck_report import report
from app.cli.printing import say, say_json
from domain.games.cazador.balance import measure
from domain.games.cazador.catalog import explain
from domain.games.cazador.deck import CazadorDeck
from domain.games.cazador.deck_checks import read_deck
from domain.games.cazador.simulation import Playout, playouts
from domain.match.play import MOST_ENTRIES
from domain.refusals import InvalidInput
from domain.transcript.plain import plain
from domain.values import Language

# Several times the largest deck, however it is indented or encoded.
LARGEST_FILE = 4 * 2**20
DEFAULT_MATCHES = 1000
# A large deck makes long matches, so a default run also stops once it has made this many moves.
DEFAULT_MOVES = 100_000


@click.group()
def deck() -> None:
    """Work with CAZADOR decks."""


@deck.command(epilog="Exit status: 0 for a valid deck, however balanced; 1 for any other file.")
@click.argument("file")
@click.option(
    "--matches",
    type=click.IntRange(1, 1_000_000),
    envvar="TAPETE_MATCHES",
    show_envvar=True,
    help=f"How many to simulate. By default {DEFAULT_MATCHES}, or fewer if they are long.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=1,
    show_default=True,
    envvar="TAPETE_SEED",
    show_envvar=True,
    help="The same seed gives the same report.",
)
@click.option(
    "--lang",
    type=click.Choice(["es", "en"]),
    default="en",
    show_default=True,
    envvar="TAPETE_LANG",
    show_envvar=True,
    help="The language of the cards' help.",
)
@click.option(
    "--json",
    "as_json",
    is_flag=True,
    envvar="TAPETE_JSON",
    show_envvar=True,
    help="Print the report as JSON.",
)
def check(file: str, matches: int | None, seed: int, lang: Language, as_json: bool) -> None:
    """Validate a deck, and have two hard bots play it. A FILE of - is standard input."""
    cards = _read(file)
    balance = measure(cards, _enough(playouts(cards, seed, MOST_ENTRIES), matches))
    if as_json:
        say_json({"name": cards.name, "seed": seed, **asdict(balance), "cards": explain(cards)})
    else:
        for line in report(cards, balance, seed, lang):
            say(plain(line))


def _read(path: str) -> CazadorDeck:
    try:
        with click.open_file(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) <= LARGEST_FILE:
            return read_deck(data)
        cause = f"over {LARGEST_FILE // 2**20} MiB, which is too large for a deck"
    except OSError as error:
        cause = error.strerror or "cannot be read"
    except InvalidInput as error:
        cause = error.detail
    raise click.ClickException(plain(f"{'standard input' if path == '-' else path}: {cause}"))


def _enough(endless: Iterator[Playout], matches: int | None) -> Iterator[Playout]:
    moves = 0
    for playout in islice(endless, matches or DEFAULT_MATCHES):
        yield playout
        moves += playout.moves
        if matches is None and moves >= DEFAULT_MOVES:
            return
