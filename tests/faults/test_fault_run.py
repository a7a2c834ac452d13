"""The promise: a move that got its 200 is never lost or doubled, and none shown is ever undone."""

import asyncio
import os
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle, islice

import pytest

from tests.faults.crowd import Crowd
from tests.faults.helpers import cut_listeners
from tests.support.api import Api, Caller
from tests.support.database import sql
from tests.support.server import tapete
from tests.support.tools import eventually

pytestmark = pytest.mark.slow

FAULTS = 100 if os.environ.get("TAPETE_SOAK") else 6
SEED = int(os.environ.get("TAPETE_SOAK_SEED", 7))


def kill_a_node(nodes, postgres, chance):
    node = chance.choice(nodes)
    node.kill()
    node.start()


def crash_postgres(nodes, postgres, chance):
    postgres.crash()
    time.sleep(chance.uniform(0, 0.5))
    postgres.start()


def cut_the_listeners(nodes, postgres, chance):
    eventually(lambda: cut_listeners(postgres.url))


def play_through(faults, crowd, nodes, postgres):
    chance = random.Random(SEED)

    def wait_for_moves():
        enough = crowd.counts["commands acknowledged"] + chance.randrange(20, 60)
        eventually(lambda: playing.done() or crowd.counts["commands acknowledged"] > enough, 90)

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(asyncio.run, crowd.play())
        try:
            for fault in chance.sample(faults, len(faults)):
                wait_for_moves()
                fault(nodes, postgres, chance)
                crowd.counts[fault.__name__.replace("_", " ")] += 1
            wait_for_moves()
        finally:
            crowd.winding_up = True
        playing.result()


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


def test_no_move_is_lost_doubled_or_undone_whatever_fails(own_postgres, start_server):
    nodes = [start_server(database_url=own_postgres.url) for _ in range(2)]
    crowd = Crowd([node.url for node in nodes], SEED)
    faults = list(islice(cycle([kill_a_node, crash_postgres, cut_the_listeners]), FAULTS))

    play_through(faults, crowd, nodes, own_postgres)

    broken = broken_promises(crowd, own_postgres.url)
    counts = crowd.counts | {"streams": len(crowd.streams)}
    counts = {**counts, **{promise: len(cases) for promise, cases in broken.items()}}
    print("", *(f"{number:8} {what}" for what, number in counts.items()), sep="\n")
    assert not any(broken.values()), broken
    assert crowd.counts["requests repeated"] > 0
    with Api(nodes[0].url) as api:
        for match, token, entries in crowd.streams:
            assert entries == Caller(api.http, token).log(match)
        for match in crowd.shown:
            assert api.get(f"/v1/matches/{match}/audit").json()["valid"]
    rebuilt = tapete("rebuild", "--check", "--database-url", own_postgres.url)
    assert rebuilt.returncode == 0, rebuilt.stdout + rebuilt.stderr
    assert not any('"level":"error"' in node.log for node in nodes)


def test_the_fault_run_catches_a_server_that_answers_before_it_commits(own_postgres, start_server):
    hasty = (sys.executable, "-m", "tests.faults.hasty")
    nodes = [start_server(database_url=own_postgres.url, command=hasty)]
    crowd = Crowd([nodes[0].url], SEED)

    # The clients may notice by themselves, and give up, before the log is compared.
    with suppress(ExceptionGroup):
        play_through([kill_a_node], crowd, nodes, own_postgres)

    broken = broken_promises(crowd, own_postgres.url)
    assert broken["lost"]
    assert broken["shown and undone"]
