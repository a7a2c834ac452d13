"""What a transcript calls each seat."""

import unicodedata
from functools import lru_cache

from domain.match.state import Seat
from domain.values import Language, Words

_NUMBERED = Words(es="{name} (asiento {seat})", en="{name} (seat {seat})")
# A line takes its direction from its first letter, so a right-to-left name never comes first.
_RIGHT_TO_LEFT = Words(es="Asiento {seat} ({name})", en="Seat {seat} ({name})")


@lru_cache(maxsize=256)
def names_of(seats: tuple[Seat, ...], language: Language) -> tuple[str, ...]:
    """If two names look alike every seat is numbered, so none can pose as a numbered other."""
    alike = len({_looks(seat.name) for seat in seats}) < len(seats)
    numbered = alike or any("(" in seat.name for seat in seats)
    return tuple(_name(seat, language, numbered) for seat in seats)


def _name(seat: Seat, language: Language, numbered: bool) -> str:
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in seat.name):
        return _RIGHT_TO_LEFT.said_in(language).format(name=seat.name, seat=seat.seat)
    if numbered:
        return _NUMBERED.said_in(language).format(name=seat.name, seat=seat.seat)
    return seat.name


def _looks(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in letters if unicodedata.category(each) not in ("Cf", "Mn", "Zs"))
