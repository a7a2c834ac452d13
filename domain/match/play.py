"""A match in play: moves, resignations and endings."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import UNSET
from msgspec.structs import replace

from domain.match import results, waits
from domain.match.commands import MatchRule
from domain.match.entries import Act
from domain.match.events import MatchEnded, Result, SeatResigned
from domain.match.faults import Overrun, checked_window, require_in_play
from domain.match.state import Match
from domain.refusals import Code, IllegalMove, Refusal
from domain.rules import Draft, Event, Move, Outcome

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
    game = draft.state.game
    if not draft.state.seats[seat].in_play:
        raise IllegalMove(MatchRule.ALREADY_RESIGNED)
    draft.emit(SeatResigned(seat))
    if game.resign:
        ask_game(draft, game.resign, seat)
    if outcome := results.after_resignation(draft.state):
        _finish(draft, outcome)


def conclude(draft: MatchDraft, act: Act) -> None:
    """Adds the last event of an entry: the end of the match, or the seats now awaited."""
    match = draft.state
    if match.over:
        return
    if match.status == "playing" and (outcome := match.game.outcome(match.game_state)):
        _finish(draft, outcome)
    elif match.version + 1 >= MOST_ENTRIES:
        abandon(draft, "too_long")
    elif match.status == "playing":
        awaiting = tuple(sorted(match.game.awaiting(match.game_state)))
        require_in_play(match, awaiting)
        window = match.game.window and checked_window(match.game.window(match.game_state))
        draft.emit(waits.awaited(match, awaiting, window, act.seat, act.at))


def abandon(draft: MatchDraft, reason: str, *, without_game: bool = False) -> None:
    if draft.state.status == "playing" and not without_game:
        try:
            ask_game(draft, draft.state.game.stop)
        except Overrun:
            raise  # An audit would not return either, so the entry must say not to ask.
        except Exception:
            pass  # This is how a match gets away from a game that fails, which cannot prevent it.
    _end(draft, "abandoned", results.abandoned(reason))


def ask_game(draft: MatchDraft, rule: Callable[..., None], *arguments: Any) -> None:
    """Lets the game add to the entry, on a draft that shows it only its own state."""
    match = draft.state
    game_draft = Draft(match.game_state, match.game.evolve, draft.chance, timed_out=draft.timed_out)
    rule(game_draft, *arguments)
    draft.events += game_draft.events
    draft.state = replace(match, game_state=game_draft.state)


def _finish(draft: MatchDraft, outcome: Outcome) -> None:
    match = draft.state
    by_clocks_alone = draft.timed_out and not match.played
    if by_clocks_alone and match.settings.rated and match.settings.match_version >= 3:
        abandon(draft, "unplayed")
        return
    ask_game(draft, match.game.stop)
    _end(draft, "finished", results.finished(draft.state, outcome))


def _end(draft: MatchDraft, status: Literal["finished", "abandoned"], result: Result) -> None:
    match = draft.state
    if match.settings.match_version < 2:
        draft.emit(MatchEnded(status, Result(result.winner, result.reason)))
    else:
        digest = match.lobby_digest if match.status == "lobby" else UNSET
        if match.settings.match_version < 4:
            result = replace(result, draw=UNSET)
        draft.emit(MatchEnded(status, result, digest))
