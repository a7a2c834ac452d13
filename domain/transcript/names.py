"""What a transcript, or a view's words, calls each seat."""

import unicodedata
from functools import lru_cache

from domain.match.state import Seat
from domain.text import look
from domain.transcript.plain import plain
from domain.values import Language, Words

_NUMBERED = Words(es="{name} (asiento {seat})", en="{name} (seat {seat})")
# A line takes its direction from its first letter, so a right-to-left name never comes first.
_RIGHT_TO_LEFT = Words(es="Asiento {seat} ({name})", en="Seat {seat} ({name})")


@lru_cache(maxsize=256)
def names_of(seats: tuple[Seat, ...], language: Language) -> tuple[str, ...]:
    """If two names look alike every seat is numbered, so none can pose as a numbered other."""
    alike = len({look(seat.name) for seat in seats}) < len(seats)
    numbered = alike or any("(" in look(seat.name) for seat in seats)
    return tuple(_name(seat, language, numbered) for seat in seats)


def _name(seat: Seat, language: Language, numbered: bool) -> str:
    name = plain(seat.name)
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in seat.name):
        return _RIGHT_TO_LEFT.said_in(language).format(name=name, seat=seat.seat)
    if numbered:
        return _NUMBERED.said_in(language).format(name=name, seat=seat.seat)
    return name
