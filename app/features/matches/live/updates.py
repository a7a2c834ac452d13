"""One version of a match, as the JSON that each audience is sent."""

from collections.abc import Mapping

import msgspec

from domain.forms import Offer
from domain.masking import insiders
from domain.match import views
from domain.match.entries import seen_by
from domain.match.evolve import Step
from domain.values import Language, Occupant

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

    __slots__ = ("_code", "_entries", "_insiders", "_offers", "_outlines", "by_audience", "step")

    def __init__(
        self, step: Step, code: str | None, offers: Mapping[int, Offer] | None = None
    ) -> None:
        self.by_audience: dict[Audience, bytes] = {}
        self.step = step
        self._code = code if step.match.status == "lobby" else None
        # The legal moves of some seats, if they have been listed already.
        self._offers = offers or {}
        self._insiders = insiders(step.entry.events, len(step.match.seats))
        self._entries: dict[int | None, bytes] = {}
        self._outlines: dict[str | None, bytes] = {}

    def make_all(self) -> None:
        """Each seat's and the spectators', without words. It raises whatever the game does."""
        if self.step.match.game_state is not None:
            for occupant in (*self.step.match.occupants, None):
                self.seen_by(occupant, None)

    def seen_by(self, occupant: Occupant | None, lang: Language | None) -> bytes:
        """The JSON of `views.update`."""
        if line := self.by_audience.get((occupant, lang)):
            return line
        match = self.step.match
        seat = match.seat_of(occupant)
        share = views.share(match, seat, lang, None if seat is None else self._offers.get(seat))
        parts = match.version, self._entry(seat), self._outline(seat), _encode(share)[1:]
        line = one_line(b'{"version":%d,"entry":%b,"view":%b,%b}' % parts)
        if len(line) < BULKY_BYTES:
            self.by_audience[occupant, lang] = line
        return line

    def _entry(self, seat: int | None) -> bytes:
        insider = seat if seat in self._insiders else None
        if insider not in self._entries:
            self._entries[insider] = _encode(seen_by(self.step.entry, insider))
        return self._entries[insider]

    def _outline(self, seat: int | None) -> bytes:
        """A view as far as its share."""
        code = self._code and views.code_for(self.step.match, seat, self._code)
        if code not in self._outlines:
            self._outlines[code] = _encode(views.outline(self.step.match, code))[:-1]
        return self._outlines[code]
