"""Secrets are declared on an event's fields, and one function hides them."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, TypeVar, get_args, get_origin, get_type_hints

from msgspec import Meta, Struct
from msgspec.structs import replace

T = TypeVar("T")
AnyEvent = TypeVar("AnyEvent", bound=Struct)


def secret(*shown_to: str) -> Meta:
    """Marks a field that is `null` for all but the seats held in the event's `shown_to` fields.

    cards: Annotated[tuple[Card, ...] | None, secret("seat")]
    """
    audience = " and ".join(f"`{name}`" for name in shown_to)
    description = f"Secret: `null` for everyone{f' but {audience}' if audience else ''}."
    return Meta(description=description, extra={"shown_to": shown_to})


def revealed(value: T | None) -> T:
    """A secret field of an event from the full log, where nothing is hidden."""
    if value is None:
        raise ValueError("a masked event cannot change the full state")
    return value


def mask(event: AnyEvent, seat: int | None) -> AnyEvent:
    """The event as `seat` may see it; a spectator is `None`."""
    for field, shown_to in secrets_of(type(event)).items():
        if seat is None or seat not in [getattr(event, name) for name in shown_to]:
            event = replace(event, **{field: None})
    return event


def insiders(events: Iterable[Struct]) -> list[object]:
    """The seats that are shown some secret of these events. Any other sees what spectators do."""
    return [
        getattr(event, name)
        for event in events
        for shown_to in secrets_of(type(event)).values()
        for name in shown_to
    ]


@cache
def secrets_of(event_type: type) -> dict[str, tuple[str, ...]]:
    return {
        field: shown_to
        for field, hint in get_type_hints(event_type, include_extras=True).items()
        if (shown_to := _shown_to(hint)) is not None
    }


def _shown_to(hint: object) -> tuple[str, ...] | None:
    """Searches the whole annotation, so that `Annotated[X, secret()] | None` hides X too."""
    if get_origin(hint) is Annotated:
        for mark in get_args(hint)[1:]:
            if isinstance(mark, Meta) and mark.extra and "shown_to" in mark.extra:
                return tuple(mark.extra["shown_to"])
    return next((found for part in get_args(hint) if (found := _shown_to(part)) is not None), None)
