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

    __slots__ = ("_code", "_insiders", "_offers", "_openings", "_outline", "by_audience", "step")

    def __init__(
        self, step: Step, code: str | None, offers: Mapping[int, Offer] | None = None
    ) -> None:
        self.by_audience: dict[Audience, bytes] = {}
        self.step = step
        self._code = code if step.match.status == "lobby" else None
        # The legal moves of some seats, if they have been listed already.
        self._offers = offers or {}
        self._insiders = insiders(step.entry.events, len(step.match.seats))
        self._openings: dict[int | None, bytes] = {}
        self._outline = b""

    def make_all(self) -> None:
        """Each seat's and the spectators', without words. It raises whatever the game does."""
        if self.step.match.game_state is not None:
            for seat, occupant in (*enumerate(self.step.match.occupants), (None, None)):
                self._make(occupant, seat, None)

    def seen_by(self, occupant: Occupant | None, lang: Language | None) -> bytes:
        """The JSON of `views.update`."""
        made = self.by_audience.get((occupant, lang))
        return made or self._make(occupant, self.step.match.seat_of(occupant), lang)

    def _make(self, occupant: Occupant | None, seat: int | None, lang: Language | None) -> bytes:
        # With no secret or room code to tell, a seat is sent what the spectators are.
        like = seat if self._code or seat in self._insiders else None
        opening = self._openings.get(like) or self._opening(like)
        offer = None if seat is None else self._offers.get(seat)
        share = _encode(views.share(self.step.match, seat, lang, offer))
        line = one_line(opening + share[1:] + b"}")
        if len(line) < BULKY_BYTES:
            self.by_audience[occupant, lang] = line
        return line

    def _opening(self, seat: int | None) -> bytes:
        """An update as far as its view's share."""
        entry, match = self.step
        if self._code or not self._outline:
            self._outline = _encode(views.outline(match, views.code_for(match, seat, self._code)))
        parts = match.version, _encode(seen_by(entry, seat)), self._outline[:-1]
        self._openings[seat] = b'{"version":%d,"entry":%b,"view":%b,' % parts
        return self._openings[seat]
