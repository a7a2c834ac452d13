"""Which seat a caller sees or plays."""

from domain.instants import Instant
from domain.match import invitations
from domain.match.commands import HOST_COMMANDS, Leave
from domain.match.entries import Act
from domain.match.state import Match
from domain.refusals import Code, InvalidInput, Refusal
from domain.rules import Command
from domain.values import Occupant


def occupant_seen(match: Match, player_id: str | None, named: int | None) -> Occupant | None:
    """The occupant whose view the caller gets, or `None` for a spectator's."""
    held = match.seats_of(player_id) if player_id else []
    if named is not None:
        return match.occupants[_held(named, held)]
    # A shared device shows no hand until it asks for one.
    return match.occupants[held[0]] if len(held) == 1 else None


def occupant_granted(match: Match, occupant: Occupant | None, named: int | None) -> Occupant | None:
    """The same, for a caller whose ticket was made out for `occupant`."""
    seat = match.seat_of(occupant)
    if named is not None:
        _held(named, [] if seat is None else [seat])
    return None if seat is None else occupant


def act_of(match: Match, player_id: str, named: int | None, command: Command, at: Instant) -> Act:
    # An invitation is also the business of those who have no seat in it yet, or never will.
    if match.invite and named is None and match.status == "lobby":
        if isinstance(command, Leave) and player_id in match.invited:
            return invitations.decline_act(match, player_id, at)
        if isinstance(command, HOST_COMMANDS) and player_id in (match.creator_id, *match.invite):
            invitations.refuse_host_command(match)
    return Act(at, "player", _seat_acting(match, player_id, named, command), command)


def _seat_acting(match: Match, player_id: str, named: int | None, command: Command) -> int:
    held = seats_held(match, player_id)
    if named is not None:
        return _held(named, held)
    if len(held) > 1 and not isinstance(command, HOST_COMMANDS):
        numbers = ", ".join(map(str, held))
        raise InvalidInput(
            "seat",
            f"required in the body, since you hold seats {numbers}",
            f"obligatorio en el cuerpo, porque tienes los asientos {numbers}",
        )
    return held[0]


def seats_held(match: Match, player_id: str) -> list[int]:
    if held := match.seats_of(player_id):
        return held
    raise Refusal(Code.NOT_YOUR_SEAT, "You have no seat in this match.")


def _held(seat: int, held: list[int]) -> int:
    if seat not in held:
        raise Refusal(Code.NOT_YOUR_SEAT, f"Seat {seat} is not yours.")
    return seat
