"""Moves made up from a game's types alone, most of them illegal."""

from collections import Counter
from functools import cache
from itertools import product

import msgspec
from msgspec import inspect as shapes
from msgspec.structs import astuple, replace

from domain.masking import secrets_of


def strings_in(value):
    if isinstance(value, msgspec.Struct):
        value = astuple(value)
    if isinstance(value, tuple):
        return [string for item in value for string in strings_in(item)]
    return [value] if isinstance(value, str) else []


def cards_of(played):
    """The cards of a match are the strings that its set-up keeps secret."""
    set_up = next(step.entry for step in played.steps if step.match.status != "lobby")
    secrets = [getattr(event, name) for event in set_up.events for name in secrets_of(type(event))]
    return frozenset(strings_in(tuple(secrets)))


def census(match, cards):
    return Counter(string for string in strings_in(match.game_state) if string in cards)


@cache
def move_space(game, seats, cards):
    """Every move that fits the types, with numbers up to `seats` and lists of up to two."""
    return [
        move_type(**dict(zip(fields, values, strict=True)))
        for move_type in game.move_types
        for fields in [_field_values(move_type, seats, cards)]
        for values in product(*fields.values())
    ]


def near_misses(move, listed, seats, cards):
    """The move with one field changed. A list is reversed, or joined to another that is listed."""
    for field, values in _field_values(type(move), seats, cards).items():
        if isinstance(own := getattr(move, field), tuple):
            others = [getattr(other, field) for other in listed if type(other) is type(move)]
            values = [own[::-1], *[own + other for other in others]]
        yield from (replace(move, **{field: value}) for value in values)


def order_aside(move):
    fields = [tuple(sorted(each)) if isinstance(each, tuple) else each for each in astuple(move)]
    return type(move), *fields


@cache
def _field_values(move_type, seats, cards):
    fields = shapes.type_info(move_type).fields
    return {field.name: _values(field.type, seats, cards) for field in fields}


def _values(shape, seats, cards):
    match shape:
        case shapes.Metadata(inner):
            return _values(inner, seats, cards)
        case shapes.UnionType(members):
            return [value for member in members for value in _values(member, seats, cards)]
        case shapes.LiteralType(values):
            return list(values)
        case shapes.NoneType():
            return [None]
        case shapes.BoolType():
            return [False, True]
        case shapes.IntType(ge=least, le=most):
            return list(range(least or 0, min(seats, most or seats) + 1))
        case shapes.StrType():
            return [*sorted(cards), "no_such_card"]
        case shapes.VarTupleType(item):
            items = _values(item, seats, cards)
            return [lot for size in range(3) for lot in product(items, repeat=size)]
    raise TypeError(f"`_values` has no case for a move's field of this type: {shape}")
