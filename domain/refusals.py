"""The ways to say no. Each has a stable code, and a sentence that says what to change."""

from enum import StrEnum


class Code(StrEnum):
    INVALID_REQUEST = "invalid_request"
    VERSION_AHEAD = "version_ahead"
    UNAUTHENTICATED = "unauthenticated"
    NOT_YOUR_SEAT = "not_your_seat"
    NOT_HOST = "not_host"
    MATCH_NOT_FOUND = "match_not_found"
    ROOM_NOT_FOUND = "room_not_found"
    GAME_NOT_FOUND = "game_not_found"
    NOT_FOUND = "not_found"
    METHOD_NOT_ALLOWED = "method_not_allowed"
    REQUEST_TIMEOUT = "request_timeout"
    VERSION_CONFLICT = "version_conflict"
    NOT_YOUR_TURN = "not_your_turn"
    ROOM_FULL = "room_full"
    NOT_ENOUGH_PLAYERS = "not_enough_players"
    MATCH_NOT_STARTED = "match_not_started"
    MATCH_ALREADY_STARTED = "match_already_started"
    MATCH_OVER = "match_over"
    MATCH_NOT_OVER = "match_not_over"
    TOO_LARGE = "too_large"
    ILLEGAL_MOVE = "illegal_move"
    IDEMPOTENCY_KEY_REUSED = "idempotency_key_reused"
    RATE_LIMITED = "rate_limited"
    INTERNAL_ERROR = "internal_error"
    UNAVAILABLE = "unavailable"


class Refusal(Exception):
    def __init__(self, code: Code, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


class InvalidInput(Refusal):
    """Input of the wrong shape. `path` names the field, and is empty for the whole document."""

    def __init__(self, path: str, problem: str) -> None:
        super().__init__(Code.INVALID_REQUEST, f"{path}: {problem}" if path else problem)
        self.path = path
        self.problem = problem

    def under(self, parent: str) -> "InvalidInput":
        return InvalidInput(".".join(filter(None, (parent, self.path))), self.problem)


class Rule(StrEnum):
    """A way to break the rules: its stable name, and the sentence that tells a person why.

    The sentences are fixed text, so a refusal has no way to quote a hidden card.
    """

    sentence: str

    def __new__(cls, name: str, sentence: str = "") -> "Rule":
        rule = str.__new__(cls, name)
        rule._value_ = name
        rule.sentence = sentence
        return rule


class IllegalMove(Refusal):
    def __init__(self, rule: Rule) -> None:
        super().__init__(Code.ILLEGAL_MOVE, rule.sentence)
        self.rule = rule


class VersionConflict(Refusal):
    def __init__(self, expected: int, version: int) -> None:
        super().__init__(
            Code.VERSION_CONFLICT,
            f"The match is at version {version}, not {expected}. Read it again, then decide.",
        )
        self.version = version
