"""The base of every immutable record, and the small types that many of them share."""

from typing import Annotated, Literal, NewType, TypeVar

from msgspec import Meta, Struct

T = TypeVar("T")


class Value(Struct, frozen=True, gc=False):
    """Immutable, so it can be in no cycle and the garbage collector need not visit it."""


SeatNumber = Annotated[int, Meta(ge=0, le=255)]
Version = Annotated[int, Meta(ge=0, le=2**31 - 1)]
# Whoever sits in a seat. It keeps its number when the seats are renumbered, so it is no seat.
Occupant = NewType("Occupant", int)
Hex = Annotated[str, Meta(description="Bytes as lower-case hexadecimal.")]

Language = Literal["es", "en"]


class Words(Value, frozen=True):
    """One text in Spanish and in English."""

    es: str
    en: str

    def said_in(self, language: Language) -> str:
        return self.es if language == "es" else self.en


# A plain string serves for every language.
Text = str | Words


def said(text: Text, language: Language) -> str:
    return text if isinstance(text, str) else text.said_in(language)


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without_index(items: tuple[T, ...], index: int) -> tuple[T, ...]:
    return items[:index] + items[index + 1 :]
