"""A match is played with the deck that it brings, or with ours, and with any expansions."""

from importlib.resources import files
from typing import Annotated

from domain.games.cazador.deck import CazadorDeck, CazadorExpansion
from domain.games.cazador.deck_checks import Parts, check_names, joined, read_deck
from domain.games.cazador.natures import asks_for_natures
from tapete import InvalidInput, Meta, Value

BUILT_IN_DECK = read_deck((files("domain.games.cazador") / "deck.json").read_bytes())
MOST_EXPANSIONS = 16


class CazadorOptions(Value, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """For CAZADOR only. The cards of `expansions` are added to `deck`, or to the built-in deck.

    The first entry records the joined `deck` whole, and of each expansion only its `name`.
    """

    deck: CazadorDeck | None = None
    expansions: Annotated[tuple[CazadorExpansion, ...], Meta(max_length=MOST_EXPANSIONS)] | None = (
        None
    )


class CazadorOptionsSummary(Value, frozen=True, omit_defaults=True):
    """The names of a CAZADOR deck and of any `expansions`. The first entry has their cards."""

    deck_name: str
    expansions: tuple[str, ...] = ()


def admit(options: CazadorOptions) -> None:
    check_names(_parts(options))


def settle(options: CazadorOptions) -> CazadorOptions:
    """Moves the expansions' cards into the deck, so that settling again finds none to add."""
    emptied = tuple(CazadorExpansion(each.name.strip()) for each in options.expansions or ())
    return CazadorOptions(joined(_parts(options)), emptied or None)


def settle_version_1(options: CazadorOptions) -> CazadorOptions:
    """Version 2 records what this does for the same options, so a rematch can take them over."""
    english, spanish = "not in rules version 1", "no existe en la versión 1 de las reglas"
    if options.expansions is not None:
        raise InvalidInput("expansions", english, spanish)
    if options.deck and asks_for_natures(options.deck):
        raise InvalidInput(
            "deck.rompepelotas",
            f"a function's `nature` is {english}",
            f"el `nature` de una función {spanish}",
        )
    return settle(options)


def summarize(options: CazadorOptions) -> CazadorOptionsSummary:
    names = tuple(each.name for each in options.expansions or ())
    return CazadorOptionsSummary(deck_of(options).name, names)


def deck_of(options: CazadorOptions) -> CazadorDeck:
    """Never falls back on the built-in deck, so that a match outlives any change to it."""
    if options.deck is None:
        raise ValueError("settled options hold a deck")
    return options.deck


def _parts(options: CazadorOptions) -> Parts:
    added = {f"expansions[{index}]": each for index, each in enumerate(options.expansions or ())}
    return {"deck": options.deck or BUILT_IN_DECK, **added}
