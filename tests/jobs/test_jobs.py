import asyncio
import threading
from collections import Counter
from datetime import timedelta

import pytest

from app.feature import Feature
from app.jobs import Again, Job, Kind, runner
from app.server.features import all_features
from tests.admin.keys import operator_of
from tests.api.helpers import finished, metric
from tests.api.nodes import Clock
from tests.cli.running import on_database
from tests.faults.helpers import events
from tests.feed.helpers import happenings, items_of, left_open
from tests.support.api import Api, ok
from tests.support.database import sql
from tests.support.tools import eventually

COUNT = Kind("count", int)
ITS_ROWS = "SELECT key, progress, failures FROM jobs WHERE kind = 'count'"


def running(run, kind=COUNT, **details):
    return lambda base: [*all_features(base), Feature(jobs=[Job(kind, run, **details)])]


def enqueue(url, *keys, kind=COUNT, progress=0):
    async def add(database):
        async with database.transaction() as connection:
            for key in keys:
                await kind.enqueue(connection, key, progress)

    on_database(url, add)


def troubles(operator):
    return ok(operator.get("/v1/admin/status"))["jobs"]


async def until_set(event):
    while not event.is_set():
        await asyncio.sleep(0.01)


def test_two_nodes_do_each_batch_once_and_in_order(start_node, database_url):
    done = []

    async def count(run):
        done.append((run.key, run.progress))
        return Again(run.progress + 1) if run.progress < 4 else None

    for _ in range(2):
        start_node(features=running(count))
    enqueue(database_url, *"abcdef")

    eventually(lambda: not sql(database_url, ITS_ROWS))
    assert sorted(done, key=lambda each: each[0]) == [(k, n) for k in "abcdef" for n in range(5)]


def test_a_long_job_lets_another_of_its_kind_have_a_turn(start_node, database_url):
    turns = Counter()

    async def count(run):
        turns[run.key] += 1
        return Again() if run.key == "endless" else None

    start_node(features=running(count, at_once=1))
    enqueue(database_url, "endless")
    eventually(lambda: turns["endless"] > 1)
    enqueue(database_url, "short")

    assert eventually(lambda: turns["short"]) == 1


@pytest.mark.parametrize("how", ["stopped", "died"])
def test_another_node_goes_on_from_the_last_batch(start_node, database_url, how):
    done = []

    async def hang_at_two(run):
        done.append(run.progress)
        await asyncio.sleep(1000 * (run.progress == 2))
        return Again(run.progress + 1)

    async def finish(run):
        done.append(run.progress)

    first = start_node(features=running(hang_at_two))
    enqueue(database_url, "a")
    eventually(lambda: done == [0, 1, 2])
    first.stop()
    assert not sql(database_url, f"{ITS_ROWS} AND lease IS NOT NULL")
    if how == "died":
        lease = "lease = gen_random_uuid(), leased_until = now() + interval '1 second'"
        sql(database_url, f"UPDATE jobs SET {lease} WHERE kind = 'count'")
    start_node(features=running(finish))

    eventually(lambda: not sql(database_url, ITS_ROWS))
    assert done == [0, 1, 2, 2]


@pytest.mark.parametrize("progress", [(None, None), (1, 7)])
def test_one_that_is_enqueued_during_its_last_batch_runs_again(start_node, database_url, progress):
    done, go_on, kind = [], threading.Event(), COUNT if progress[0] else Kind("count")

    async def count(run):
        done.append(run.progress)
        await until_set(go_on)

    start_node(features=running(count, kind))
    enqueue(database_url, "a", kind=kind, progress=progress[0])
    eventually(lambda: done)
    enqueue(database_url, "a", kind=kind, progress=progress[1])
    go_on.set()

    eventually(lambda: not sql(database_url, ITS_ROWS))
    assert tuple(done) == progress


def test_a_kind_with_progress_cannot_be_enqueued_without(database_url):
    with pytest.raises(TypeError, match="needs the progress"):
        enqueue(database_url, "a", progress=None)


def test_a_job_about_a_player_goes_with_its_erasure(start_node, database_url):
    ana = start_node().player()
    enqueue(database_url, ana.id)

    assert ana.request("DELETE", "/v1/players/me").status_code == 204

    eventually(lambda: not sql(database_url, ITS_ROWS))


def test_a_failure_backs_off_and_is_logged_counted_and_shown(start_node, database_url, monkeypatch):
    broken, lines = [True], []
    monkeypatch.setattr(runner, "log", Lines(lines))

    async def count(_):
        if broken:
            raise ValueError("a secret card")

    node = start_node(features=running(count), clock=Clock())
    operator, before = operator_of(node), metric(node, "tapete_job_failures_total", kind="count")
    pause = "SELECT due_at - $1::timestamptz FROM jobs WHERE kind = 'count' AND failures = $2"
    enqueue(database_url, "a")
    for failures, seconds in enumerate((1, 2, 4), 1):
        node.clock.advance(seconds=seconds)
        [(waits,)] = eventually(lambda n=failures: sql(database_url, pause, node.clock.now, n))
        assert timedelta(seconds=0.8 * seconds) <= waits <= timedelta(seconds=seconds)

    [shown] = troubles(operator)
    assert (shown["kind"], shown["key"], shown["failures"]) == ("count", "a", 3)
    assert shown["last_error"] == "It raised ValueError: see the log."
    assert metric(node, "tapete_job_failures_total", kind="count") == before + 3
    assert [(event, each["failures"]) for event, each in lines] == [
        ("job_failed", n) for n in (1, 2, 3)
    ]
    assert "secret" not in str(lines)

    broken.clear()
    node.clock.advance(seconds=4)
    eventually(lambda: troubles(operator) == [])
    assert lines[-1] == ("job_recovered", {"kind": "count"})


def test_one_that_falls_behind_is_logged_counted_and_shown(start_node, database_url, monkeypatch):
    lines, go_on = [], threading.Event()
    monkeypatch.setattr(runner, "log", Lines(lines))
    node = start_node(features=running(lambda _: until_set(go_on)))
    operator, before = operator_of(node), metric(node, "tapete_jobs_behind_total", kind="count")
    enqueue(database_url, "a")
    assert troubles(operator) == []

    sql(database_url, "UPDATE jobs SET since = now() - interval '11 seconds' WHERE kind = 'count'")

    assert [(each["key"], each["failures"]) for each in troubles(operator)] == [("a", 0)]
    assert eventually(lambda: lines) == [("job_behind", {"kind": "count"})]
    assert metric(node, "tapete_jobs_behind_total", kind="count") == before + 1
    go_on.set()
    eventually(lambda: troubles(operator) == [])


@pytest.mark.parametrize("lock", ["SELECT FROM feed_head FOR UPDATE", "LOCK TABLE feed_head"])
def test_a_feed_that_is_stuck_is_logged_counted_and_shown(start_server, lock):
    server = start_server()
    with Api(server.url) as api:
        operator = operator_of(api, server.database_url)
        with left_open(server.database_url, lock):
            match = finished(api, *api.players(2))
            [shown] = eventually(lambda: troubles(operator))
            lags = ok(operator.get("/v1/admin/status"))["projections"]
            assert metric(api, "tapete_job_failures_total", kind="relay_feed") >= 1
            assert metric(api, "tapete_consumer_lag", consumer="ratings") == 2

        assert happenings(items_of(operator, match, 2))[-1] == ("match_ended", match)
        eventually(lambda: troubles(operator) == [])

    assert (shown["kind"], shown["last_error"]) == (
        "relay_feed",
        "The database does not answer in time.",
    )
    assert {"name": "ratings", "behind": 2} in lags
    assert {each["kind"] for each in events(server, "job_failed")} == {"relay_feed"}
    assert {each["work"] for each in events(server, "background_work_stalled")} == {"relay_feed"}


class Lines:
    def __init__(self, lines):
        self.info = self.warning = self.error = lambda event, **fields: lines.append(
            (event, fields)
        )
