import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial

import psutil
import pytest

from tests.api.helpers import NO_MATCH, make_plain_move, metric, next_view
from tests.api.nodes import Clock
from tests.faults.helpers import at_each_home, head_locked, wait_for_a_blocked_append
from tests.support.api import Api, ok
from tests.support.tools import eventually

pytestmark = pytest.mark.slow


def commands(api, outcome):
    return metric(api, "tapete_commands_total", outcome=outcome)


@contextmanager
def connected_to(worker, workers, url):
    """A client whose one connection is with this worker, since the others cannot accept it."""
    others = [each for each in workers if each != worker]
    with Api(url) as api:
        for other in others:
            other.suspend()
        try:
            eventually(lambda: all(each.status() == psutil.STATUS_STOPPED for each in others))
            api.get("/healthz")
        finally:
            for other in others:
                other.resume()
        yield api


def test_commands_are_counted_by_outcome_and_each_append_is_timed(api, ana, beto):
    expected = {
        "accepted": 2,
        "repeated": 1,
        "not_your_seat": 1,
        "invalid_request": 1,
        "unauthenticated": 1,
        "match_not_found": 1,
    }
    match = ana.create()["id"]
    before = {outcome: commands(api, outcome) for outcome in expected}
    appends, seconds = (metric(api, f"tapete_append_seconds_{each}") for each in ("count", "sum"))

    for key in ("first", "second", "second"):
        ana.command(match, "add_bot", key=key)
    beto.send(match, "start")
    ana.send(match, "dance")
    api.send(match, "start")
    ana.send(NO_MATCH, "start")

    assert {outcome: commands(api, outcome) - before[outcome] for outcome in expected} == expected
    # Bots that other tests left playing append too.
    assert metric(api, "tapete_append_seconds_count") >= appends + 2
    assert metric(api, "tapete_append_seconds_sum") > seconds


def test_requests_are_timed_by_route_and_status_and_never_by_what_a_client_chose(api, ana):
    route = "/v1/matches/{match_id}"
    kinds = [("GET", route, "200"), ("GET", route, "404"), ("GET", "none", "404")]
    kinds.append(("other", "none", "405"))

    def read(part):
        labels = (dict(zip(("method", "route", "status"), each, strict=True)) for each in kinds)
        return [metric(api, f"tapete_request_seconds_{part}", **each) for each in labels]

    match = ana.create()["id"]
    counts, seconds = read("count"), read("sum")
    ana.view(match, after=1, wait=0.05)
    for method, path in [("GET", NO_MATCH), ("GET", NO_MATCH), ("GET", "x/y/z"), ("PURGE", match)]:
        api.request(method, f"/v1/matches/{path}")

    assert [now - then for now, then in zip(read("count"), counts, strict=True)] == [1, 2, 1, 1]
    assert read("sum")[0] - seconds[0] > 0.04
    assert not any(each in api.get("/metrics").text for each in (match, "x/y/z", "PURGE"))


def test_the_pool_shows_what_is_in_use_and_who_waited_and_jobs_show_their_runs(start_server):
    server = start_server("--pool-size", "2")
    with Api(server.url) as api, ThreadPoolExecutor(4) as pool:
        ana = api.player()
        matches = [ana.create()["id"] for _ in range(3)]
        waited = metric(api, "tapete_pool_wait_seconds_sum")
        with ExitStack() as locks:
            answers = []
            for count, match in enumerate(matches[:2], 1):
                locks.enter_context(head_locked(server.database_url, match))
                answers.append(pool.submit(ana.send, match, "add_bot"))
                wait_for_a_blocked_append(server.database_url, count)
            answers.append(pool.submit(ana.send, matches[2], "add_bot"))
            time.sleep(0.6)  # A heartbeat asks for a connection too, within half a second.
            assert metric(api, "tapete_pool_in_use") == metric(api, "tapete_pool_size") == 2
        for each in answers:
            ok(each.result())

        eventually(lambda: metric(api, "tapete_pool_in_use") == 0)
        assert metric(api, "tapete_pool_wait_seconds_sum") > waited
        ana.request("DELETE", "/v1/players/me")
        eventually(lambda: metric(api, "tapete_job_seconds_count", kind="remove_player"))


def test_clock_lag_is_the_time_from_a_deadline_to_its_entry(start_node):
    node = start_node(clock=Clock())
    view = node.started(*node.players(2), turn_seconds=60)
    count, lag = (metric(node, f"tapete_clock_lag_seconds_{each}") for each in ("count", "sum"))

    node.clock.advance(seconds=67)
    next_view(node, view)

    eventually(lambda: metric(node, "tapete_clock_lag_seconds_count") == count + 1)
    assert metric(node, "tapete_clock_lag_seconds_sum") - lag == pytest.approx(7)


def test_only_the_first_move_at_another_node_is_served_away(start_server):
    with Api(start_server().url) as first, Api(start_server().url) as second:
        ana, beto = first.players(2)
        match = first.started(ana, beto)["id"]

        for _ in range(3):
            make_plain_move(match, ana.via(second), beto.via(second))

        moves = partial(metric, second, "tapete_moves_total")
        assert (moves(served="away"), moves(served="home")) == (1, 2)


def test_any_worker_answers_for_all_and_a_dead_one_keeps_its_counts_but_no_streams(start_server):
    server = start_server("--workers", "2")
    workers = server.workers
    assert len(workers) == 2

    with ExitStack() as stack:

        def client_of(worker):
            return stack.enter_context(connected_to(worker, workers, server.url))

        ana = client_of(workers[0]).player()
        at_home = at_each_home(server, ana.create)
        made = metric(ana, "tapete_append_seconds_count")
        for worker in (*workers, workers[1]):
            ana.command(at_home[worker], "add_bot")
        first, _ = apis = [client_of(worker) for worker in workers]
        streams = [stack.enter_context(client_of(it).stream(at_home[it])) for it in workers]
        for stream in streams:
            next(stream)

        for api in apis:
            assert commands(api, "accepted") == 3
            assert metric(api, "tapete_append_seconds_count") == made + 3
            assert metric(api, "tapete_pool_size") == 20
            assert metric(api, "tapete_open_streams") == 2
            assert not any(match in api.get("/metrics").text for match in at_home.values())

        workers[1].kill()
        eventually(lambda: metric(first, "tapete_open_streams") == 1)
        assert commands(first, "accepted") == 3
        streams[0].response.close()
        eventually(lambda: metric(first, "tapete_open_streams") == 0)
