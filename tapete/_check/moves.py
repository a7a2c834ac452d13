"""`legal_moves` is exactly what `decide` accepts, and the clock and the bots keep to it."""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import Any

import msgspec
from msgspec import inspect as shapes
from msgspec.structs import astuple, replace

from domain.reading import members
from domain.rules import Move
from tapete._check.playing import Action, CheckFailed, Playing, Position, refused, shown
from tapete._check.steps import check_storable

_MOST_LISTED_TRIED = 30
_MADE_UP_TRIED = 12


def check_moves(playing: Playing, position: Position, seen: Sequence[Move], random: Random) -> None:
    before = repr(position.state)
    for seat in position.in_play:
        listed = playing.legal(position, seat)
        for move in random.sample(listed, min(len(listed), _MOST_LISTED_TRIED)):
            _check_listed(playing, position, seat, move)
        if len(set(map(msgspec.json.encode, listed))) < len(listed):
            raise CheckFailed(f"`legal_moves` lists a move twice for seat {seat}")
        known = set(map(_order_aside, listed))
        for move in made_up(playing, listed, seen, random):
            unlisted = playing.may_try(position, seat, move) and _order_aside(move) not in known
            if unlisted and not _refuses(playing, position, Action(seat, move)):
                raise CheckFailed(
                    f"`decide` accepts {shown(move)} from seat {seat}, but `legal_moves` does not "
                    "list it: list it, or raise IllegalMove"
                )
        if listed:
            _check_bots(playing, position, seat, random)
    for seat in position.awaiting:
        _check_timeout(playing, position, seat)
    if repr(position.state) != before:
        raise CheckFailed("trying a move changes the state: return a new one, with `replace`")


def _refuses(playing: Playing, position: Position, action: Action) -> bool:
    try:
        return playing.refusal(position, action) is not None
    except Exception as error:
        raise CheckFailed(
            f"`decide` must raise IllegalMove for {shown(action.move)}, which `legal_moves` does "
            f"not list for seat {action.seat}, but it ends in {type(error).__name__}: {error}"
        ) from error


def _check_listed(playing: Playing, position: Position, seat: int, move: Move) -> None:
    name = type(move).__name__
    if type(move) not in playing.game.move_types:
        raise CheckFailed(f"`legal_moves` lists a {name}, which is not in `move_types`")
    check_storable(move)
    if not playing.may_try(position, seat, move):
        raise CheckFailed(
            f"`legal_moves` lists a {name} for seat {seat}, which is not awaited, and {name} is "
            "not in `out_of_turn`"
        )
    if rule := playing.refusal(position, Action(seat, move)):
        raise refused("`legal_moves` lists", Action(seat, move), rule)


def _check_bots(playing: Playing, position: Position, seat: int, random: Random) -> None:
    sight = playing.sight(position, seat)
    for level, bot in playing.game.bots.items():
        move = bot(sight, random)
        if move is None and sight.awaited:
            raise CheckFailed(f"the {level} bot answers None although seat {seat} is awaited")
        if move is not None and move not in playing.legal(position, seat):
            raise CheckFailed(f"the {level} bot chooses {shown(move)}, which is not a legal move")


def _check_timeout(playing: Playing, position: Position, seat: int) -> None:
    move, again = (
        playing.game.timeout_move(position.state, seat, playing.chance(-1)) for _ in range(2)
    )
    if move != again:
        raise CheckFailed("`timeout_move` chooses differently when asked again: use its `chance`")
    action = Action(seat, move, timed_out=True)
    if rule := playing.refusal(position, action):
        raise refused("`timeout_move` gives", action, rule)


def made_up(
    playing: Playing, listed: Sequence[Move], seen: Sequence[Move], random: Random
) -> Iterator[Move]:
    """Moves that a client could send: those of other moments, and near misses of any."""
    for _ in range(_MADE_UP_TRIED):
        move = random.choice(listed if listed and random.random() < 0.5 else seen)
        if (fields := _fields(type(move))) and random.random() < 0.7:
            field = random.choice(fields)
            own, other = getattr(move, field.name), getattr(random.choice(seen), field.name, None)
            values = [other, *_values(field.type, own, playing.seats)]
            move = replace(move, **{field.name: random.choice(values)})
        try:
            yield msgspec.json.decode(msgspec.json.encode(move), type=type(move))
        except msgspec.ValidationError:
            continue  # The server refuses it before the game sees it.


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
                yield from ((), own[1:], (*own, *own[:1]))


def _order_aside(move: Move) -> str:
    """A game may list only one order of the cards in a move, and accept any."""
    fields = [
        sorted(map(repr, each)) if isinstance(each, tuple) else each for each in astuple(move)
    ]
    return repr((type(move), fields))
