"""What a deck must satisfy beyond its types."""

from collections.abc import Iterator

from domain.games.cazador.deck import LONGEST_NAME, CazadorCharacter, CazadorDeck, Rompepelotas
from tapete import InvalidInput, clean_name, read_json, replace

Card = CazadorCharacter | Rompepelotas


def read_deck(data: bytes) -> CazadorDeck:
    deck = read_json(data, CazadorDeck)
    check_names(deck)
    return checked(deck)


def check_names(deck: CazadorDeck) -> None:
    """For a new deck only: one in a log may have a name that is no longer let through."""
    clean_name(deck.name, "name", LONGEST_NAME)
    for path, card in _cards(deck):
        clean_name(card.name, f"{path}.name", LONGEST_NAME)
        if isinstance(card, CazadorCharacter):
            try:
                clean_name(card.nature, f"{path}.nature", LONGEST_NAME)
            except InvalidInput as error:
                raise _fault(card, error.path, error.problem, error.spanish_problem) from None


def checked(deck: CazadorDeck) -> CazadorDeck:
    """The deck with its names trimmed, or a refusal that points at the field at fault."""
    if (count := len(deck.characters)) % 2:
        raise InvalidInput(
            "characters",
            f"an even number of characters, not {count}",
            f"un número par de personajes, no {count}",
        )
    first_at: dict[str, str] = {}
    for path, card in _cards(deck):
        if (first := first_at.setdefault(card.id, path)) != path:
            raise _fault(
                card,
                f"{path}.id",
                f'a unique id, but {first} is "{card.id}" too',
                f'un id único, pero {first} también es "{card.id}"',
            )
        if isinstance(card, Rompepelotas):
            _check_functions(card, f"{path}.functions")
    return CazadorDeck(
        deck.name.strip(),
        tuple(replace(c, name=c.name.strip(), nature=c.nature.strip()) for c in deck.characters),
        tuple(replace(card, name=card.name.strip()) for card in deck.rompepelotas),
    )


def _cards(deck: CazadorDeck) -> Iterator[tuple[str, Card]]:
    for field in ("characters", "rompepelotas"):
        for index, card in enumerate(getattr(deck, field)):
            yield f"{field}[{index}]", card


def _check_functions(card: Rompepelotas, path: str) -> None:
    if (count := len(card.functions)) != 2:
        raise _fault(
            card, path, f"exactly 2 functions, not {count}", f"exactamente 2 funciones, no {count}"
        )
    for index, function in enumerate(card.functions):
        if function.phases and len(set(function.phases)) < len(function.phases):
            where = f"{path}[{index}].phases"
            raise _fault(card, where, "a list without repeats", "una lista sin repeticiones")


def _fault(card: Card, path: str, problem: str, spanish: str) -> InvalidInput:
    return InvalidInput(path, f'{problem} (in "{card.name}")', f'{spanish} (en "{card.name}")')
