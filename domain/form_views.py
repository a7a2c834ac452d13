"""A form as a view tells it."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import fields

from domain.forms import Between, Blank, Form, Offer, OneOf, Some, Typed
from domain.values import Value

Items = tuple[Annotated[Any, Meta(description="As the move's field would hold it.")], ...]


class Field(Value, frozen=True, tag_field="type"):
    name: str


class SomeField(Field, frozen=True, tag="some"):
    """A list of `least` to `most` of `items`, in any order, each no more often than it is there."""

    items: Items
    least: int
    most: int


class OneOfField(Field, frozen=True, tag="one_of"):
    """One of `items`."""

    items: Items


class BetweenField(Field, frozen=True, tag="between"):
    """A whole number from `least` to `most`."""

    least: int
    most: int


class TypedField(Field, frozen=True, tag="typed"):
    """A line of 1 to `longest` characters. The game's rules may still refuse what it says."""

    longest: int


FormField = SomeField | OneOfField | BetweenField | TypedField


class MoveForm(Value, frozen=True):
    """`legal_moves[move]` is only an example: it is as legal with these `fields` changed."""

    move: int
    fields: tuple[FormField, ...]


def forms_in(offer: Offer) -> tuple[MoveForm, ...]:
    return tuple([MoveForm(place, tuple(_fields(form))) for place, form in offer.forms.items()])


def _fields(form: Form[Any]) -> Iterator[FormField]:
    in_json = {each.name: each.encode_name for each in fields(form.move_type)}
    return (_field(in_json[name], blank) for name, blank in form.blanks.items())


def _field(name: str, blank: Blank) -> FormField:
    match blank:
        case Some():
            return SomeField(name, blank.items, blank.least, blank.most)
        case OneOf():
            return OneOfField(name, blank.items)
        case Between():
            return BetweenField(name, blank.least, blank.most)
        case Typed():
            return TypedField(name, blank.longest)
