"""From a command to the next entry. The server and the audit both come through here."""

from typing import Any

from domain.fairness.chain import chain_hash
from domain.fairness.chance import Chance
from domain.instants import Instant
from domain.match import clock, interventions, invitations, lobby, play
from domain.match.commands import (
    HOST_COMMANDS,
    SERVER,
    Abandon,
    AddBot,
    Create,
    Decline,
    Join,
    Leave,
    LogRule,
    RemoveSeat,
    Resign,
    Start,
)
from domain.match.entries import Act, FullEntry
from domain.match.events import SeatTimedOut
from domain.match.evolve import Step, apply, close, unborn
from domain.match.faults import GameFault, fault_of
from domain.match.opening import first_event, settle_options
from domain.match.play import MatchDraft
from domain.match.state import Match
from domain.refusals import Code, IllegalMove, Refusal
from domain.rules import AnyGame, Command, Draft, Move

__all__ = ["Step", "create", "decide", "settle_options"]


def create(game: AnyGame, seed: bytes, at: Instant, command: Create) -> Step:
    created = first_event(game, seed, command)
    match = unborn(game, command, created)
    draft: MatchDraft = Draft(match, apply, match.next_chance(seed))
    draft.emit(created)
    lobby.seat_founders(draft, command)
    seat = None if command.seated is False else 0
    by_server = command.creator == SERVER
    return _record(draft, seed, Act(at, "server" if by_server else "player", seat, command))


def decide(match: Match, seed: bytes, act: Act) -> Step:
    """Raises a `Refusal`: first for the status, then for the host or the turn, then for a rule.

    Raises `GameFault` if the game's own code fails.
    """
    command = act.command
    _check_status(match, command)
    chance = match.next_chance(seed, command.entropy if isinstance(command, Start) else None)
    _check_actor(match, act, chance)
    timed_out = act.by == "server" and act.seat is not None and not interventions.has_cause(command)
    draft: MatchDraft = Draft(match, apply, chance, timed_out=timed_out)
    try:
        if act.seat is None:
            _obey_no_seat(draft, command)
        else:
            _obey(draft, act.seat, command)
        play.conclude(draft, act)
        return _record(draft, seed, act)
    except GameFault:
        raise
    except Exception as error:
        # A player may try again. The act of a bot or the server would be refused for ever.
        if isinstance(error, Refusal) and act.by == "player":
            raise
        raise fault_of(match, act, error) from error


def _obey_no_seat(draft: MatchDraft, command: Command) -> None:
    match command:
        case Start():
            lobby.start(draft, command)
        case Decline(invitee=invitee) | Abandon(invitee=int(invitee)):
            invitations.decline(draft, invitee=invitee)
        case Abandon(cause=str(cause)):
            play.abandon(draft, cause, without_game=command.without_game is True)
        case _:
            play.abandon(draft, "unanswered" if draft.state.invited else "idle")


def _obey(draft: MatchDraft, seat: int, command: Command) -> None:
    if draft.timed_out and not draft.state.window:
        draft.emit(SeatTimedOut(seat, draft.state.timeouts[seat] + 1))
    match command:
        case Move():
            play.move(draft, seat, command)
        case Resign() if draft.state.status == "lobby":
            lobby.vacate(draft, seat, removed=True)
        case Resign():
            play.resign(draft, seat)
        case Join():
            lobby.join(draft, command)
        case AddBot():
            lobby.add_bot(draft, command.level)
        case RemoveSeat():
            lobby.remove(draft, command)
        case Leave():
            lobby.vacate(draft, seat, removed=False)
        case Start():
            lobby.start(draft, command)
        case _:
            raise IllegalMove(LogRule.WRONG_ACTOR)


def _check_status(match: Match, command: Command) -> None:
    if match.over:
        raise Refusal(Code.MATCH_OVER, "The match is over. Ask for a rematch to play again.")
    if isinstance(command, Abandon) or interventions.has_cause(command):
        return
    needs_play = isinstance(command, (Move, Resign))
    if needs_play and match.status == "lobby":
        raise Refusal(Code.MATCH_NOT_STARTED, "The match has not started. The host sends `start`.")
    if not needs_play and match.status == "playing":
        advice = (
            "send `resign` to leave it" if isinstance(command, Leave) else "its lobby is closed"
        )
        raise Refusal(Code.MATCH_ALREADY_STARTED, f"The match has started, so {advice}.")


def _check_actor(match: Match, act: Act, chance: Chance) -> None:
    if act.at < match.at:
        raise IllegalMove(LogRule.TIME_WENT_BACK)
    if interventions.has_cause(act.command):
        if not interventions.allows(match, act):
            raise IllegalMove(LogRule.WRONG_ACTOR)
    elif act.by == "server":
        # A timeout move may draw. The rest of the entry goes on from there, so that the move,
        # which is public, says nothing about a shuffle that follows it.
        due = clock.draw_due_act(match, chance, act.at)
        if due != act:
            raise IllegalMove(LogRule.TOO_EARLY if due is None else LogRule.NOT_THE_DUE_COMMAND)
    elif not _comes_from_its_seat(match, act):
        raise IllegalMove(LogRule.WRONG_ACTOR)
    elif isinstance(act.command, HOST_COMMANDS) and act.seat != match.host:
        invitations.refuse_host_command(match)
        raise Refusal(Code.NOT_HOST, f"Only the host, seat {match.host}, may do that.")


def _comes_from_its_seat(match: Match, act: Act) -> bool:
    if isinstance(act.command, Join):
        return act.by == "player" and act.seat == len(match.seats)
    if isinstance(act.command, Decline):
        unanswered = map(match.invite.index, match.invited)
        return act.by == "player" and act.seat is None and act.command.invitee in unanswered
    if act.seat is None or not 0 <= act.seat < len(match.seats):
        return False
    if match.seats[act.seat].bot:
        return act.by == "bot" and isinstance(act.command, Move)
    return act.by == "player"


def _record(draft: MatchDraft, seed: bytes, act: Act) -> Step:
    fields: dict[str, Any] = {
        "version": draft.state.version + 1,
        "at": act.at,
        "by": act.by,
        "seat": act.seat,
        "command": act.command,
        "events": tuple(draft.events),
    }
    entry = FullEntry(**fields, hash=chain_hash(seed, draft.state.hash, fields))
    return Step(entry, close(draft.state, entry))
