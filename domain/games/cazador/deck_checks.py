"""What a deck must satisfy beyond its types."""

from domain.games.cazador.deck import LONGEST_NAME, CazadorCharacter, CazadorDeck, Rompepelotas
from tapete import InvalidInput, clean_name, read_json, replace


def read_deck(data: bytes) -> CazadorDeck:
    return checked(read_json(data, CazadorDeck))


def checked(deck: CazadorDeck) -> CazadorDeck:
    """The deck with its names trimmed, or a refusal that points at the field at fault."""
    if len(deck.characters) % 2:
        count = len(deck.characters)
        raise InvalidInput("characters", f"an even number of characters, not {count}")
    _check_ids(deck)
    return CazadorDeck(
        _name(deck.name, "name"),
        tuple(_character(each, f"characters[{i}]") for i, each in enumerate(deck.characters)),
        tuple(_card(each, f"rompepelotas[{i}]") for i, each in enumerate(deck.rompepelotas)),
    )


def _check_ids(deck: CazadorDeck) -> None:
    first_at: dict[str, str] = {}
    for field in ("characters", "rompepelotas"):
        for index, card in enumerate(getattr(deck, field)):
            path = f"{field}[{index}]"
            if (first := first_at.setdefault(card.id, path)) != path:
                raise InvalidInput(f"{path}.id", f'a unique id, but {first} is "{card.id}" too')


def _character(character: CazadorCharacter, path: str) -> CazadorCharacter:
    name = _name(character.name, f"{path}.name")
    return replace(character, name=name, nature=_name(character.nature, f"{path}.nature"))


def _card(card: Rompepelotas, path: str) -> Rompepelotas:
    if len(card.functions) != 2:
        raise InvalidInput(f"{path}.functions", f"exactly 2 functions, not {len(card.functions)}")
    for index, function in enumerate(card.functions):
        if function.phases and len(set(function.phases)) < len(function.phases):
            raise InvalidInput(f"{path}.functions[{index}].phases", "a list without repeats")
    return replace(card, name=_name(card.name, f"{path}.name"))


def _name(typed: str, path: str) -> str:
    return clean_name(typed, path, LONGEST_NAME)
