"""How long 1,000 seeks that arrive at once wait until each has its invitation."""

import asyncio
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import asyncpg
import httpx

from benchmarks.bench import TAPETE, Bench
from benchmarks.processes import BenchmarkError
from benchmarks.results import Figures, Tally

PAIRS = 500
CONNECTIONS = 20
SECONDS_TO_GIVE_UP = 60


def measure(bench: Bench) -> Figures:
    plan, tally = bench.plan, Tally()
    seeks = 2 * plan.sized(PAIRS)
    terms = {"game": "plaga", "seats": 2, "turn_seconds": 30}
    for _ in range(plan.runs):
        with (
            bench.postgres.database(None) as url,
            bench.serve(TAPETE, url) as rig,
            httpx.Client(base_url=f"http://127.0.0.1:{rig.port}/v1", trust_env=False) as http,
        ):
            players = _post(http, "players", {"name": "Seeker"}, [{}] * seeks)
            bearers = [{"Authorization": f"Bearer {each['token']}"} for each in players]
            began = time.monotonic()
            _post(http, "seeks", terms, bearers)
            placed = time.monotonic()
            paired = asyncio.run(_when_all_are_invited(url, seeks))
        tally.add(TAPETE, seeks=seeks, placed_seconds=placed - began, paired_seconds=paired - began)
    return tally.figures


def _post(
    http: httpx.Client, path: str, body: object, senders: Iterable[dict[str, str]]
) -> list[Any]:
    def send(headers: dict[str, str]) -> Any:
        return http.post(path, json=body, headers=headers).raise_for_status().json()

    with ThreadPoolExecutor(CONNECTIONS) as pool:
        return list(pool.map(send, senders))


async def _when_all_are_invited(database_url: str, seeks: int) -> float:
    connection, give_up = await asyncpg.connect(database_url), time.monotonic() + SECONDS_TO_GIVE_UP
    try:
        while (
            await connection.fetchval("SELECT count(DISTINCT player_id) FROM invitations") < seeks
        ):
            if time.monotonic() > give_up:
                raise BenchmarkError(f"Not all of {seeks} seeks were paired.")
            await asyncio.sleep(0.02)
        return time.monotonic()
    finally:
        await connection.close()
