"""Secrets are declared on an event's fields, and one function hides them."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_origin, get_type_hints

from msgspec import Meta, Struct
from msgspec.structs import replace

T = TypeVar("T")
AnyEvent = TypeVar("AnyEvent", bound=Struct)

_SEVERAL = (tuple, list, set, frozenset)


class Audience(NamedTuple):
    """The seats that these fields of an event hold, or with `all_but` every other seat."""

    fields: tuple[str, ...]
    all_but: bool = False

    def named_in(self, event: Struct) -> list[Any]:
        named: list[Any] = []
        for name in self.fields:
            held = getattr(event, name)
            named += held if isinstance(held, _SEVERAL) else [held]
        return named


def secret(*shown_to: str, all_but: str | None = None) -> Meta:
    """Marks a field that is `null` for all but the seats held in the event's `shown_to` fields.

    cards: Annotated[tuple[Card, ...] | None, secret("seat")]

    With `all_but`, it is hidden from the seats in that field, and from spectators too, since
    anyone can be one.
    """
    if shown_to and all_but:
        raise TypeError("`secret` takes the seats that are shown a field, or `all_but`, not both")
    if all_but:
        audience, hidden_from = Audience((all_but,), all_but=True), f"`{all_but}` and spectators"
    else:
        names = " and ".join(f"`{name}`" for name in shown_to)
        audience, hidden_from = Audience(shown_to), f"everyone{f' but {names}' if names else ''}"
    return Meta(description=f"Secret: `null` for {hidden_from}.", extra={"audience": audience})


def revealed(value: T | None) -> T:
    """A secret field of an event from the full log, where nothing is hidden."""
    if value is None:
        raise ValueError("a masked event cannot change the full state")
    return value


def mask(event: AnyEvent, seat: int | None) -> AnyEvent:
    """The event as `seat` may see it; a spectator is `None`."""
    hidden = {
        field: None
        for field, audience in secrets_of(type(event)).items()
        if seat is None or (seat in audience.named_in(event)) == audience.all_but
    }
    return replace(event, **hidden) if hidden else event


def insiders(events: Iterable[Struct], seats: int) -> set[int]:
    """The seats that are shown some secret of these events. Any other sees what spectators do."""
    found: set[int] = set()
    for event in events:
        for audience in secrets_of(type(event)).values():
            named = audience.named_in(event)
            found.update(set(range(seats)).difference(named) if audience.all_but else named)
    return found


@cache
def secrets_of(event_type: type) -> dict[str, Audience]:
    return {
        field: audience
        for field, hint in get_type_hints(event_type, include_extras=True).items()
        if (audience := _audience(hint)) is not None
    }


def _audience(hint: object) -> Audience | None:
    """Searches the whole annotation, so that `Annotated[X, secret()] | None` hides X too."""
    if get_origin(hint) is Annotated:
        for mark in get_args(hint)[1:]:
            if isinstance(mark, Meta) and mark.extra and "audience" in mark.extra:
                return cast(Audience, mark.extra["audience"])
    return next((found for part in get_args(hint) if (found := _audience(part)) is not None), None)
