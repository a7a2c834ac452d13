"""What the feed costs a move, how soon an item comes, a page of a long feed, a player's stream."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import datetime
from statistics import median
from typing import Any

import httpx
from httpx_sse import connect_sse

from benchmarks.bench import TAPETE, Bench, in_turns
from benchmarks.postgres import query
from benchmarks.results import Figures, Tally
from benchmarks.rig import MATCHES, Rig

ITEMS = (100_000, 1_000_000)
PAGES_TIMED = 200
PAGES_IN_A_TURN = 10
PLAYERS_MATCHES = 200

# Rows ever written to the outbox, less those that tell of a start or an end.
OTHER_ROWS = """
    SELECT (SELECT last_value FROM outbox_id_seq) - count(*)
    FROM match_events WHERE type IN ('match_started', 'match_ended')
"""
# The items that the load made, repeated until the feed is $1 long. No consumer has them to do.
# Their hashes make no chain, but give rows and pages their true size.
LENGTHEN = """
    WITH made AS (SELECT count(*) AS items FROM feed), more AS (
        INSERT INTO feed (position, at, type, public, match_id, version, entry_hash, hash)
        SELECT number, at, type, public, match_id, version, entry_hash, hash
        FROM generate_series((TABLE made) + 1, $1::bigint) AS number
        JOIN feed ON feed.position = 1 + number % (TABLE made)
    ), passed AS (UPDATE consumers SET position = greatest(position, $1))
    UPDATE feed_head SET position = greatest(position, $1)
"""


def measure(bench: Bench) -> Figures:
    plan, tally = bench.plan, Tally()
    for side in in_turns(plan.our_sides, plan.runs):
        with bench.postgres.database() as url:
            with bench.serve(side, url) as rig:
                operator = {"Authorization": f"Bearer {bench.operator_key(side, url)}"}
                tally.add(side, **_follow_under_load(bench, rig, operator))
            if side != TAPETE:
                continue
            _time_pages(bench, url, operator, tally)
        with bench.fresh() as rig:
            _play_on_one_stream(rig, plan.sized(PLAYERS_MATCHES), tally)
    return tally.figures


def _client(rig: Rig, headers: dict[str, str] | None = None) -> httpx.Client:
    url = f"http://127.0.0.1:{rig.port}"
    return httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False)


@contextmanager
def _messages(client: httpx.Client, path: str) -> Iterator[Iterator[Any]]:
    with connect_sse(client, "GET", path) as source:
        yield (event.json() for event in source.iter_sse() if event.data)


def _follow_under_load(bench: Bench, rig: Rig, operator: dict[str, str]) -> dict[str, float]:
    plan, delays = bench.plan, []
    rig.warm_up(plan.sized(MATCHES), plan.seconds * 0.3)
    with _client(rig, operator) as client, ThreadPoolExecutor(1) as pool:
        lap = pool.submit(rig.lap, plan.seconds)
        with _messages(client, "/v1/feed/stream") as items:
            for item in items:
                # From the moment at which the entry was decided, so its commit counts too.
                delays.append(time.time() - datetime.fromisoformat(item["at"]).timestamp())
                if lap.done():
                    break
    rig.pause()
    time.sleep(0.5)  # A sequence shows its numbers before they are committed.
    return {
        "moves_per_second": lap.result().rate,
        "item_p50_ms": median(delays) * 1000,
        "feed_rows_for_ordinary_moves": query(rig.database_url, OTHER_ROWS)[0][0],
    }


def _time_pages(bench: Bench, original: str, operator: dict[str, str], tally: Tally) -> None:
    """The sizes take short turns, so that the machine's own ups and downs fall on both alike."""
    pages, rigs = bench.plan.sized(PAGES_TIMED), {}
    with ExitStack() as stack:
        for size in map(bench.plan.sized, ITEMS):
            url = stack.enter_context(bench.postgres.database(copy_of=original))
            query(url, LENGTHEN, size)
            query(url, "VACUUM ANALYZE")
            rigs[size] = stack.enter_context(bench.serve(TAPETE, url))
        bench.postgres.checkpoint()
        medians: dict[int, list[float]] = {size: [] for size in rigs}
        for first in range(0, pages, PAGES_IN_A_TURN):
            for size, rig in rigs.items():
                starts = [size * page // pages for page in range(pages)][first:][:PAGES_IN_A_TURN]
                reads = [{"path": f"/v1/feed?after={each}", "headers": operator} for each in starts]
                medians[size].append(rig.call("timeReads", reads=reads))
    for size, each in medians.items():
        tally.add(size, feed_page_ms=median(each))


def _play_on_one_stream(rig: Rig, count: int, tally: Tally) -> None:
    """Resigns each match when its turn comes, knowing only what the stream tells."""
    with _client(rig) as client:

        def post(path: str, body: object) -> Any:
            return client.post(f"/v1/{path}", json=body).raise_for_status().json()

        def command(match_id: str, kind: str) -> None:
            post(f"matches/{match_id}/commands", {"command": {"type": kind}})

        client.headers["Authorization"] = f"Bearer {post('players', {'name': 'Ana'})['token']}"
        going = {post("matches", {"game": "plaga", "bots": ["easy"]})["id"] for _ in range(count)}
        for match_id in going:
            command(match_id, "start")
        with _messages(client, "/v1/players/me/stream") as messages:
            for view in (message["view"] for message in messages):
                if view["result"]:
                    going.discard(view["id"])
                elif view["you"] in view["awaiting"]:
                    command(view["id"], "resign")
                if not going:
                    break
            gauges = ("tapete_open_streams ", "tapete_held_requests ")
            lines = client.get("/metrics").text.splitlines()
            held = sum(float(line.split()[1]) for line in lines if line.startswith(gauges))
    tally.add(TAPETE, players_matches=count, players_connections=held)
