"""JSON as an audit reads it: untyped, since a type could drop a field or fill in a default."""

import json
from typing import Any, TypeVar

from domain.fairness.canonical import canonical
from domain.reading import convert
from domain.reading.parsing import RepeatedField, parse_json
from domain.refusals import InvalidInput

T = TypeVar("T")

# A match has at most 10,000 entries, and an entry a few hundred values.
MOST_VALUES = 8_000_000
_LONGEST_QUOTE = 200


class Unreadable(Exception):
    """The input cannot be judged at all. The message is one line that names the cause."""


def parse(data: bytes, most_values: int = MOST_VALUES) -> Any:
    """Reads the file of a dispute, or a stored row. It may be far larger than a request."""
    try:
        document = parse_json(data, most_values=most_values, most_numbers=most_values)
        # No type will refuse a number that was too large to read, and it would be hashed as `null`.
        json.dumps(document, allow_nan=False)
    except RepeatedField as error:
        raise Unreadable(f'duplicate key "{error.path}" in one object') from None
    except InvalidInput as error:
        raise Unreadable(error.detail) from None
    except ValueError:
        raise Unreadable("a number is out of range") from None
    return document


def typed(document: Any, shape: type[T]) -> T:
    try:
        return convert(document, shape)
    except InvalidInput as error:
        raise Unreadable(error.detail) from None


def field(document: Any, *path: str | int) -> Any:
    """The value at `path`, or `None` if the document does not have that shape."""
    try:
        for step in path:
            document = None if isinstance(document, str) else document[step]
    except (LookupError, TypeError):
        return None
    return document


def same(one: object, other: object) -> bool:
    """Whether both are the same JSON. `==` would take `true` for `1`."""
    return canonical(one) == canonical(other)


def quote(value: object) -> str:
    text = canonical(value).decode()
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
