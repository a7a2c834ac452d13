from contextlib import ExitStack, contextmanager

import psutil
import pytest

from tests.api.helpers import NO_MATCH, metric, next_view
from tests.api.nodes import Clock
from tests.support.api import Api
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


def test_clock_lag_is_the_time_from_a_deadline_to_its_entry(start_node):
    node = start_node(clock=Clock())
    view = node.started(*node.players(2), turn_seconds=60)
    count, lag = (metric(node, f"tapete_clock_lag_seconds_{each}") for each in ("count", "sum"))

    node.clock.advance(seconds=67)
    next_view(node, view)

    eventually(lambda: metric(node, "tapete_clock_lag_seconds_count") == count + 1)
    assert metric(node, "tapete_clock_lag_seconds_sum") - lag == pytest.approx(7)


def test_any_worker_answers_for_all_and_a_dead_one_keeps_its_counts_but_no_streams(start_server):
    server = start_server("--workers", "2")
    children = psutil.Process(server.process.pid).children()
    workers = [each for each in children if "--multiprocessing-fork" in each.cmdline()]
    assert len(workers) == 2

    with ExitStack() as stack:

        def client_of(worker):
            return stack.enter_context(connected_to(worker, workers, server.url))

        first, second = apis = [client_of(worker) for worker in workers]
        ana = first.player()
        match = ana.create()["id"]
        for api in (first, second, second):
            ana.via(api).command(match, "add_bot")
        streams = [stack.enter_context(client_of(each).stream(match)) for each in workers]
        for stream in streams:
            next(stream)

        for api in apis:
            assert commands(api, "accepted") == metric(api, "tapete_append_seconds_count") == 3
            assert metric(api, "tapete_open_streams") == 2
            assert match not in api.get("/metrics").text

        workers[1].kill()
        eventually(lambda: metric(first, "tapete_open_streams") == 1)
        assert commands(first, "accepted") == 3
        streams[0].response.close()
        eventually(lambda: metric(first, "tapete_open_streams") == 0)
