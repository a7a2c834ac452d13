"""Under `--workers`, a connection goes to the worker that is home to the match it asks for."""

import json
import select
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from tests.api.helpers import answer_on, metric, wire
from tests.faults.helpers import at_each_home, events, home_of
from tests.support.api import Api, ok
from tests.support.database import sql
from tests.support.server import Server, is_working
from tests.support.tools import eventually


@pytest.fixture(scope="module")
def server(migrated_database):
    with migrated_database() as url, Server("--workers", "3", database_url=url) as shared:
        yield shared.start()


@pytest.fixture
def matches(server, api, ana, beto):
    return at_each_home(server, lambda: api.started(ana, beto))


def served_by(answer):
    return answer.headers["x-request-id"].partition("-")[0]


def reading(match):
    return f"GET /v1/matches/{match} HTTP/1.1\r\nHost: x\r\n\r\n".encode()


def test_one_connection_follows_each_match_to_its_home(server, api, ana, beto, matches):
    before = {each: metric(api, "tapete_moves_total", served=each) for each in ("home", "away")}
    workers = {match: set() for match in matches.values()}

    for seed in range(4):
        for match, seen in workers.items():
            with Api(server.url) as fresh, fresh.stream(match) as stream:
                next(stream)
                version = api.play(match, [ana, beto], seed, moves=1)["version"]
                assert next(stream)["version"] == version
                seen |= {served_by(stream.response), served_by(ana.get(f"/v1/matches/{match}"))}
                seen.add(served_by(ana.get(f"/v1/matches/{match.upper()}/log")))

    assert [len(each) for each in workers.values()] == [1, 1, 1]
    assert len(set.union(*workers.values())) == 3
    grown = {each: metric(api, "tapete_moves_total", served=each) - n for each, n in before.items()}
    assert grown == {"home": 12, "away": 0}


def test_a_request_arrives_whole_however_it_is_cut(api, ana, matches):
    body = json.dumps({"command": {"type": "add_bot"}}).encode()
    with wire(api) as connection:
        for cut in (10, 30, 90, -5, 4000):
            for match in matches.values():
                for padded in (body, body + b" " * 5000, body + b" " * 40_000):
                    request = (
                        f"POST /v1/matches/{match}/commands HTTP/1.1\r\nHost: x\r\n"
                        f"Authorization: Bearer {ana.token}\r\n"
                        f"Content-Length: {len(padded)}\r\n\r\n"
                    ).encode() + padded
                    connection.sendall(request[:cut])
                    api.get("/healthz")  # Time for that part to be read by itself.
                    connection.sendall(request[cut:])

                    assert answer_on(connection).json()["code"] == "match_already_started"


def test_pipelined_requests_for_several_homes_are_answered_in_order(api, matches):
    asked = [*matches.values()] * 20
    with wire(api) as connection, connection.makefile("rb") as answers:
        for match in asked:
            connection.sendall(reading(match))

        for match in asked:
            head = b"".join(iter(answers.readline, b"\r\n"))
            length = int(head.partition(b"content-length: ")[2].split()[0])
            assert json.loads(answers.read(length))["id"] == match


def test_a_home_that_hangs_holds_up_no_new_request(server, matches):
    (hung, match), (_, other), _ = matches.items()
    with Api(server.url) as api, ThreadPoolExecutor(1) as pool:
        api.view(other)
        hung.suspend()
        try:
            assert pool.submit(api.view, match).result(10)["id"] == match
        finally:
            hung.resume()


def test_a_dead_home_costs_one_reconnect_and_its_successor_takes_over(server, ana, beto, matches):
    (home, match), *_ = matches.items()
    home.kill()

    with Api(server.url) as api, api.stream(match) as stream:
        players = [ana.via(api), beto.via(api)]
        version = next(stream)["version"]
        api.play(match, players, moves=1)
        assert next(stream)["version"] == version + 1

        eventually(lambda: home_of(server, match) not in matches, 60)
        update = ok(players[0].send(match, "resign"))
        assert next(stream)["version"] == update["version"]
    assert [line["exit_code"] for line in eventually(lambda: events(server, "worker_lost"))] == [-9]


def test_a_worker_that_cannot_commit_is_no_home(own_postgres, start_server):
    server = start_server("--workers", "2", database_url=own_postgres.url)
    elsewhere = own_postgres.url.replace("/tapete?", "/postgres?")
    with Api(server.url) as api:
        ana = api.player()
        at_home = at_each_home(server, ana.create)
        sql(elsewhere, "ALTER DATABASE tapete ALLOW_CONNECTIONS false")
        well = server.workers[0]
        well.suspend()
        try:
            eventually(lambda: well.status() == psutil.STATUS_STOPPED)
            busy = "FROM pg_stat_activity WHERE application_name = 'tapete' AND query_start > $1"
            since = datetime.now(UTC) + timedelta(seconds=0.5)

            def cut_off():
                sql(elsewhere, f"SELECT pg_terminate_backend(pid) {busy}", since)
                return events(server, "database_lost")

            eventually(cut_off)
        finally:
            well.resume()

        def statuses():
            return [ana.get(f"/v1/matches/{match}").status_code for match in at_home.values()]

        eventually(lambda: statuses() == [200, 200])
        for match in at_home.values():
            ana.command(match, "add_bot")


def test_a_worker_that_hangs_does_not_keep_the_node_from_stopping(start_server):
    server = start_server("--workers", "2")
    workers = server.workers
    workers[0].suspend()

    assert server.stop() == 0
    assert not any(map(is_working, workers))


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_node_that_is_stopping_takes_no_connection_that_it_would_not_answer(
    start_server, workers
):
    server = start_server("--workers", workers)

    def is_refused():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", server.port)) != 0

    with Api(server.url) as api, wire(api) as unfinished:
        head = b"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n"
        unfinished.sendall(head + b"Expect: 100-continue\r\n\r\n")
        assert b"100 Continue" in unfinished.recv(100)

        server.process.terminate()

        eventually(is_refused)
        # It is still waiting for that request's body.
        assert select.select([unfinished], [], [], 0)[0] == []


def test_a_hangup_stops_the_workers_as_it_does_one_process(start_server):
    server = start_server("--workers", "2")
    workers = server.workers

    server.process.send_signal(signal.SIGHUP)

    eventually(lambda: not server.is_running)
    eventually(lambda: not any(map(is_working, workers)))
