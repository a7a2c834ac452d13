"""From how a game ended to a rank for each seat."""

from msgspec import UNSET

from domain.match.events import Result
from domain.match.state import Match, Seat
from domain.rules import Outcome


def abandoned(reason: str) -> Result:
    return Result(None, reason, (), None, None)


def finished(match: Match, outcome: Outcome) -> Result:
    """A side that has left cannot win. It ranks below all who stayed, and the first to go last."""
    seats = range(len(match.seats))
    for name, numbers in (("ranks", outcome.ranks), ("scores", outcome.scores)):
        if numbers is not None and [type(each) for each in numbers] != [int] * len(seats):
            raise ValueError(f"the outcome's {name} must be a whole number for each seat")
    if not set(outcome.winners) <= set(seats):
        raise ValueError(f"the outcome's winners, {outcome.winners}, are not all seats")

    by_game = outcome.ranks or [1 if seat in outcome.winners else 2 for seat in seats]
    out = _sides_out(match)
    places = [
        (1, -out.index(_side(seat))) if _side(seat) in out else (0, by_game[seat.seat])
        for seat in match.seats
    ]
    ladder = sorted(set(places))
    ranks = tuple(ladder.index(place) + 1 for place in places)
    winners = tuple(seat for seat in seats if seat in outcome.winners and ranks[seat] == 1)
    if outcome.winners and not winners:
        winners = tuple(seat for seat in seats if ranks[seat] == 1)
    scores = None if outcome.scores is None else tuple(outcome.scores)
    return Result(winners[0] if winners else None, outcome.reason, winners, ranks, scores)


def after_resignation(match: Match) -> Outcome | None:
    """`None` if the others play on."""
    out = _sides_out(match)
    standing = [each for each in match.seats if _side(each) not in out]
    alone = len(set(map(_side, standing))) <= 1
    if match.game.resign and not alone:
        return None
    winners = tuple(each.seat for each in standing)
    return Outcome(winners, "last_standing" if alone else "resignation")


def in_full(match: Match, result: Result) -> Result:
    """An entry of match version 1 has only `winner` and `reason`, which settle the rest."""
    if result.winners is not UNSET:
        return result
    if result.winner is None:
        return abandoned(result.reason)
    return finished(match, Outcome((result.winner,), result.reason))


def _side(seat: Seat) -> int:
    return seat.seat if seat.team is None else seat.team


def _sides_out(match: Match) -> list[int]:
    """In the order of their going. If the game lets it, a team plays on while it has a seat."""
    playing_on = {_side(seat) for seat in match.seats if seat.in_play and match.game.resign}
    latest_first = dict.fromkeys(_side(match.seats[seat]) for seat in reversed(match.gone))
    return [side for side in reversed(latest_first) if side not in playing_on]
