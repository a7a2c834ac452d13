"""The status and the meaning of each error code."""

from typing import NamedTuple

from domain.match.commands import MatchRule
from domain.refusals import Code, Rule
from domain.shelf import Shelf


class Kind(NamedTuple):
    status: int
    meaning: str


# In order of status.
CODES = {
    Code.INVALID_REQUEST: Kind(
        400, "A body, query or header does not fit. `detail` names the field."
    ),
    Code.VERSION_AHEAD: Kind(
        400, "`after`, `version` or `Last-Event-ID` is past the latest version."
    ),
    Code.UNAUTHENTICATED: Kind(401, "The token or ticket is missing, wrong or replaced."),
    Code.NOT_YOUR_SEAT: Kind(403, "You do not hold the seat that you named, or you need a seat."),
    Code.NOT_HOST: Kind(403, "Only the host may give that command."),
    Code.MATCH_NOT_FOUND: Kind(
        404, "No match has that id, or nobody has asked for the rematch yet."
    ),
    Code.ROOM_NOT_FOUND: Kind(404, "No open lobby has that room code."),
    Code.GAME_NOT_FOUND: Kind(404, "This server has no such game."),
    Code.NOT_FOUND: Kind(404, "The path fits no route."),
    Code.METHOD_NOT_ALLOWED: Kind(405, "The route takes other methods, which `Allow` lists."),
    Code.REQUEST_TIMEOUT: Kind(408, "The request took too long to arrive, and had no effect."),
    Code.VERSION_CONFLICT: Kind(
        409, "The match is not at `expected_version`. `version` says where it is."
    ),
    Code.NOT_YOUR_TURN: Kind(409, "The match is waiting for another seat."),
    Code.ROOM_FULL: Kind(409, "Every seat is taken."),
    Code.NOT_ENOUGH_PLAYERS: Kind(409, "The game needs more seats to start."),
    Code.MATCH_NOT_STARTED: Kind(409, "The match is still in its lobby."),
    Code.MATCH_ALREADY_STARTED: Kind(409, "The lobby has closed, and the match is in play."),
    Code.MATCH_OVER: Kind(409, "The match is finished or abandoned."),
    Code.MATCH_NOT_OVER: Kind(409, "This is to be had only once the match is over."),
    Code.TOO_LARGE: Kind(413, "The body is over 256 KiB."),
    Code.ILLEGAL_MOVE: Kind(422, "The command breaks the rule that `rule` names."),
    Code.IDEMPOTENCY_KEY_REUSED: Kind(422, "That `Idempotency-Key` came with another body before."),
    Code.RATE_LIMITED: Kind(429, "Too many requests of this kind. Wait for `Retry-After` seconds."),
    Code.INTERNAL_ERROR: Kind(500, "A fault in the server. Give its operator the `X-Request-Id`."),
    Code.UNAVAILABLE: Kind(
        503, "The database is away or the node is stopping. Repeat with the same key."
    ),
}


def rules_of(shelf: Shelf) -> dict[str, type[Rule]]:
    """The rules that a request can break, by whose they are."""
    return {"every match": MatchRule, **{game.name: game.rules for game in shelf}}
