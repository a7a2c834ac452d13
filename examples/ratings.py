"""Computes a server's ratings again from its public feed. Needs `pip install httpx openskill`.

python examples/ratings.py http://localhost:8000
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import httpx
from openskill.models import PlackettLuce


def ended_matches(server: str) -> Iterator[dict[str, Any]]:
    after = 0
    with httpx.Client(base_url=server) as http:
        while True:
            query = {"type": "match_ended", "after": str(after), "limit": "200"}
            page = http.get("/v1/feed", params=query).raise_for_status().json()
            if not page["items"]:
                return
            yield from (item["match"] for item in page["items"] if item["match"])
            after = page["next"]


def main(server: str) -> None:
    model = PlackettLuce()
    ratings: dict[tuple[str, str], Any] = defaultdict(model.rating)
    for match in ended_matches(server):
        if not match["rated"] or match["voided"] or match["status"] != "finished":
            continue
        # Partners are one team.
        teams, ranks = defaultdict(list), dict[int, float]()
        for seat, rank in zip(match["seats"], match["result"]["ranks"], strict=True):
            team = seat["seat"] if seat["team"] is None else seat["team"]
            teams[team].append((match["game"], seat["player_id"]))
            ranks[team] = min(rank, ranks.get(team, rank))
        rated = [[ratings[each] for each in team] for team in teams.values()]
        if len(teams) > 1:
            rated = model.rate(rated, ranks=list(ranks.values()))
        for team, after in zip(teams.values(), rated, strict=True):
            ratings.update(zip(team, after, strict=True))

    for game, player in sorted(ratings, key=lambda key: (key[0], -ratings[key].ordinal())):
        rating = ratings[game, player]
        print(game, player, rating.ordinal(), rating.mu, rating.sigma)


if __name__ == "__main__":
    main(sys.argv[1])
