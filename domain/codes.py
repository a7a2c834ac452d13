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
    NOT_INVITED = "not_invited", 403, "Only those invited may join or decline this match."
    BARRED = "barred", 403, "The host has barred you from this room."
    NOT_ORGANISER = "not_organiser", 403, "Only the tournament's creator may do that."
    OPERATOR_ONLY = "operator_only", 403, "This needs the operator's key, not a player's token."
    BANNED = "banned", 403, "The operator has banned this player."
    SIGNUP_CLOSED = "signup_closed", 403, "Only the operator can make players on this server."
    MATCH_NOT_FOUND = (
        "match_not_found",
        404,
        "No match has that id, or nobody has asked for the rematch yet.",
    )
    ROOM_NOT_FOUND = "room_not_found", 404, "No open lobby has that room code."
    GAME_NOT_FOUND = "game_not_found", 404, "This server has no such game."
    PLAYER_NOT_FOUND = "player_not_found", 404, "No player has that id."
    CODE_NOT_FOUND = "code_not_found", 404, "The link or recovery code is wrong, used or expired."
    TOURNAMENT_NOT_FOUND = "tournament_not_found", 404, "No tournament has that id."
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
    HISTORY_CHANGED = (
        "history_changed",
        409,
        "That version has another hash here, as after a restore.",
    )
    CANNOT_INVITE = "cannot_invite", 409, "That player cannot be invited by you just now."
    EXPORT_ERASED = (
        "export_erased",
        409,
        "A player of this match was erased, so ask with `format=2`.",
    )
    TOURNAMENT_FULL = (
        "tournament_full",
        409,
        "The tournament has all the entrants that it can take.",
    )
    TOURNAMENT_STARTED = (
        "tournament_started",
        409,
        "The tournament has started, and takes no more entrants.",
    )
    TOURNAMENT_OVER = "tournament_over", 409, "The tournament is finished or cancelled."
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
