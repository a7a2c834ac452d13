"""A match is played with the deck that it brings, or with ours."""

from importlib.resources import files

from domain.games.cazador.deck import CazadorDeck
from domain.games.cazador.deck_checks import check_names, checked, read_deck
from tapete import InvalidInput, Value

BUILT_IN_DECK = read_deck((files("domain.games.cazador") / "deck.json").read_bytes())


class CazadorOptions(Value, frozen=True, forbid_unknown_fields=True):
    """For CAZADOR only. The first entry records the `deck` whole, or else the built-in one."""

    deck: CazadorDeck | None = None


class CazadorOptionsSummary(Value, frozen=True):
    """What a CAZADOR view says of the options. The deck itself is in the first entry."""

    deck_name: str


def admit(options: CazadorOptions) -> None:
    try:
        if options.deck:
            check_names(options.deck)
    except InvalidInput as error:
        raise error.under("deck") from None


def settle(options: CazadorOptions) -> CazadorOptions:
    try:
        return CazadorOptions(checked(options.deck) if options.deck else BUILT_IN_DECK)
    except InvalidInput as error:
        raise error.under("deck") from None


def summarize(options: CazadorOptions) -> CazadorOptionsSummary:
    return CazadorOptionsSummary(deck_of(options).name)


def deck_of(options: CazadorOptions) -> CazadorDeck:
    """Never falls back on the built-in deck, so that a match outlives any change to it."""
    if options.deck is None:
        raise ValueError("settled options hold a deck")
    return options.deck
