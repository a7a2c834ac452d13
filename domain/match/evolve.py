"""From events to state. Nothing here decides: the facts are applied as they were recorded."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from domain.match import erasure, results, waits
from domain.match.commands import SERVER, Create
from domain.match.entries import FullEntry
from domain.match.events import (
    InvitationDeclined,
    MatchCreated,
    MatchEnded,
    MatchStarted,
    SeatLeft,
    SeatResigned,
    SeatsAwaited,
    SeatTaken,
    SeatTimedOut,
)
from domain.match.state import TIMEOUTS_TO_RESIGN, Match, Seat
from domain.rules import AnyGame, Command, Event
from domain.values import with_item, without_index


class Step(NamedTuple):
    """An entry, and the match that it leads to."""

    entry: FullEntry
    match: Match


def unborn(game: AnyGame, command: Command, created: Event) -> Match:
    """The match at version 0, ready for the entry that starts with `created`."""
    if not isinstance(command, Create) or not isinstance(created, MatchCreated):
        raise ValueError("a log starts with match_created")
    return Match(
        game,
        created,
        msgspec.convert(created.options, game.options_type),
        creator_id=None if command.creator == SERVER else command.creator.id,
        invite=command.invite or (),
    )


def replay(
    game: AnyGame, entries: Iterable[FullEntry], match: Match | None = None
) -> Iterator[Step]:
    """Each entry with the match after it. The entries follow `match`, or else start the log."""
    for entry in entries:
        match = evolve(match or unborn(game, entry.command, entry.events[0]), entry)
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
    played = match.played or (entry.by == "player" and match.started_at is not None)
    if match.started_at is None:
        match = _after_lobby_entry(match, entry)
    return replace(
        match,
        version=entry.version,
        hash=entry.hash,
        at=entry.at,
        timeouts=timeouts,
        played=played,
        waits=waits.after(match, match.awaiting, entry.seat, entry.at),
    )


def _after_lobby_entry(match: Match, entry: FullEntry) -> Match:
    if match.status != "lobby":
        started = any(isinstance(event, MatchStarted) for event in entry.events)
        return replace(match, started_at=entry.at if started else None)
    digest = erasure.digest_with(match.lobby_digest, msgspec.to_builtins(entry))
    return replace(match, created_at=match.created_at or entry.at, lobby_digest=digest)


def apply(match: Match, event: Event) -> Match:
    match event:
        case SeatsAwaited():
            match = waits.going_on(match, event.seats, event.window or None)
            return replace(match, awaiting=event.seats, deadline=event.deadline)
        case MatchCreated():
            return match
        case SeatTaken():
            key = event.key or None
            seat = Seat(event.seat, event.name, event.player_id, event.bot, in_play=True, key=key)
            return replace(
                match,
                seats=(*match.seats, seat),
                occupants=(*match.occupants, event.occupant),
                sittings=event.occupant + 1,
                host=event.host,
                entropy=match.entropy_with(event.entropy),
            )
        case SeatLeft():
            staying = without_index(tuple(range(len(match.seats))), event.seat)
            barred = match.seats[event.seat].player_id if event.barred else None
            return replace(
                _renumbered(match, staying),
                host=event.host,
                barred=(*match.barred, barred) if barred else match.barred,
            )
        case InvitationDeclined(seat=int(seat_number)):
            return replace(match, declined_by=match.seats[seat_number].player_id)
        case InvitationDeclined(invitee=int(invitee)):
            return replace(match, declined_by=match.invite[invitee])
        case MatchStarted():
            match = _renumbered(match, event.order) if event.order else match
            teams = event.teams or [None] * len(match.seats)
            return replace(
                match,
                seats=tuple(replace(seat, team=teams[seat.seat]) for seat in match.seats),
                status="playing",
                game_state=match.game.empty(match.options, len(match.seats)),
                timeouts=(0,) * len(match.seats),
                entropy=match.entropy_with(event.entropy),
            )
        case SeatTimedOut():
            return replace(match, timeouts=with_item(match.timeouts, event.seat, event.timeouts))
        case SeatResigned():
            late = match.timeouts[event.seat] >= TIMEOUTS_TO_RESIGN
            left_by = "timed_out" if late else "resigned"
            seat = replace(match.seats[event.seat], in_play=False, left_by=left_by)
            seats = with_item(match.seats, event.seat, seat)
            return replace(match, seats=seats, gone=(*match.gone, event.seat))
        case MatchEnded():
            return replace(
                match,
                status=event.status,
                result=results.in_full(match, event.result),
                voided=event.status == "abandoned" and event.result.reason == "voided",
                awaiting=(),
                deadline=None,
                window=None,
            )
        case _:
            return replace(match, game_state=match.game.evolve(match.game_state, event))


def _renumbered(match: Match, order: tuple[int, ...]) -> Match:
    return replace(
        match,
        seats=tuple(replace(match.seats[old], seat=new) for new, old in enumerate(order)),
        occupants=tuple(match.occupants[old] for old in order),
    )
