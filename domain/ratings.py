"""What one match does to ratings.

Each pair of sides is rated as a match of its own, by OpenSkill's Plackett-Luce model, and a player
gets the mean. Given a whole table at once, that model can pay a worse rank more than a better one.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean
from typing import Any, NamedTuple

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
    sides: dict[int, list[Placing]] = defaultdict(list)
    for each in match:
        sides[each.side].append(each)
    size = max(map(len, sides.values()))

    def team(side: list[Placing]) -> list[Any]:
        # The model adds up a team's skills, so a smaller side is made up with its own average.
        members = [skills[each.player_id] for each in side]
        members += [_mean(members)] * (size - len(members))
        return [model.rating(each.mu, each.sigma) for each in members]

    results: dict[str, list[Skill]] = defaultdict(list)
    for pair in combinations(sides.values(), 2):
        ranks: list[float] = [min(each.rank for each in side) for side in pair]
        for side, rated in zip(pair, model.rate([*map(team, pair)], ranks), strict=True):
            for each, after in zip(side, rated, strict=False):
                results[each.player_id].append(Skill(after.mu, after.sigma, 0))
    # In a game that all play together there is nobody to be measured against.
    return {
        player_id: _mean(results[player_id] or [skill], skill.matches + 1)
        for player_id, skill in skills.items()
    }


def _mean(skills: Sequence[Skill], matches: int = 0) -> Skill:
    return Skill(fmean(each.mu for each in skills), fmean(each.sigma for each in skills), matches)
