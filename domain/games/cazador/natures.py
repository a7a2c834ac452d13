"""Which natures are the same, and whom a function with a `nature` works on."""

from functools import lru_cache
from unicodedata import ucd_3_2_0

from domain.games.cazador.deck import CazadorCharacter, CazadorDeck, Function


@lru_cache(maxsize=1024)
def nature_key(nature: str) -> str:
    """Equal for natures that differ only in case, spacing, or how their letters are composed.

    It goes by Unicode 3.2, which every Python carries, so that a newer one audits the same.
    """
    letters = ucd_3_2_0.normalize("NFKD", nature)
    folded = (each if ucd_3_2_0.category(each) == "Cn" else each.casefold() for each in letters)
    return " ".join("".join(folded).split())


def works_on(function: Function, character: CazadorCharacter) -> bool:
    return not function.nature or nature_key(function.nature) == nature_key(character.nature)


def asks_for_natures(deck: CazadorDeck) -> bool:
    return any(function.nature for card in deck.rompepelotas for function in card.functions)
