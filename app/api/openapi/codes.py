"""What each error code means, and which of them an operation can give."""

from app.api.operations import Operation
from app.api.routes.stream import EVENT_STREAM
from domain.match.commands import MatchRule
from domain.refusals import Code, Rule
from domain.shelf import Shelf

MEANINGS = {
    Code.INVALID_REQUEST: "A body, query or header does not fit. `detail` names the field.",
    Code.VERSION_AHEAD: "`after`, `version` or `Last-Event-ID` is past the latest version.",
    Code.UNAUTHENTICATED: "The token or ticket is missing, wrong or replaced.",
    Code.NOT_YOUR_SEAT: "You do not hold the seat that you named, or you need a seat.",
    Code.NOT_HOST: "Only the host may give that command.",
    Code.MATCH_NOT_FOUND: "No match has that id, or nobody has asked for the rematch yet.",
    Code.ROOM_NOT_FOUND: "No open lobby has that room code.",
    Code.GAME_NOT_FOUND: "This server has no such game.",
    Code.NOT_FOUND: "The path fits no route.",
    Code.METHOD_NOT_ALLOWED: "The route takes other methods, which `Allow` lists.",
    Code.REQUEST_TIMEOUT: "The request took too long to arrive, and had no effect.",
    Code.VERSION_CONFLICT: "The match is not at `expected_version`. `version` says where it is.",
    Code.NOT_YOUR_TURN: "The match is waiting for another seat.",
    Code.ROOM_FULL: "Every seat is taken.",
    Code.NOT_ENOUGH_PLAYERS: "The game needs more seats to start.",
    Code.MATCH_NOT_STARTED: "The match is still in its lobby.",
    Code.MATCH_ALREADY_STARTED: "The lobby has closed, and the match is in play.",
    Code.MATCH_OVER: "The match is finished or abandoned.",
    Code.MATCH_NOT_OVER: "This is to be had only once the match is over.",
    Code.TOO_LARGE: "The body is over 256 KiB.",
    Code.ILLEGAL_MOVE: "The command breaks the rule that `rule` names.",
    Code.IDEMPOTENCY_KEY_REUSED: "That `Idempotency-Key` came with another body before.",
    Code.RATE_LIMITED: "Too many requests of this kind. Wait for `Retry-After` seconds.",
    Code.INTERNAL_ERROR: "A fault in the server. Give its operator the `X-Request-Id`.",
    Code.UNAVAILABLE: "The database is away or the node is stopping. Repeat with the same key.",
}
_WITHOUT_DATABASE = ("/v1/games", "/healthz", "/metrics")


def codes_of(operation: Operation) -> list[Code]:
    """Those that it declares, and those that follow from what it reads."""
    codes = {*operation.errors, Code.INTERNAL_ERROR}
    if operation.token != "none":
        codes.add(Code.UNAUTHENTICATED)
    if operation.query or operation.body or operation.headers:
        codes.add(Code.INVALID_REQUEST)
    if operation.body:
        codes |= {Code.REQUEST_TIMEOUT, Code.TOO_LARGE}
    if "{" in operation.path:
        codes.add(Code.NOT_FOUND)
    if operation.media_type != EVENT_STREAM and not operation.path.startswith(_WITHOUT_DATABASE):
        codes.add(Code.UNAVAILABLE)
    return [code for code in Code if code in codes]


def rules_of(shelf: Shelf) -> dict[str, type[Rule]]:
    """The rules that a request can break, by whose they are."""
    return {"every match": MatchRule, **{game.name: game.rules for game in shelf}}
