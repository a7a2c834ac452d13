"""What a match gives each of its seats."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from domain.record.facts import MatchFacts


class Score(NamedTuple):
    """In the order of the invitation, which is that of the seats once the match has started."""

    points: Sequence[Fraction]
    # The places of those who let the invitation expire.
    absent: Sequence[int] = ()
    teams: tuple[int, ...] = ()


def for_match(match: MatchFacts) -> Score:
    summary = match.summary
    assert summary.result
    teams = [seat.team for seat in summary.seats]
    sides = tuple(each for each in teams if each is not None)
    if summary.result.draw is False and not summary.result.winners and summary.result.ranks:
        return Score([Fraction(0)] * len(teams), teams=sides)
    if summary.result.ranks:
        return Score(for_ranks(summary.result.ranks, teams), teams=sides)
    if match.declined_by:
        return Score([Fraction(each != match.declined_by) for each in match.invite])
    if summary.result.reason != "unanswered":
        return Score([Fraction(0)] * len(match.invite), teams=sides)
    came = [any(seat.player_id == each for seat in summary.seats) for each in match.invite]
    return Score([*map(Fraction, came)], [place for place, did in enumerate(came) if not did])


def for_ranks(ranks: Sequence[int], teams: Sequence[int | None]) -> list[Fraction]:
    """The share of its rivals that each outranked, a tie counting half. Partners are no rivals."""
    sides = [seat if team is None else team for seat, team in enumerate(teams)]
    shares = []
    for rank, side in zip(ranks, sides, strict=True):
        rivals = [other for other, its in zip(ranks, sides, strict=True) if its != side]
        halves = sum(2 * (rank < other) + (rank == other) for other in rivals)
        shares.append(Fraction(halves, 2 * len(rivals) or 1))
    return shares
