"""One version of a match, as the JSON that each audience is sent."""

from collections.abc import Iterable

import msgspec

from domain.match import views
from domain.match.decide import Step

_encode = msgspec.json.Encoder().encode


class Updates:
    """Each is encoded once, on one line."""

    __slots__ = ("_code", "_step", "by_occupant")

    def __init__(self, step: Step, code: str | None) -> None:
        self.by_occupant: dict[int | None, bytes] = {}
        self._step = step
        self._code = code if step.match.status == "lobby" else None

    def prepare(self, occupants: Iterable[int | None]) -> None:
        for occupant in occupants:
            # Those who have left would otherwise be handed on from version to version.
            if occupant is None or occupant in self._step.match.occupants:
                self.seen_by(occupant)

    def seen_by(self, occupant: int | None) -> bytes:
        if line := self.by_occupant.get(occupant):
            return line
        entry, match = self._step
        line = _encode(views.update(entry, match, match.seat_of(occupant), self._code))
        if not line.isascii():
            # JSON allows these two raw, but some readers of a stream take them for line ends.
            line = line.replace(b"\xe2\x80\xa8", b"\\u2028").replace(b"\xe2\x80\xa9", b"\\u2029")
        self.by_occupant[occupant] = line
        return line
