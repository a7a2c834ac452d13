"""Where a recorded entry first departs from the one that the rules give."""

from itertools import zip_longest
from typing import Any

from domain.audit.documents import field, quote, same

_NOTHING = object()


def first_difference(recorded: Any, expected: Any, path: str = "") -> str:
    """For two documents that differ: the path, and what each has there."""
    for step, one, other in _parts(recorded, expected):
        if one is _NOTHING or other is _NOTHING or not same(one, other):
            return first_difference(one, other, path + step)
    return (
        f"{path.removeprefix('.')}: recorded {_shown(recorded)}, "
        f"but the rules and the seed give {_shown(expected)}."
    )


def _parts(recorded: Any, expected: Any) -> list[tuple[str, Any, Any]]:
    """Nothing for what reads better whole: a roll of dice, or two events of different types."""
    if isinstance(recorded, dict) and isinstance(expected, dict):
        if recorded.get("type") != expected.get("type"):
            return []
        return [
            (f".{name[:40]}", recorded.get(name, _NOTHING), expected.get(name, _NOTHING))
            for name in expected | recorded
        ]
    if isinstance(recorded, list) and isinstance(expected, list):
        if len(expected) <= 6 and not any(isinstance(each, (dict, list)) for each in expected):
            return []
        pairs = zip_longest(recorded, expected, fillvalue=_NOTHING)
        return [(f"[{index}]{_label(pair[1])}", *pair) for index, pair in enumerate(pairs)]
    return []


def _label(item: Any) -> str:
    return f"({tag})" if (tag := field(item, "type")) else ""


def _shown(value: Any) -> str:
    return "nothing" if value is _NOTHING else quote(value)
