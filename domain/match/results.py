"""From how a game ended to a rank for each seat."""

from msgspec import UNSET
from msgspec.structs import replace

from domain.match.events import Result
from domain.match.state import Match, Seat
from domain.rules import Outcome, Unrivalled


def abandoned(reason: str) -> Result:
    return Result(None, reason, (), None, None, draw=False)


def finished(match: Match, outcome: Outcome) -> Result:
    """A side that has left cannot win. It ranks below all who stayed, and the first to go last."""
    seats = range(len(match.seats))
    for name, numbers in (("ranks", outcome.ranks), ("scores", outcome.scores)):
        if numbers is not None and [type(each) for each in numbers] != [int] * len(seats):
            raise ValueError(f"the outcome's {name} must be a whole number for each seat")
    if not set(outcome.winners) <= set(seats):
        raise ValueError(f"the outcome's winners, {outcome.winners}, are not all seats")
    if outcome.lost and outcome.winners:
        raise ValueError("the outcome has winners, though all have lost")
    if isinstance(outcome.winners, Unrivalled) and match.settings.match_version < 4:
        outcome = replace(outcome, winners=())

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
    draw = not (winners or outcome.lost)
    return Result(winners[0] if winners else None, outcome.reason, winners, ranks, scores, draw)


def after_resignation(match: Match) -> Outcome | None:
    """`None` if the others play on."""
    out = _sides_out(match)
    standing = [each for each in match.seats if _side(each) not in out]
    if len(set(map(_side, match.seats))) == 1 and match.settings.match_version >= 4:
        # With no rival to give the match to, it goes on or it is lost.
        return None if standing else Outcome.all_lose("resignation")
    alone = len(set(map(_side, standing))) <= 1
    if match.game.resign and not alone:
        return None
    winners = tuple(each.seat for each in standing)
    return Outcome(winners, "last_standing" if alone else "resignation")


def in_full(match: Match, result: Result) -> Result:
    """An entry of match version 1 has only `winner` and `reason`, which settle the rest."""
    if result.winners is not UNSET:
        return with_draw(result)
    if result.winner is None:
        return abandoned(result.reason)
    return finished(match, Outcome((result.winner,), result.reason))


def with_draw(result: Result) -> Result:
    """Before match version 4, the only way to lose with no winner was for a lone side to resign."""
    if result.draw is not UNSET:
        return result
    drawn = result.ranks and not result.winners and result.reason != "last_standing"
    return replace(result, draw=bool(drawn))


def _side(seat: Seat) -> int:
    return seat.seat if seat.team is None else seat.team


def _sides_out(match: Match) -> list[int]:
    """In the order of their going. If the game lets it, a team plays on while it has a seat."""
    playing_on = {_side(seat) for seat in match.seats if seat.in_play and match.game.resign}
    latest_first = dict.fromkeys(_side(match.seats[seat]) for seat in reversed(match.gone))
    return [side for side in reversed(latest_first) if side not in playing_on]
