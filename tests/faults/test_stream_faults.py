import socket
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from tests.api.helpers import answer_on, wire
from tests.faults.helpers import gauge, head_locked, next_move, wait_for_a_blocked_append
from tests.support.api import Api, problem
from tests.support.tools import eventually


def unread_request(server, path):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.connect(("127.0.0.1", server.port))
    client.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return client


def sockets_of(server):
    connections = psutil.Process(server.process.pid).net_connections("tcp")
    return sum(each.laddr.port == server.port for each in connections)


def test_aborted_streams_and_long_polls_leave_nothing_behind(start_server):
    server = start_server("--max-streams", "60")
    with Api(server.url) as api:
        match = api.player().create()["id"]
        before = sockets_of(server)
        # Three times the limit in all, so a place that was not given back would show.
        for reset in (False, True, False):
            paths = [f"/v1/matches/{match}/stream", f"/v1/matches/{match}?after=1&wait=60"] * 30
            clients = [unread_request(server, path) for path in paths]
            eventually(lambda: gauge(api, "tapete_open_streams") == 30)
            eventually(lambda: gauge(api, "tapete_held_requests") == 30)
            for client in clients:
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", reset, 0))
                client.close()
            eventually(lambda: gauge(api, "tapete_open_streams") == 0)
            eventually(lambda: gauge(api, "tapete_held_requests") == 0)

        eventually(lambda: sockets_of(server) == before)
    assert '"level":"error"' not in server.log


def test_a_client_that_stops_reading_is_dropped_and_resumes_with_nothing_lost(start_server):
    server = start_server("--slow-reader-seconds", "1")
    with Api(server.url) as api:
        ana = api.player()
        match = ana.create()["id"]
        with unread_request(server, f"/v1/matches/{match}/stream"):
            eventually(lambda: gauge(api, "tapete_open_streams") == 1)

            def dropped_after_more_entries():
                version = ana.command(match, "add_bot")["version"]
                ana.command(match, {"type": "remove_seat", "seat": 1}, expected_version=version)
                return gauge(api, "tapete_open_streams") == 0

            eventually(dropped_after_more_entries, seconds=60)
        ana.command(match, "leave")

        with api.stream(match, last_event_id=1) as stream:
            assert [update["entry"] for update in stream] == api.log(match, after=1)


@pytest.mark.parametrize("workers", ["1", "2"])
def test_sigterm_ends_open_streams_and_finishes_the_command_in_flight(
    database_url, start_server, workers
):
    server = start_server("--workers", workers)
    with Api(server.url) as api, ThreadPoolExecutor(2) as pool, ExitStack() as opened:
        players = api.players(2)
        match = api.started(*players)["id"]
        player, move = next_move(match, players)
        streams = [opened.enter_context(api.stream(match, after=3)) for _ in range(20)]
        polled = pool.submit(api.view, match, after=3, wait=60)
        eventually(lambda: gauge(api, "tapete_held_requests") == 1)

        with head_locked(database_url, match):
            sent = pool.submit(player.command, match, move)
            wait_for_a_blocked_append(database_url)
            server.process.terminate()

            assert all("retry" in list(stream.messages)[-1] for stream in streams)
            assert polled.result()["version"] == 3

        assert sent.result()["version"] == 4
        assert server.process.wait(5) == 0


def test_sigterm_ends_a_node_whose_database_hangs(own_postgres, start_server):
    server = start_server(database_url=own_postgres.url)
    with Api(server.url) as api, ThreadPoolExecutor(1) as pool:
        players = api.players(2)
        match = api.started(*players)["id"]
        with head_locked(own_postgres.url, match):
            sent = pool.submit(players[0].send, match, "resign")
            wait_for_a_blocked_append(own_postgres.url)
            own_postgres.freeze()
            try:
                with wire(api) as connection:
                    connection.sendall(f"GET /v1/matches/{match}/stream HTTP/1.1\r\n\r\n".encode())
                    api.get("/healthz")  # By its answer, the stream's request has been read.
                    assert server.stop(seconds=5) == 0
                    stream = answer_on(connection)
            finally:
                own_postgres.thaw()

        assert problem(sent.result()) == (503, "unavailable")
        assert (stream.status_code, stream.text[:6]) == (200, "retry:")
