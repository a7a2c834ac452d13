"""What a deck and its expansions must satisfy beyond their types."""

from collections.abc import Iterator, Mapping

from domain.games.cazador.deck import (
    LONGEST_NAME,
    MOST_CHARACTERS,
    MOST_ROMPEPELOTAS,
    CazadorCharacter,
    CazadorDeck,
    CazadorExpansion,
    Function,
    Rompepelotas,
)
from tapete import UNSET, InvalidInput, clean_name, read_json, replace

Card = CazadorCharacter | Rompepelotas
# A deck and then its expansions, each by the path that a refusal gives it.
Parts = Mapping[str, CazadorDeck | CazadorExpansion]

_LISTS = {
    "characters": (MOST_CHARACTERS, "characters", "personajes"),
    "rompepelotas": (MOST_ROMPEPELOTAS, "ROMPEPELOTAS", "ROMPEPELOTAS"),
}


def read_deck(data: bytes) -> CazadorDeck:
    parts = {"": read_json(data, CazadorDeck)}
    check_names(parts)
    return joined(parts)


def check_names(parts: Parts) -> None:
    """For new cards only: one in a log may have a name that is no longer let through."""
    for where, part in parts.items():
        try:
            clean_name(part.name, "name", LONGEST_NAME)
            for path, card in _cards(part):
                clean_name(card.name, f"{path}.name", LONGEST_NAME)
                _check_natures(card, path)
        except InvalidInput as error:
            raise error.under(where) from None


def joined(parts: Parts) -> CazadorDeck:
    """One deck with its names trimmed, or a refusal that points at the field at fault."""
    _check_sizes(parts)
    _check_even(parts)
    _check_cards(parts)
    deck, *_ = parts.values()
    return CazadorDeck(
        deck.name.strip(),
        tuple(
            replace(card, name=card.name.strip(), nature=card.nature.strip())
            for part in parts.values()
            for card in part.characters or ()
        ),
        tuple(
            Rompepelotas(card.id, card.name.strip(), tuple(map(_trimmed, card.functions)))
            for part in parts.values()
            for card in part.rompepelotas or ()
        ),
    )


def _trimmed(function: Function) -> Function:
    return replace(function, nature=function.nature.strip() if function.nature else UNSET)


def _cards(part: CazadorDeck | CazadorExpansion) -> Iterator[tuple[str, Card]]:
    for field in _LISTS:
        for index, card in enumerate(getattr(part, field) or ()):
            yield f"{field}[{index}]", card


def _check_natures(card: Card, path: str) -> None:
    try:
        if isinstance(card, CazadorCharacter):
            clean_name(card.nature, f"{path}.nature", LONGEST_NAME)
            return
        for index, function in enumerate(card.functions):
            if function.nature:
                clean_name(function.nature, f"{path}.functions[{index}].nature", LONGEST_NAME)
    except InvalidInput as error:
        raise _fault(card, error.path, error.problem, error.spanish_problem) from None


def _check_sizes(parts: Parts) -> None:
    for field, (most, english, spanish) in _LISTS.items():
        count = 0
        for where, part in parts.items():
            if (count := count + len(getattr(part, field) or ())) > most:
                raise InvalidInput(
                    field,
                    f"at most {most} {english} in the joined deck, but these make {count}",
                    f"como mucho {most} {spanish} en el mazo unido, pero con estos son {count}",
                ).under(where)


def _check_even(parts: Parts) -> None:
    counts = {where: len(part.characters or ()) for where, part in parts.items()}
    if (count := sum(counts.values())) % 2:
        *_, last_odd = (where for where in counts if counts[where] % 2)
        english, spanish = (" in all", " en total") if len(parts) > 1 else ("", "")
        raise InvalidInput(
            "characters",
            f"an even number of characters{english}, not {count}",
            f"un número par de personajes{spanish}, no {count}",
        ).under(last_odd)


def _check_cards(parts: Parts) -> None:
    taken: dict[str, tuple[str, str]] = {}
    for where, part in parts.items():
        for path, card in _cards(part):
            if card.id in taken:
                owner, first = taken[card.id]
                other = None if owner == where else parts[owner].name.strip()
                raise _clash(card, path, first, other).under(where)
            taken[card.id] = where, path
            if isinstance(card, Rompepelotas) and (fault := _bad_functions(card, path)):
                raise fault.under(where)


def _clash(card: Card, path: str, first: str, other_part: str | None) -> InvalidInput:
    english, spanish = (f' of "{other_part}"', f' de "{other_part}"') if other_part else ("", "")
    return _fault(
        card,
        f"{path}.id",
        f'a unique id, but {first}{english} is "{card.id}" too',
        f'un id único, pero {first}{spanish} también es "{card.id}"',
    )


def _bad_functions(card: Rompepelotas, path: str) -> InvalidInput | None:
    path = f"{path}.functions"
    if (count := len(card.functions)) != 2:
        return _fault(
            card, path, f"exactly 2 functions, not {count}", f"exactamente 2 funciones, no {count}"
        )
    for index, function in enumerate(card.functions):
        if function.phases and len(set(function.phases)) < len(function.phases):
            where = f"{path}[{index}].phases"
            return _fault(card, where, "a list without repeats", "una lista sin repeticiones")
    return None


def _fault(card: Card, path: str, problem: str, spanish: str) -> InvalidInput:
    return InvalidInput(path, f'{problem} (in "{card.name}")', f'{spanish} (en "{card.name}")')
