"""What a game must satisfy to stand beside others: its names are stored, and its types are read."""

import re
from typing import Any, get_type_hints

import msgspec
from msgspec import inspect as shapes

from domain.masking import secrets_of
from domain.reading import members
from domain.rules import AnyGame, Event, Move, MoveByChance, Table

GAME_ID = re.compile(r"[a-z][a-z0-9_]{0,31}")
MOST_SEATS = 256


class UnfitGame(ValueError):
    """Says what to change, in the author's terms."""


def vet(game: AnyGame) -> None:
    if not GAME_ID.fullmatch(game.id):
        raise UnfitGame(f"the id {game.id!r} must be a letter and up to 31 of a-z, 0-9 and _")
    if not (game.seats and game.min_seats >= 1 and game.max_seats <= MOST_SEATS):
        raise UnfitGame(f"`seats` must list numbers from 1 to {MOST_SEATS}")
    if game.rules_version < 1:
        raise UnfitGame("`rules_version` must be 1 or more")
    if _tag(game.table_type, Table) != game.id:
        raise UnfitGame(f'{game.table_type.__name__} needs tag="{game.id}"')
    _vet_tags(game.id, game.move_types, Move)
    _vet_tags(game.id, game.event_types, Event)
    _vet_types(game)
    for event in game.event_types:
        _vet_secrets(event)
    if game.window and isinstance(game.timeout_move, MoveByChance):
        raise UnfitGame("`window` needs a `timeout_move`, or chance would object for a silent seat")
    for seats in game.seats:
        if (teams := game.teams(seats)) is not None and len(teams) != seats:
            raise UnfitGame(f"`teams({seats})` must give a team for each of the {seats} seats")


def _vet_tags(game_id: str, structs: tuple[type, ...], base: type) -> None:
    if not structs:
        raise UnfitGame(f"a game needs at least one {base.__name__}")
    owners: dict[str, type] = {}
    for struct in structs:
        tag = _tag(struct, base)
        if not re.fullmatch(rf"{game_id}\.[a-z0-9_]+", tag):
            example = f"{game_id}.{struct.__name__.lower()}"
            raise UnfitGame(f'{struct.__name__} needs a tag such as tag="{example}"')
        if (first := owners.setdefault(tag, struct)) is not struct:
            raise UnfitGame(f'{first.__name__} and {struct.__name__} both have tag="{tag}"')


def _tag(struct: Any, base: type) -> str:
    if not issubclass(struct, base):
        raise UnfitGame(f"{struct.__name__} must be a subclass of {base.__name__}")
    return str(struct.__struct_config__.tag)


def _vet_types(game: AnyGame) -> None:
    for struct in game.public_types:
        try:
            if not issubclass(struct, msgspec.Struct):
                raise TypeError("it is not a Value")
            msgspec.json.schema(struct)
        except (TypeError, NameError) as error:
            raise UnfitGame(f"{struct.__name__} cannot be written as JSON: {error}") from None


def _vet_secrets(event: type[Event]) -> None:
    types = {each.name: each.type for each in msgspec.structs.fields(event)}
    for field, audience in secrets_of(event).items():
        where = f"{event.__name__}.{field}"
        for name in audience.fields:
            named = f"{where} is {'hidden from' if audience.all_but else 'shown to'} `{name}`"
            if name not in types:
                raise UnfitGame(f"{named}, which is no field of the event")
            if not _holds_seats(shapes.type_info(types[name])):
                raise UnfitGame(f"{named}, which is neither a seat nor a tuple of seats")
        try:
            msgspec.convert(None, get_type_hints(event)[field])
        except msgspec.ValidationError:
            raise UnfitGame(f"{where} is secret, so its type must end in `| None`") from None


def _holds_seats(shape: shapes.Type, *, nested: bool = False) -> bool:
    def fits(member: shapes.Type) -> bool:
        match member:
            case shapes.IntType() | shapes.NoneType() | shapes.AnyType():
                return True
            case shapes.LiteralType(values):
                return all(isinstance(each, int) for each in values)
            case shapes.EnumType(enum):
                return issubclass(enum, int)
            case shapes.CollectionType(item) if not nested:
                return _holds_seats(item, nested=True)
            case shapes.TupleType(items) if not nested:
                return all(_holds_seats(item, nested=True) for item in items)
        return False

    return all(map(fits, members(shape)))
