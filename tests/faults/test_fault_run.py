"""The promise: a move that got its 200 is never lost or doubled, and none shown is ever undone."""

import asyncio
import os
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice

import pytest

from tests.faults.crowd import TURN_SECONDS
from tests.faults.errands import errands
from tests.faults.helpers import events
from tests.faults.site import (
    MIX,
    Site,
    kill_a_node,
    kill_the_home_node_of_a_match,
    kill_the_home_worker_of_a_match,
    site_of,
    site_on,
)
from tests.feed.followers import followers
from tests.support.api import Api, Caller, ok
from tests.support.database import sql
from tests.support.server import Server, tapete
from tests.support.tools import eventually

SOAK = [fault for fault, share in MIX.items() for _ in range(share)]
FAULTS = int(os.environ.get("TAPETE_SOAK_FAULTS", 1000 if os.environ.get("TAPETE_SOAK") else 0))
SEED = int(os.environ.get("TAPETE_SOAK_SEED", 7))


@pytest.fixture
def site(pair):
    with site_on(pair, SEED) as running:
        yield running


def play_through(faults, site, moves=(4, 16)):
    chance, crowd = random.Random(SEED), site.crowd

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
                name = fault.__name__.replace("_", " ")
                site.faults.append((datetime.now(UTC), name))
                fault(site, chance)
                crowd.counts[name] += 1
                crowd.counts[f"seconds to {name}"] += time.monotonic() - started
            wait_for_moves()
        finally:
            crowd.winding_up = True
        playing.result()


def turns_lost(site, timeouts):
    """Timeouts made in an outage, or before the players had had a whole turn after it."""
    turn = timedelta(seconds=TURN_SECONDS)
    return {
        (match, version, at)
        for match, version, at in timeouts
        if any(start < at < end + turn for start, end in site.outages)
    }


def story_of(site, url, match, version, at):
    """What happened in the ten seconds round an entry, in order."""
    entries = "SELECT at, concat_ws(' ', 'entry', version, 'by', by) FROM entries"
    told = [*map(tuple, sql(url, f"{entries} WHERE match_id = $1", match))]
    told += site.faults
    for start, end in site.outages:
        told += [(start, "an outage has begun"), (end, "the outage is about to end")]
    for number, node in enumerate(site.nodes):
        told += [
            (datetime.fromisoformat(line["at"]), f"node {number}: {line}")
            for line in events(node, "database_lost", "database_back")
        ]
    timed = sorted(((when - at).total_seconds(), what) for when, what in told)
    lines = [f"{seconds:+8.3f} {what}" for seconds, what in timed if -8 < seconds < 2]
    return "\n".join([f"Entry {version} of {match}, at {at}:", *lines])


def failed_audits(site, folder):
    crowd, database_url = site.crowd, site.nodes[0].database_url
    archived = tapete("archive", site.nodes[0].url, folder, timeout=600)
    rebuilt = tapete("rebuild", "--check", "--database-url", database_url, timeout=600)
    logs = "".join(node.log for node in site.nodes).splitlines()
    with Api(site.nodes[0].url) as api:
        return {
            "streams unlike the log": {
                match
                for match, token, entries in crowd.streams
                if entries != Caller(api.http, token).log(match)
            },
            "matches that fail their audit": {
                match
                for match in crowd.shown
                if not ok(api.get(f"/v1/matches/{match}/audit"))["valid"]
            },
            "failed rebuilds": [rebuilt.stdout + rebuilt.stderr] if rebuilt.returncode else [],
            "failed archives": [archived.stdout + archived.stderr] if archived.returncode else [],
            "errors logged": [line for line in logs if '"level":"error"' in line],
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


def report(counts):
    print("", *(f"{number:8.0f} {what}" for what, number in counts.items()), sep="\n")


def keeps_every_promise(site, faults, url, folder):
    crowd, started = site.crowd, time.monotonic()

    with followers(crowd.urls, url) as following, errands(crowd.urls) as jobs:
        play_through(faults, site)
        broken = jobs.broken_promises(url) | broken_promises(crowd, url)
        broken |= following.broken_promises()
        crowd.counts["errands"] = len(jobs.done)
        crowd.counts["feed items"] = len(following.reach_the_end()["poll"])
    timeouts = sql(url, "SELECT match_id::text, version, at FROM entries WHERE by = 'server'")
    timeouts = [each for each in timeouts if each[0] in crowd.shown]
    lost = broken["turns lost to an outage"] = turns_lost(site, timeouts)
    counts = {**crowd.counts, "streams": len(crowd.streams), "timeouts": len(timeouts)}
    report(counts | {promise: len(cases) for promise, cases in broken.items()})
    print(*(story_of(site, url, *each) for each in lost), sep="\n")
    audits = failed_audits(site, folder / "archive")
    report({what: len(cases) for what, cases in audits.items()})
    report({"seconds": time.monotonic() - started})
    assert {promise: cases for promise, cases in (broken | audits).items() if cases} == {}
    assert crowd.counts["requests repeated"] > 0
    assert crowd.counts["errands"] > 0


def test_no_move_is_lost_doubled_or_undone_whatever_fails(site, tmp_path):
    faults = list(islice(cycle(SOAK), FAULTS) if FAULTS else MIX)

    keeps_every_promise(site, faults, f"{site.pair.url}&target_session_attrs=read-write", tmp_path)


def test_nor_on_citus_when_a_worker_is_lost(cluster, tmp_path):
    coordinator, *workers = cluster

    def lose_a_worker(site, chance):
        worker = chance.choice(workers)
        worker.crash()
        time.sleep(TURN_SECONDS)
        worker.start()

    faults = [lose_a_worker, kill_the_home_node_of_a_match, kill_the_home_worker_of_a_match]
    nodes = [Server("--workers", count, database_url=coordinator.url) for count in "12"]
    with site_of(*nodes, SEED) as site:
        keeps_every_promise(site, faults, coordinator.url, tmp_path)


def test_the_fault_run_catches_a_server_that_answers_before_it_commits(own_postgres, start_server):
    hasty = (sys.executable, "-m", "tests.faults.hasty")
    site = Site([start_server(database_url=own_postgres.url, command=hasty)], SEED)

    # The clients may notice by themselves, and give up, before the log is compared.
    with suppress(ExceptionGroup):
        play_through([kill_a_node], site, moves=(40, 60))

    broken = broken_promises(site.crowd, own_postgres.url)
    assert broken["lost"]
    assert broken["shown and undone"]
