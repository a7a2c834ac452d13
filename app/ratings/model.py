"""What one match does to ratings: OpenSkill's Plackett-Luce model, with its defaults."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

PROVISIONAL_UNDER = 10
# The model's ordinal is `mu` less so many times `sigma`.
SIGMAS = 3


class Skill(NamedTuple):
    mu: float
    sigma: float
    matches: int


class Placing(NamedTuple):
    player_id: str
    # Partners have the same.
    side: int
    rank: int


def rate(before: Mapping[str, Skill], match: Sequence[Placing]) -> dict[str, Skill]:
    """The skills of the match's players after it. One who is not in `before` is a newcomer."""
    # Imported late: a node that rates nothing need not hold it in memory.
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    newcomer = Skill(model.mu, model.sigma, 0)
    skills = {each.player_id: before.get(each.player_id, newcomer) for each in match}
    sides: dict[int, list[Placing]] = {}
    for each in match:
        sides.setdefault(each.side, []).append(each)
    teams = [
        [model.rating(*skills[each.player_id][:2]) for each in side] for side in sides.values()
    ]
    # In a game that all play together there is nobody to be measured against.
    if len(teams) > 1:
        teams = model.rate(teams, [min(each.rank for each in side) for side in sides.values()])
    return {
        each.player_id: Skill(after.mu, after.sigma, skills[each.player_id].matches + 1)
        for side, team in zip(sides.values(), teams, strict=True)
        for each, after in zip(side, team, strict=True)
    }
