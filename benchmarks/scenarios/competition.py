"""How long a round of 256 entrants takes to make, and a page of a small and a large leaderboard."""

import asyncio
import time
from statistics import median

import asyncpg
import httpx

from benchmarks.bench import Bench, in_turns
from benchmarks.results import Figures, Tally

PAIRS = 128
RATED_PLAYERS = {"small": 10_000, "large": 100_000}
PAGES = 200

_CUP = {"name": "Cup", "game": "cazador", "format": "swiss", "seats": 2, "turn_seconds": 30}
_ADD_RATED_PLAYERS = """
WITH made AS (
    INSERT INTO players (player_id, name, salt, created_at)
    SELECT gen_random_uuid(), 'Rated', '', now() FROM generate_series(1, {count})
    RETURNING player_id, random() * 50 AS mu
) INSERT INTO ratings SELECT player_id, 'plaga', mu - 9, mu, 3, 20 FROM made;
ANALYZE players, ratings
"""


def measure(bench: Bench) -> Figures:
    plan, tally = bench.plan, Tally()
    for side in in_turns(plan.our_sides, plan.runs):
        with (
            bench.postgres.database(None) as url,
            bench.serve(side, url) as rig,
            httpx.Client(base_url=f"http://127.0.0.1:{rig.port}/v1", trust_env=False) as http,
        ):
            entrants, rated = 2 * plan.sized(PAIRS), 0
            figures = {"entrants": entrants, "round_seconds": _make_a_round(http, entrants)}
            for size, count in RATED_PLAYERS.items():
                asyncio.run(_add_rated_players(url, plan.sized(count) - rated))
                rated = plan.sized(count)
                figures |= {f"{size}_players": rated, f"{size}_page_ms": _page_ms(http)}
        tally.add(side, **figures)
    return tally.figures


def _make_a_round(http: httpx.Client, entrants: int) -> float:
    """From asking for the start until all of its matches are listed."""
    players = [http.post("players", json={"name": "Entrant"}).json() for _ in range(entrants)]
    bearers = [{"Authorization": f"Bearer {each['token']}"} for each in players]
    cup = "tournaments/" + http.post("tournaments", json=_CUP, headers=bearers[0]).json()["id"]
    for each in bearers:
        http.post(f"{cup}/entries", headers=each).raise_for_status()
    began = time.monotonic()
    http.post(f"{cup}/start", headers=bearers[0]).raise_for_status()
    while len(http.get(f"{cup}/matches?limit=200").json()["items"]) < entrants // 2:
        if time.monotonic() > began + 60:
            raise TimeoutError("The round was not made.")
        time.sleep(0.05)
    return time.monotonic() - began


async def _add_rated_players(database_url: str, count: int) -> None:
    connection = await asyncpg.connect(database_url)
    try:
        await connection.execute(_ADD_RATED_PLAYERS.format(count=count))
    finally:
        await connection.close()


def _page_ms(http: httpx.Client) -> float:
    """The median, on a walk down the leaderboard."""
    seconds, query = [], dict[str, str]()
    for _ in range(PAGES):
        answer = http.get("games/plaga/leaderboard", params=query).raise_for_status()
        seconds.append(answer.elapsed.total_seconds())
        query = {"cursor": cursor} if (cursor := answer.json()["next"]) else {}
    return 1000 * median(seconds)
