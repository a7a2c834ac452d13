"""One version of a match, as the JSON that each audience is sent."""

from collections.abc import Iterable

import msgspec

from domain.match import views
from domain.match.evolve import Step
from domain.values import Language

# An occupant, or `None` for the spectators, and the language of the words that it asked for.
Audience = tuple[int | None, Language | None]

# An ordinary update is a few kilobytes. A deck can be made so that it lists thousands of moves.
BULKY_BYTES = 48 * 1024

_encode = msgspec.json.Encoder().encode


def one_line(encoded: bytes) -> bytes:
    """JSON allows two characters raw that some readers of a stream take for line ends."""
    if encoded.isascii():
        return encoded
    return encoded.replace(b"\xe2\x80\xa8", b"\\u2028").replace(b"\xe2\x80\xa9", b"\\u2029")


class Updates:
    """Each is encoded once, unless it is too bulky to keep."""

    __slots__ = ("_code", "_step", "by_audience")

    def __init__(self, step: Step, code: str | None) -> None:
        self.by_audience: dict[Audience, bytes] = {}
        self._step = step
        self._code = code if step.match.status == "lobby" else None

    def prepare(self, audiences: Iterable[Audience]) -> None:
        for occupant, lang in audiences:
            # Those who have left would otherwise be handed on from version to version.
            if occupant is None or occupant in self._step.match.occupants:
                self.seen_by(occupant, lang)

    def seen_by(self, occupant: int | None, lang: Language | None) -> bytes:
        if line := self.by_audience.get((occupant, lang)):
            return line
        entry, match = self._step
        update = views.update(entry, match, match.seat_of(occupant), self._code, lang)
        line = one_line(_encode(update))
        if len(line) < BULKY_BYTES:
            self.by_audience[occupant, lang] = line
        return line
