"""Moves that a client could send, most of them illegal."""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import Any

from msgspec import inspect as shapes
from msgspec.structs import asdict, replace

from domain.forms import Between, Blank, Form, OneOf, Some, Typed
from domain.reading import members
from domain.rules import Move
from tapete._check.playing import TYPED, Playing
from tapete._check.values import as_received

_MADE_UP_TRIED = 12


def made_up(
    playing: Playing, listed: Sequence[Move], seen: Sequence[Move], random: Random
) -> Iterator[Move]:
    """Those of other moments, and near misses of any."""
    for _ in range(_MADE_UP_TRIED):
        move = random.choice(listed if listed and random.random() < 0.5 else seen)
        if (fields := _fields(type(move))) and random.random() < 0.7:
            field = random.choice(fields)
            own, other = getattr(move, field.name), getattr(random.choice(seen), field.name, None)
            values = [other, *_values(field.type, own, playing.seats)]
            move = replace(move, **{field.name: random.choice(values)})
        if received := as_received(move):
            yield received


def near_misses(move: Move) -> Iterator[Move]:
    """The move with a card too few, a card too many, or one card in the place of another."""
    fields = asdict(move)
    for name, own in fields.items():
        if isinstance(own, tuple | list):
            values = [*_miscounted(own)]
        else:
            values = [each for each in fields.values() if type(each) is type(own) and each != own]
        yield from (replace(move, **{name: value}) for value in values)


def at_the_edges(form: Form[Move], random: Random) -> Iterator[Move]:
    """Just inside each blank, and just outside it."""
    for name, blank in form.blanks.items():
        move = form.draw(random.randrange)
        values = (getattr(move, name), *_edges(blank, random))
        yield from (replace(move, **{name: value}) for value in values)


def _edges(blank: Blank, random: Random) -> Iterator[Any]:
    match blank:
        case Some(items, least, most):
            mixed = tuple(random.sample(items, len(items)))
            yield from (mixed[:count] for count in (max(least - 1, 0), least, most, most + 1))
            yield from _miscounted(mixed[:most])
        case OneOf(items):
            yield from (items[0], items[-1])
        case Between(least, most):
            yield from (least - 1, least, most, most + 1)
        case Typed(longest):
            yield from ("", " ", "a\nb", "a" * longest, "a" * (longest + 1), random.choice(TYPED))


def _miscounted(own: Sequence[Any]) -> Iterator[Sequence[Any]]:
    first = (*own[:1],)
    yield from ((), own[1:], (*own, *first), (*own[:-1], *first), first * len(own))


@cache
def _fields(move_type: type[Move]) -> tuple[shapes.Field, ...]:
    shape = shapes.type_info(move_type)
    return shape.fields if isinstance(shape, shapes.StructType) else ()


def _values(shape: shapes.Type, own: Any, seats: int) -> Iterator[Any]:
    for member in members(shape):
        match member:
            case shapes.LiteralType(values):
                yield from values
            case shapes.EnumType(enum):
                yield from enum
            case shapes.BoolType():
                yield not own
            case shapes.IntType():
                near = own if isinstance(own, int) else 0
                yield from (-1, 0, seats - 1, seats, near - 1, near + 1, 255)
            case shapes.StrType():
                yield "no_such_thing"
            case shapes.CollectionType() if isinstance(own, tuple | list):
                yield from _miscounted(own)
