"""The promise: a move that got its 200 is never lost or doubled, and none shown is ever undone."""

import asyncio
import os
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from itertools import cycle, islice

import pytest

from tests.faults.crowd import TURN_SECONDS, Crowd
from tests.faults.site import MIX, Site, kill_a_node, site_on
from tests.feed.followers import followers
from tests.support.api import Api, Caller
from tests.support.database import sql
from tests.support.server import tapete
from tests.support.tools import eventually

pytestmark = pytest.mark.slow

SOAK = [fault for fault, share in MIX.items() for _ in range(share)]
FAULTS = int(os.environ.get("TAPETE_SOAK_FAULTS", 1000 if os.environ.get("TAPETE_SOAK") else 0))
SEED = int(os.environ.get("TAPETE_SOAK_SEED", 7))


@pytest.fixture
def site(pair):
    with site_on(pair) as running:
        yield running


def play_through(faults, crowd, site, moves=(10, 30)):
    chance = random.Random(SEED)

    def wait_for_moves():
        enough = crowd.counts["commands acknowledged"] + chance.randrange(*moves)
        eventually(lambda: playing.done() or crowd.counts["commands acknowledged"] > enough, 90)

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(asyncio.run, crowd.play())
        try:
            for fault in chance.sample(faults, len(faults)):
                wait_for_moves()
                if playing.done():
                    break
                started = time.monotonic()
                fault(site, chance)
                crowd.counts[fault.__name__.replace("_", " ")] += 1
                crowd.counts["seconds in faults"] += time.monotonic() - started
            wait_for_moves()
        finally:
            crowd.winding_up = True
        playing.result()


def turns_lost(outages, database_url):
    """Timeouts made in an outage, or before the players had had a whole turn after it."""
    turn = timedelta(seconds=TURN_SECONDS)
    timeouts = sql(
        database_url, "SELECT match_id::text, version, at FROM entries WHERE by = 'server'"
    )
    return {
        (match, version)
        for match, version, at in timeouts
        if any(start < at < end + turn for start, end in outages)
    }


def broken_promises(crowd, database_url):
    rows = sql(database_url, "SELECT match_id::text, version, hash, idempotency_key FROM entries")
    logged = {(match, version, hash_) for match, version, hash_, _ in rows}
    keyed = {(match, key, version) for match, version, _, key in rows if key}
    shown = {(match, *each) for match, seen in crowd.shown.items() for each in seen}
    acknowledged = {
        (match, *each) for match, keys in crowd.acknowledged.items() for each in keys.items()
    }
    return {
        "lost": acknowledged - keyed,
        "doubled or never acknowledged": keyed - acknowledged,
        "shown and undone": shown - logged,
    }


def test_no_move_is_lost_doubled_or_undone_whatever_fails(site):
    nodes, started = site.nodes, time.monotonic()
    crowd = Crowd([node.url for node in nodes], SEED)

    with followers(crowd.urls, f"{site.pair.url}&target_session_attrs=read-write") as following:
        play_through(list(islice(cycle(SOAK), FAULTS) if FAULTS else MIX), crowd, site)
        url = site.pair.primary.url
        broken = broken_promises(crowd, url) | following.broken_promises()
        crowd.counts["feed items"] = len(following.reach_the_end()["poll"])
    broken["turns lost to an outage"] = turns_lost(site.outages, url)
    counts = {**crowd.counts, "streams": len(crowd.streams), "seconds": time.monotonic() - started}
    counts |= {promise: len(cases) for promise, cases in broken.items()}
    print("", *(f"{number:8.0f} {what}" for what, number in counts.items()), sep="\n")
    assert not any(broken.values()), broken
    assert crowd.counts["requests repeated"] > 0
    with Api(nodes[0].url) as api:
        for match, token, entries in crowd.streams:
            assert entries == Caller(api.http, token).log(match)
        for match in crowd.shown:
            assert api.get(f"/v1/matches/{match}/audit").json()["valid"]
    rebuilt = tapete("rebuild", "--check", "--database-url", site.pooler.url)
    assert rebuilt.returncode == 0, rebuilt.stdout + rebuilt.stderr
    assert [
        line for node in nodes for line in node.log.splitlines() if '"level":"error"' in line
    ] == []


def test_the_fault_run_catches_a_server_that_answers_before_it_commits(own_postgres, start_server):
    hasty = (sys.executable, "-m", "tests.faults.hasty")
    nodes = [start_server(database_url=own_postgres.url, command=hasty)]
    crowd = Crowd([nodes[0].url], SEED)

    # The clients may notice by themselves, and give up, before the log is compared.
    with suppress(ExceptionGroup):
        play_through([kill_a_node], crowd, Site(None, None, nodes), moves=(40, 60))

    broken = broken_promises(crowd, own_postgres.url)
    assert broken["lost"]
    assert broken["shown and undone"]
