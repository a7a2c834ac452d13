"""The ways to say no. Each has a stable code, and a sentence that says what to change."""

from enum import StrEnum

from domain.codes import Code as Code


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
    spanish: str

    def __new__(cls, name: str, sentence: str = "", spanish: str = "") -> "Rule":
        rule = str.__new__(cls, name)
        rule._value_ = name
        rule.sentence, rule.spanish = sentence, spanish or sentence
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
