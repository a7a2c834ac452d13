"""The entrants in the order of their places."""

from math import lcm
from operator import mul

from domain.tournament.state import Tournament
from domain.values import Value


class Place(Value, frozen=True):
    rank: int
    player_id: str
    points: float
    played: int
    withdrawn: bool
    byes: int
    disqualified: bool
    tiebreak: float


def places(state: Tournament) -> list[Place]:
    """Equals share a rank, and stand in the order in which they entered."""
    entrants = state.entrants
    # In whole parts of a point, so that sums are exact and quick.
    parts = lcm(*(each.points[1] for each in entrants))
    points = [each.points[0] * parts // each.points[1] for each in entrants]
    halves = [sum(map(mul, each.rivals, points)) for each in entrants]
    merits = [(each.disqualified, -points[n], -halves[n]) for n, each in enumerate(entrants)]
    found, ranks = [], dict[object, int]()
    for place, number in enumerate(sorted(range(len(entrants)), key=merits.__getitem__), 1):
        each = entrants[number]
        found.append(
            Place(
                rank=ranks.setdefault(merits[number], place),
                player_id=each.player_id,
                points=points[number] / parts,
                played=each.played,
                withdrawn=each.withdrawn,
                byes=each.byes,
                disqualified=each.disqualified,
                tiebreak=halves[number] / (2 * parts),
            )
        )
    return found
