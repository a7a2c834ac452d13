"""How long 1,000 seeks that arrive at once wait until each has its invitation."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from typing import Any

import asyncpg

from benchmarks.bench import Bench, in_turns
from benchmarks.processes import BenchmarkError
from benchmarks.results import Figures, Tally

PAIRS = 500
CONNECTIONS = 100
SECONDS_TO_GIVE_UP = 60


def measure(bench: Bench) -> Figures:
    plan, tally = bench.plan, Tally()
    seeks = 2 * plan.sized(PAIRS)
    terms = {"game": "plaga", "seats": 2, "turn_seconds": 30}
    for side in in_turns(plan.our_sides, plan.runs):
        with bench.fresh(side) as rig:
            players = _post(rig.port, "/v1/players", {"name": "Seeker"}, [{}] * seeks)
            bearers = [{"Authorization": f"Bearer {each['token']}"} for each in players]
            began = time.monotonic()
            _post(rig.port, "/v1/seeks", terms, bearers)
            placed = time.monotonic()
            paired = asyncio.run(_when_all_are_invited(rig.database_url, seeks))
        tally.add(side, seeks=seeks, placed_seconds=placed - began, paired_seconds=paired - began)
    return tally.figures


def _post(port: int, path: str, body: object, senders: list[dict[str, str]]) -> list[Any]:
    """With the standard library's client, since httpx would take more CPU than the server."""

    def send(share: list[dict[str, str]]) -> list[Any]:
        answers = []
        with closing(HTTPConnection("127.0.0.1", port, timeout=SECONDS_TO_GIVE_UP)) as connection:
            for headers in share:
                connection.request("POST", path, json.dumps(body).encode(), headers)
                if (response := connection.getresponse()).status != 201:
                    raise BenchmarkError(f"POST {path} got {response.status}.")
                answers.append(json.load(response))
        return answers

    with ThreadPoolExecutor(CONNECTIONS) as pool:
        shares = pool.map(send, [senders[first::CONNECTIONS] for first in range(CONNECTIONS)])
        return [answer for share in shares for answer in share]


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
