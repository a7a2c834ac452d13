"""Computes a server's ratings again from its public feed. Needs `pip install httpx openskill`.

python examples/ratings.py http://localhost:8000
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from statistics import fmean
from typing import Any

import httpx
from openskill.models import PlackettLuce

MODEL = PlackettLuce()


def ended_matches(server: str) -> Iterator[dict[str, Any]]:
    after = 0
    with httpx.Client(base_url=server) as http:
        while True:
            query = {"type": "match_ended", "after": str(after), "limit": "200"}
            page = http.get("/v1/feed", params=query).raise_for_status().json()
            if not page["items"]:
                return
            for item in page["items"]:
                if item["match"] is None:
                    sys.exit(f"The server shows no summary of the match {item['match_id']}.")
                yield item["match"]
            after = page["next"]


def mean(ratings: list[Any]) -> Any:
    return MODEL.rating(fmean(each.mu for each in ratings), fmean(each.sigma for each in ratings))


def made_up(team: list[Any], size: int) -> list[Any]:
    """Copies of a team's ratings, and its own average for each player that it is short of."""
    return [mean([each]) for each in team] + [mean(team) for _ in range(size - len(team))]


def main(server: str) -> None:
    ratings: dict[tuple[str, str], Any] = defaultdict(MODEL.rating)
    for match in ended_matches(server):
        if not match["rated"] or match["voided"] or match["status"] != "finished":
            continue
        # Partners are one side.
        sides, ranks = defaultdict(list), dict[int, float]()
        for seat, rank in zip(match["seats"], match["result"]["ranks"], strict=True):
            side = seat["seat"] if seat["team"] is None else seat["team"]
            sides[side].append((match["game"], seat["player_id"]))
            ranks[side] = min(rank, ranks.get(side, rank))
        before = {side: [ratings[each] for each in players] for side, players in sides.items()}
        # Each pair of sides is a match of its own, and a player gets the mean of its results.
        size, results = max(map(len, sides.values())), defaultdict(list)
        for pair in combinations(sides, 2):
            teams = [made_up(before[side], size) for side in pair]
            for side, team in zip(pair, MODEL.rate(teams, [ranks[it] for it in pair]), strict=True):
                for player, after in zip(sides[side], team, strict=False):
                    results[player].append(after)
        ratings.update({player: mean(each) for player, each in results.items()})

    for key in sorted(ratings, key=lambda key: (key[0], -ratings[key].ordinal())):
        rating = ratings[key]
        print(*key, rating.ordinal(), rating.mu, rating.sigma)


if __name__ == "__main__":
    main(sys.argv[1])
