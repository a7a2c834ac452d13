"""The ways to say no. Each has a stable code, and a sentence that says what to change."""

from enum import StrEnum

from domain.codes import Code as Code


class Refusal(Exception):
    """Without a `spanish` of its own, it has its code's."""

    def __init__(self, code: Code, detail: str, spanish: str = "") -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.spanish = spanish or code.spanish


class InvalidInput(Refusal):
    """Input of the wrong shape. `path` names the field, and is empty for the whole document."""

    def __init__(self, path: str, problem: str, spanish: str = "") -> None:
        self.path = path
        self.problem = problem
        self.spanish_problem = spanish or f"valor no válido ({problem})"
        where = f"{path}: " if path else ""
        super().__init__(Code.INVALID_REQUEST, where + problem, where + self.spanish_problem)

    def under(self, parent: str) -> "InvalidInput":
        path = ".".join(filter(None, (parent, self.path)))
        return InvalidInput(path, self.problem, self.spanish_problem)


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
        super().__init__(Code.ILLEGAL_MOVE, rule.sentence, rule.spanish)
        self.rule = rule


class VersionAhead(Refusal):
    """`path` names the input that asks for it."""

    def __init__(self, path: str, asked: int, latest: int) -> None:
        super().__init__(
            Code.VERSION_AHEAD,
            f"{path} is {asked}, but the latest is {latest}.",
            f"{path} es {asked}, pero se ha llegado solo hasta {latest}.",
        )
        self.path = path


class VersionConflict(Refusal):
    def __init__(self, expected: int, version: int) -> None:
        super().__init__(
            Code.VERSION_CONFLICT,
            f"The match is at version {version}, not {expected}. Read it again, then decide.",
            f"La partida está en la versión {version}, no en la {expected}. Léela otra vez.",
        )
        self.version = version
