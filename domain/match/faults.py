"""A game is somebody else's code. When it fails, the server ends that match and no other."""

from contextlib import suppress

from domain.forms import Offer, offer_of
from domain.match.commands import LONGEST_TURN_SECONDS, MatchRule
from domain.match.entries import Act
from domain.match.state import Match
from domain.refusals import IllegalMove
from domain.rules import Move


class GameFault(Exception):
    """If the game raised, its own exception is the `__cause__`."""

    def __init__(self, match: Match, problem: str) -> None:
        super().__init__(f"{match.game.name} failed in match {match.id}: {problem}")
        self.problem = problem


class Overrun(Exception):
    """A call into a game took too long, and was stopped."""


class asking_the_game:
    """Whatever is raised inside is the game's fault. A generator would cost each move more."""

    def __init__(self, match: Match) -> None:
        self._match = match

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, Exception) and not isinstance(error, GameFault):
            raise GameFault(self._match, repr(error)) from error


def fault_of(match: Match, act: Act, error: Exception) -> Exception:
    """A move that was never offered is only refused, or a loser could end the match with one."""
    if act.by == "player" and act.seat is not None and isinstance(move := act.command, Move):
        with suppress(Exception):
            if not offer_of(match.game.legal_moves(match.game_state, act.seat)).promises(move):
                return IllegalMove(MatchRule.NOT_A_LEGAL_MOVE)
    return GameFault(match, repr(error))


def checked_window(seconds: object) -> int | None:
    if not seconds:
        return None
    if type(seconds) is not int or not 0 < seconds <= LONGEST_TURN_SECONDS:
        raise ValueError(
            f"`window` gives {seconds!r}: give None, or 1 to {LONGEST_TURN_SECONDS} whole seconds"
        )
    return seconds


def require_in_play(match: Match, awaiting: tuple[int, ...]) -> None:
    if not awaiting:
        raise GameFault(match, "nobody is awaited, and there is no outcome")
    for seat in awaiting:
        if not 0 <= seat < len(match.seats):
            raise GameFault(match, f"seat {seat} is awaited, and there is no such seat")
        if not match.seats[seat].in_play:
            raise GameFault(match, f"seat {seat} resigned but is still awaited")


def require_able_to_move(match: Match) -> dict[int, Offer]:
    """Gives each awaited seat's moves. It is apart from `decide`, which audits would pay for."""
    listed = {}
    for seat in match.awaiting:
        try:
            listed[seat] = offer_of(match.game.legal_moves(match.game_state, seat))
        except Exception as error:
            raise GameFault(match, repr(error)) from error
        if not listed[seat].moves:
            raise GameFault(match, f"seat {seat} is awaited, and has no legal move")
    return listed
