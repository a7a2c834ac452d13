"""One version of a match, as the JSON that each audience is sent."""

from collections.abc import Mapping, Sequence

import msgspec

from domain.masking import insiders
from domain.match import views
from domain.match.entries import Entry, seen_by
from domain.match.evolve import Step
from domain.rules import Move
from domain.values import Language, Occupant, Value

# An occupant, or `None` for the spectators, and the language of the words that it asked for.
Audience = tuple[Occupant | None, Language | None]

# An ordinary update is a few kilobytes. A deck can be made so that it lists thousands of moves.
BULKY_BYTES = 48 * 1024

_encode = msgspec.json.Encoder().encode


def one_line(encoded: bytes) -> bytes:
    """JSON allows two characters raw that some readers of a stream take for line ends."""
    if encoded.isascii():
        return encoded
    return encoded.replace(b"\xe2\x80\xa8", b"\\u2028").replace(b"\xe2\x80\xa9", b"\\u2029")


class Updates:
    """Each is encoded once, unless it is too bulky to keep, and so is what they have in common."""

    __slots__ = ("_code", "_insiders", "_moves", "_openings", "_by_audience", "step")

    def __init__(
        self, step: Step, code: str | None, moves: Mapping[int, Sequence[Move]] | None = None
    ) -> None:
        self._by_audience: dict[Audience, bytes] = {}
        self.step = step
        self._code = code if step.match.status == "lobby" else None
        # The legal moves of some seats, if they have been listed already.
        self._moves = moves or {}
        self._insiders = insiders(step.entry.events)
        self._openings: dict[tuple[int | None, str | None], bytes] = {}

    def make_all(self) -> None:
        """Each seat's and the spectators', without words. It raises whatever the game does."""
        if self.step.match.game_state is not None:
            for occupant in (*self.step.match.occupants, None):
                self.seen_by(occupant, None)

    def seen_by(self, occupant: Occupant | None, lang: Language | None) -> bytes:
        """The JSON of `views.update`."""
        if line := self._by_audience.get((occupant, lang)):
            return line
        match = self.step.match
        seat = match.seat_of(occupant)
        share = views.share(match, seat, lang, None if seat is None else self._moves.get(seat))
        line = one_line(b"%b,%b}" % (self._opening(seat), _encode(share)[1:]))
        if len(line) < BULKY_BYTES:
            self._by_audience[occupant, lang] = line
        return line

    def _opening(self, seat: int | None) -> bytes:
        """An update as far as the view's share."""
        entry, match = self.step
        insider = seat if seat in self._insiders else None
        code = self._code and views.code_for(match, seat, self._code)
        if not (opening := self._openings.get((insider, code))):
            parts = _Opening(entry.version, seen_by(entry, insider), views.outline(match, code))
            opening = self._openings[insider, code] = _encode(parts)[:-2]
        return opening


class _Opening(Value, frozen=True):
    version: int
    entry: Entry
    view: views.Outline
