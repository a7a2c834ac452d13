"""What one address's connections may take: places, and bytes in either direction."""

import resource
import socket
import threading
from contextlib import ExitStack

from app.server import connections, http_protocol
from tests.api.helpers import answer_on, send_bytes, wire
from tests.support.api import Api, ok, problem
from tests.support.tools import eventually

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"


def test_pipelined_requests_are_all_answered_and_few_are_parsed_ahead(start_node, monkeypatch):
    queued, protocol = [], http_protocol.HttpProtocol
    complete = protocol.on_message_complete

    def noted(self):
        queued.append(len(self.pipeline))
        complete(self)

    monkeypatch.setattr(protocol, "on_message_complete", noted)
    last = HEALTH.replace(b"\r\n\r\n", b"\r\nConnection: close\r\n\r\n")
    with wire(start_node()) as connection, connection.makefile("rb") as answers:
        threading.Thread(target=connection.sendall, args=(HEALTH * 1999 + last,)).start()
        assert answers.read().count(b"HTTP/1.1 200 OK") == 2000
    assert max(queued) < 100


def test_past_its_share_an_address_loses_its_idlest_connection_not_its_newest(start_node):
    node = start_node(rate_limits=True, streams_per_address=3)
    ana = node.player()
    with ana.stream(match := ana.create()["id"]) as stream, ExitStack() as opened:
        next(stream)
        idle = [opened.enter_context(wire(node)) for _ in range(10)]

        assert problem(refused := answer_on(idle[0])) == (429, "rate_limited")
        assert refused.headers["retry-after"] == "1"
        assert send_bytes(node, HEALTH).status_code == 200
        assert ana.command(match, "add_bot") == next(stream)


def test_a_trusted_proxy_has_no_share_to_keep_to(start_node):
    node = start_node(rate_limits=True, streams_per_address=1, trusted_proxies=("127.0.0.0/8",))
    with ExitStack() as opened:
        for connection in [opened.enter_context(wire(node)) for _ in range(5)]:
            connection.sendall(HEALTH)
            assert answer_on(connection).status_code == 200


def test_with_few_descriptors_a_node_warns_and_keeps_some_for_the_database(start_server):
    server = start_server(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (200, 200)))
    with Api(server.url) as api, ExitStack() as opened:
        idle = [opened.enter_context(wire(api)) for _ in range(300)]
        assert problem(answer_on(idle[0])) == (503, "unavailable")
        assert api.started(*api.players(2))["status"] == "playing"
    assert '"few_descriptors"' in server.log


def test_bodies_that_are_held_back_are_refused_once_they_take_too_much(start_node, monkeypatch):
    monkeypatch.setattr(connections, "MOST_BYTES", 150_000)
    node = start_node()
    head = b"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: 200000\r\n\r\n"
    with wire(node) as larger, wire(node) as smaller:
        larger.sendall(head + b" " * 120_000)
        smaller.sendall(head + b" " * 40_000)
        assert problem(answer_on(larger)) == (503, "unavailable")
        # Its bytes count until the node has seen it go.
        smaller.shutdown(socket.SHUT_WR)
        while smaller.recv(4096):
            pass
    for _ in range(3):
        ok(node.request("POST", "/v1/players", content=b'{"name": "Ana"}'.ljust(140_000)), 201)


def test_clients_that_do_not_read_are_dropped_once_they_take_too_much(start_node, monkeypatch):
    monkeypatch.setattr(connections, "MOST_BYTES", 50_000)
    dropped, drop = [], http_protocol.HttpProtocol.drop
    monkeypatch.setattr(
        http_protocol.HttpProtocol, "drop", lambda *given: dropped.append(drop(*given))
    )
    node = start_node()
    with wire(node) as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.sendall(b"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n" * 20)
        eventually(lambda: dropped)
    assert node.player().create()["status"] == "lobby"


def test_a_request_with_a_host_of_headers_is_refused(api):
    answer = send_bytes(api, HEALTH[:-2] + b"a:b\r\n" * 2000)
    assert problem(answer) == (400, "invalid_request")
