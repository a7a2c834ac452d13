"""Comparing and showing a game's values, whose types only the game knows."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
from msgspec.structs import astuple

StructT = TypeVar("StructT", bound=msgspec.Struct)

_LISTS = (tuple, list, set, frozenset)


def shown(value: object) -> str:
    text = msgspec.json.encode(value, enc_hook=repr).decode()
    return text if len(text) <= 120 else f"{text[:119]}…"


def differing_field(one: msgspec.Struct, other: msgspec.Struct) -> str | None:
    """`None` if they are equal, or of different classes."""
    fields = one.__struct_fields__ if type(one) is type(other) else ()
    return next((name for name in fields if getattr(one, name) != getattr(other, name)), None)


def as_received(move: StructT) -> StructT | None:
    """`None` if the server would refuse it before the game saw it."""
    try:
        return msgspec.json.decode(msgspec.json.encode(move), type=type(move))
    except msgspec.ValidationError:
        return None


def order_aside(move: msgspec.Struct) -> str:
    """A game may list only one order of the cards in a move, and accept any."""
    fields = [
        sorted(map(repr, each)) if isinstance(each, tuple) else each for each in astuple(move)
    ]
    return repr((type(move), fields))


def atoms(value: Any) -> Iterator[Any]:
    """The numbers, strings and other smallest parts of a value."""
    if parts := _parts(value):
        for part in parts:
            yield from atoms(part)
    elif parts is None:
        yield value


def things(value: Any) -> Counter[str]:
    """What a table or an event holds. A record of plain fields is one thing, as a card is."""
    found = Counter[str]()
    for part in _parts(value) or ():
        inner = _parts(part)
        is_flat = isinstance(part, msgspec.Struct) and not any(map(_parts, inner or ()))
        found += Counter([repr(part)]) if inner is None or is_flat else things(part)
    return found


def _parts(value: Any) -> tuple[Any, ...] | None:
    if isinstance(value, msgspec.Struct):
        return astuple(value)
    if isinstance(value, dict):
        return tuple(value.items())
    return tuple(value) if isinstance(value, _LISTS) else None
