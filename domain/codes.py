"""Every code that a refusal can have."""

from enum import StrEnum


class Code(StrEnum):
    """Each has its stable name, its HTTP status and what it means. They are in order of status."""

    status: int
    meaning: str

    def __new__(cls, name: str, status: int = 0, meaning: str = "") -> "Code":
        code = str.__new__(cls, name)
        code._value_, code.status, code.meaning = name, status, meaning
        return code

    INVALID_REQUEST = (
        "invalid_request",
        400,
        "A body, query or header does not fit. `detail` names the field.",
    )
    VERSION_AHEAD = (
        "version_ahead",
        400,
        "`after`, `version` or `Last-Event-ID` is past the latest version.",
    )
    UNAUTHENTICATED = "unauthenticated", 401, "The token or ticket is missing, wrong or replaced."
    NOT_YOUR_SEAT = (
        "not_your_seat",
        403,
        "You do not hold the seat that you named, or you need a seat.",
    )
    NOT_HOST = "not_host", 403, "Only the host may give that command."
    MATCH_NOT_FOUND = (
        "match_not_found",
        404,
        "No match has that id, or nobody has asked for the rematch yet.",
    )
    ROOM_NOT_FOUND = "room_not_found", 404, "No open lobby has that room code."
    GAME_NOT_FOUND = "game_not_found", 404, "This server has no such game."
    NOT_FOUND = "not_found", 404, "The path fits no route."
    METHOD_NOT_ALLOWED = (
        "method_not_allowed",
        405,
        "The route takes other methods, which `Allow` lists.",
    )
    REQUEST_TIMEOUT = (
        "request_timeout",
        408,
        "The request took too long to arrive, and had no effect.",
    )
    VERSION_CONFLICT = (
        "version_conflict",
        409,
        "The match is not at `expected_version`. `version` says where it is.",
    )
    NOT_YOUR_TURN = "not_your_turn", 409, "The match is waiting for another seat."
    ROOM_FULL = "room_full", 409, "Every seat is taken."
    NOT_ENOUGH_PLAYERS = "not_enough_players", 409, "The game needs more seats to start."
    MATCH_NOT_STARTED = "match_not_started", 409, "The match is still in its lobby."
    MATCH_ALREADY_STARTED = (
        "match_already_started",
        409,
        "The lobby has closed, and the match is in play.",
    )
    MATCH_OVER = "match_over", 409, "The match is finished or abandoned."
    MATCH_NOT_OVER = "match_not_over", 409, "This is to be had only once the match is over."
    TOO_LARGE = "too_large", 413, "The body is over 256 KiB."
    ILLEGAL_MOVE = "illegal_move", 422, "The command breaks the rule that `rule` names."
    IDEMPOTENCY_KEY_REUSED = (
        "idempotency_key_reused",
        422,
        "That `Idempotency-Key` came with another body before.",
    )
    RATE_LIMITED = (
        "rate_limited",
        429,
        "Too many requests of this kind. Wait for `Retry-After` seconds.",
    )
    INTERNAL_ERROR = (
        "internal_error",
        500,
        "A fault in the server. Give its operator the `X-Request-Id`.",
    )
    UNAVAILABLE = (
        "unavailable",
        503,
        "The database is away or the node is stopping. Repeat with the same key.",
    )
