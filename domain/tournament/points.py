"""What a match gives each of its seats."""

from collections.abc import Sequence
from fractions import Fraction

from domain.record.facts import MatchFacts


def for_match(match: MatchFacts) -> list[Fraction]:
    """In the order of the invitation, which is that of the seats once the match has started."""
    summary = match.summary
    assert summary.result
    if summary.result.ranks:
        return for_ranks(summary.result.ranks, [seat.team for seat in summary.seats])
    if match.declined_by:
        return [Fraction(each != match.declined_by) for each in match.invite]
    came = [seat.player_id for seat in summary.seats if summary.result.reason == "unanswered"]
    return [Fraction(each in came) for each in match.invite]


def for_ranks(ranks: Sequence[int], teams: Sequence[int | None]) -> list[Fraction]:
    """The share of its rivals that each outranked, a tie counting half. Partners are no rivals."""
    sides = [seat if team is None else team for seat, team in enumerate(teams)]
    shares = []
    for rank, side in zip(ranks, sides, strict=True):
        rivals = [other for other, its in zip(ranks, sides, strict=True) if its != side]
        halves = sum(2 * (rank < other) + (rank == other) for other in rivals)
        shares.append(Fraction(halves, 2 * len(rivals) or 1))
    return shares
