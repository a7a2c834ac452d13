"""JSON as it was read. An audit keeps it untyped, since a type would mend what it must catch."""

import json
import math
from decimal import Decimal
from typing import Any, NoReturn

from domain.fairness.canonical import canonical
from domain.reading import repeated_name, text_of
from domain.refusals import InvalidInput

DEEPEST = 32
_LONGEST_QUOTE = 200


class Unreadable(Exception):
    """The input cannot be judged at all. The message is one line that names the cause."""


def parse(data: bytes) -> Any:
    """Refuses what two checkers could read differently, and what `canonical` could not write."""
    try:
        document = json.loads(
            text_of(data), object_pairs_hook=_object, parse_float=_number, parse_constant=_constant
        )
        _check_depth(document)
        canonical(document)
    except InvalidInput as error:
        raise Unreadable(error.detail) from None
    except RecursionError:
        raise Unreadable(f"the JSON is nested more than {DEEPEST} levels deep") from None
    except json.JSONDecodeError as error:
        raise Unreadable(_syntax_fault(error)) from None
    except UnicodeError:
        raise Unreadable("a string holds a lone surrogate, which is not text") from None
    except (ValueError, ArithmeticError):
        raise Unreadable("a number is out of range") from None
    return document


def field(document: Any, *path: str | int) -> Any:
    """The value at `path`, or `None` if the document does not have that shape."""
    try:
        for step in path:
            document = None if isinstance(document, str) else document[step]
    except (LookupError, TypeError):
        return None
    return document


def same(one: object, other: object) -> bool:
    """Unlike `==`, tells `true` from `1`."""
    return canonical(one) == canonical(other)


def quote(value: object) -> str:
    text = canonical(value).decode()
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise Unreadable(f"duplicate key {quote(repeated_name(pairs))} in one object")
    return members


def _number(text: str) -> int | float:
    """In RFC 8785, `3.0` is the number 3."""
    number = float(text)
    if not math.isfinite(number):
        raise OverflowError(text)
    return int(number) if Decimal(text) == int(number) else number


def _constant(name: str) -> NoReturn:
    raise Unreadable(f"not valid JSON: {name} is not a number")


def _check_depth(document: Any) -> None:
    level = [document]
    for _ in range(DEEPEST + 1):
        nests = [each for each in level if isinstance(each, (dict, list))]
        level = [
            inner for nest in nests for inner in (nest.values() if isinstance(nest, dict) else nest)
        ]
    if nests:
        raise RecursionError


def _syntax_fault(error: json.JSONDecodeError) -> str:
    if error.doc.lstrip().startswith("<"):
        return "this is a web page, not JSON"
    rest = error.doc[error.pos :].strip()
    half_a_word = len(rest) < 6 and error.msg != "Extra data" and not rest.endswith(("}", "]"))
    if error.pos and (half_a_word or error.msg.startswith("Unterminated string")):
        return "the JSON stops before its end: the file is truncated"
    return f"not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}"
