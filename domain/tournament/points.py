"""What a match gives each of its seats."""

from collections.abc import Sequence
from fractions import Fraction


def for_ranks(ranks: Sequence[int], teams: Sequence[int | None]) -> list[Fraction]:
    """The share of its rivals that each outranked, a tie counting half. Partners are no rivals."""
    sides = [seat if team is None else team for seat, team in enumerate(teams)]
    shares = []
    for rank, side in zip(ranks, sides, strict=True):
        rivals = [other for other, its in zip(ranks, sides, strict=True) if its != side]
        halves = sum(2 * (rank < other) + (rank == other) for other in rivals)
        shares.append(Fraction(halves, 2 * len(rivals) or 1))
    return shares
