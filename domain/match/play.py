"""A match in play: moves, resignations and endings."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from domain.instants import Instant, later
from domain.match.commands import MatchRule
from domain.match.events import MatchEnded, Result, SeatResigned, SeatsAwaited
from domain.match.state import Match
from domain.refusals import Code, IllegalMove, Refusal
from domain.rules import Draft, Event, Move

MatchDraft = Draft[Match, Event]

MOST_ENTRIES = 10_000


def move(draft: MatchDraft, seat: int, move: Move) -> None:
    match, game = draft.state, draft.state.game
    any_time = match.seats[seat].in_play and isinstance(move, game.out_of_turn)
    if seat not in match.awaiting and not any_time:
        awaited = " and ".join(map(str, match.awaiting))
        raise Refusal(Code.NOT_YOUR_TURN, f"The match is waiting for seat {awaited}, not {seat}.")
    if not isinstance(move, game.move_types):
        raise IllegalMove(MatchRule.WRONG_GAME)
    ask_game(draft, game.decide, seat, move)


def resign(draft: MatchDraft, seat: int) -> None:
    if not draft.state.seats[seat].in_play:
        raise IllegalMove(MatchRule.ALREADY_RESIGNED)
    draft.emit(SeatResigned(seat))
    ask_game(draft, draft.state.game.resign, seat)
    standing = [each.seat for each in draft.state.seats if each.in_play]
    if len(standing) == 1:
        end(draft, Result(standing[0], "last_standing"))


def conclude(draft: MatchDraft, at: Instant) -> None:
    """Adds the last event of an entry: the end of the match, or the seats now awaited."""
    match = draft.state
    if match.over:
        return
    if match.status == "playing" and (win := match.game.win(match.game_state)):
        end(draft, Result(win.seat, win.reason))
    elif match.version + 1 >= MOST_ENTRIES:
        end(draft, Result(None, "too_long"))
    elif match.status == "playing":
        seconds = match.settings.turn_seconds
        deadline = later(at, seconds) if seconds else None
        draft.emit(SeatsAwaited(match.game.awaiting(match.game_state), deadline))


def end(draft: MatchDraft, result: Result) -> None:
    if draft.state.status == "playing":
        ask_game(draft, draft.state.game.stop)
    draft.emit(MatchEnded("abandoned" if result.winner is None else "finished", result))


def ask_game(draft: MatchDraft, rule: Callable[..., None], *arguments: Any) -> None:
    """Lets the game add to the entry, on a draft that shows it only its own state."""
    match = draft.state
    game_draft = Draft(match.game_state, match.game.evolve, draft.chance, timed_out=draft.timed_out)
    rule(game_draft, *arguments)
    draft.events += game_draft.events
    draft.state = replace(match, game_state=game_draft.state)
