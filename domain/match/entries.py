"""An entry is one command's events: in full in the log, masked for everyone who reads it."""

from functools import cache
from typing import Annotated, Any, Literal, Union

import msgspec
from msgspec import UNSET, Meta, UnsetType

from domain.instants import Instant
from domain.masking import mask, secrets_of
from domain.match.commands import RECORDED_COMMANDS
from domain.match.events import MATCH_EVENTS
from domain.rules import AnyGame, Command, Event
from domain.values import Hex, Value

Actor = Literal["player", "bot", "server"]
Erased = Annotated[
    bool, Meta(description="Only there, and true, once a player has been erased from the entry.")
]


class Act(Value, frozen=True):
    """A command, with who gives it and when. `seat` is `None` for an act of no seat."""

    at: Instant
    by: Actor
    seat: int | None
    command: Command


class FullEntry(Value, frozen=True):
    """An entry as it is recorded, with every secret and the command that made it."""

    version: int
    at: Instant
    by: Actor
    seat: int | None
    command: Command
    events: tuple[Event, ...]
    hash: Hex
    erased: Erased | UnsetType = UNSET


class Entry(Value, frozen=True):
    """An entry as one caller may see it. `seat` is the number that the acting seat had then."""

    version: int
    at: Instant
    by: Actor
    seat: int | None
    events: tuple[Event, ...]
    hash: Hex
    erased: Erased | UnsetType = UNSET


def seen_by(entry: FullEntry, seat: int | None) -> Entry:
    """The only way for an entry to leave the server while its match is going on."""
    events = [mask(each, seat) if secrets_of(type(each)) else each for each in entry.events]
    return Entry(
        entry.version, entry.at, entry.by, entry.seat, tuple(events), entry.hash, entry.erased
    )


def one_of(*types: type) -> Any:
    return Union[types]  # noqa: UP007 (the members are known only at run time)


@cache
def entry_type(game: AnyGame) -> type[FullEntry]:
    """`FullEntry` with this game's commands and events spelled out, which decoding needs."""
    event = one_of(*MATCH_EVENTS, *game.event_types)
    fields: list[tuple[str, Any]] = [
        ("command", one_of(*RECORDED_COMMANDS, *game.move_types)),
        ("events", tuple[event, ...]),  # type: ignore[valid-type]
    ]
    typed: Any = msgspec.defstruct("FullEntry", fields, bases=(FullEntry,))
    return typed  # type: ignore[no-any-return]
