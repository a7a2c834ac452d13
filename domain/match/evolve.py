"""From events to state. Nothing here decides: the facts are applied as they were recorded."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from domain.match.entries import FullEntry
from domain.match.events import (
    MatchCreated,
    MatchEnded,
    MatchStarted,
    SeatLeft,
    SeatResigned,
    SeatsAwaited,
    SeatTaken,
    SeatTimedOut,
)
from domain.match.state import Match, Seat
from domain.rules import AnyGame, Event
from domain.values import with_item, without_index


class Step(NamedTuple):
    """An entry, and the match that it leads to."""

    entry: FullEntry
    match: Match


def unborn(game: AnyGame, created: Event) -> Match:
    """The match at version 0, ready for the entry that starts with `created`."""
    if not isinstance(created, MatchCreated):
        raise ValueError("a log starts with match_created")
    return Match(game, created, msgspec.convert(created.options, game.options_type))


def replay(
    game: AnyGame, entries: Iterable[FullEntry], match: Match | None = None
) -> Iterator[Step]:
    """Each entry with the match after it. The entries follow `match`, or else start the log."""
    for entry in entries:
        match = evolve(match or unborn(game, entry.events[0]), entry)
        yield Step(entry, match)


def evolve(match: Match, entry: FullEntry) -> Match:
    for event in entry.events:
        match = apply(match, event)
    return close(match, entry)


def close(match: Match, entry: FullEntry) -> Match:
    """Moves a match that has had the entry's events to the entry's version."""
    timeouts = match.timeouts
    if entry.by != "server" and entry.seat is not None and any(timeouts):
        timeouts = with_item(timeouts, entry.seat, 0)
    return replace(
        match,
        version=entry.version,
        hash=entry.hash,
        at=entry.at,
        created_at=match.created_at or entry.at,
        timeouts=timeouts,
    )


def apply(match: Match, event: Event) -> Match:
    match event:
        case SeatsAwaited():
            return replace(match, awaiting=event.seats, deadline=event.deadline)
        case MatchCreated():
            return match
        case SeatTaken():
            seat = Seat(event.seat, event.name, event.player_id, event.bot, in_play=True)
            return replace(
                match,
                seats=(*match.seats, seat),
                occupants=(*match.occupants, event.occupant),
                sittings=event.occupant + 1,
                host=event.host,
                entropy=match.entropy_with(event.entropy),
            )
        case SeatLeft():
            staying = without_index(match.seats, event.seat)
            return replace(
                match,
                seats=tuple(replace(seat, seat=number) for number, seat in enumerate(staying)),
                occupants=without_index(match.occupants, event.seat),
                host=event.host,
            )
        case MatchStarted():
            return replace(
                match,
                status="playing",
                game_state=match.game.empty(match.options, len(match.seats)),
                timeouts=(0,) * len(match.seats),
                entropy=match.entropy_with(event.entropy),
            )
        case SeatTimedOut():
            return replace(match, timeouts=with_item(match.timeouts, event.seat, event.timeouts))
        case SeatResigned():
            resigned = replace(match.seats[event.seat], in_play=False)
            return replace(match, seats=with_item(match.seats, event.seat, resigned))
        case MatchEnded():
            return replace(
                match, status=event.status, result=event.result, awaiting=(), deadline=None
            )
        case _:
            return replace(match, game_state=match.game.evolve(match.game_state, event))
