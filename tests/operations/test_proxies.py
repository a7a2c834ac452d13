"""Tapete behind the shipped nginx and Caddy files, and an nginx that knows nothing of streams."""

import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial

import httpx
import pytest

from benchmarks.nginx import SHIPPED
from tests.admin.keys import operator_of
from tests.api.helpers import NO_MATCH, metric, send_bytes
from tests.api.routes import ALL, filled
from tests.faults.helpers import events, home_behind
from tests.faults.relay import relay_to
from tests.support.api import Api, ok, problem
from tests.support.listening import listening
from tests.support.proxies import caddy, nginx
from tests.support.tools import eventually

DEFAULT = """
events {}
http {
    access_log off;
    upstream tapete {
        server node1:8000;
    }
    server {
        listen 8080;
        location / { proxy_pass http://tapete; }
    }
}
"""
BOTH = ["nginx", "caddy"]
STREAMS = [operation.path for operation in ALL if operation.name.startswith("stream_")]
METRICS = [
    *("/metrics", "/metrics/", "/metrics//", "//metrics", "/metrics?a=b", "/metrics#a"),
    *("/%6detrics", "/%2fmetrics", "/metrics%2f", "/metrics%20", "/%20/metrics", "/METRICS"),
    *("/./metrics", "/v1/../metrics", "/metrics/.", "/metrics/../stream", "/metrics.html"),
]


@pytest.fixture(params=[nginx, caddy])
def proxy(request):
    return request.param


@pytest.fixture
def dead_node():
    """A port that refuses connections, and that nothing else can take meanwhile."""
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield unheard.getsockname()[1]


def test_an_update_passes_a_default_nginx_at_once(server, scratch):
    with nginx(scratch, server.port, configuration=DEFAULT) as api:
        ana, beto = api.players(2)
        match = api.lobby(ana, beto)["id"]
        with ana.stream(match) as stream:
            assert next(stream)["view"]["status"] == "lobby"

            started = ana.start(match)

            assert next(stream) == started


def test_our_nginx_serves_through_two_nodes_then_one_then_none(start_server, scratch):
    nodes = [start_server("--trusted-proxies", "127.0.0.1") for _ in range(2)]
    with nginx(scratch, *(node.port for node in nodes)) as api:
        ana, beto = api.players(2)
        first = api.started(ana, beto)
        match = first["id"]
        ticket = ana.ticket(match)
        with api.stream(match, ticket=ticket) as stream:
            assert next(stream)["view"] == first
            for step in range(1, 5):
                api.play(match, [ana, beto], moves=1)
                assert next(stream)["version"] == first["version"] + step
        assert problem(api.get("/metrics")) == (404, "not_found")
        assert problem(api.post("/v1/players", {"name": "x" * 300_000})) == (413, "too_large")

        for _ in range(30):
            api.get("/healthz")

        nodes[0].kill()
        assert api.play(match, [ana, beto])["status"] == "finished"

        nodes[1].kill()
        refused = api.get(f"/v1/matches/{match}")
        assert problem(refused) == (503, "unavailable") and refused.headers["retry-after"]
        with api.stream(match, ticket=ticket) as stream:
            assert stream.response.status_code == 200
            assert stream.response.headers["content-type"] == "text/event-stream"
            assert list(stream.messages) == [{"retry": "2000"}]

    log = (scratch / "log").read_text()
    assert set(re.findall(r':(\d+)" "200"', log)) == {str(node.port) for node in nodes}
    assert f"{match}/stream" in log
    assert ticket not in log and ana.token not in log


patiently = pytest.mark.parametrize("proxy", [nginx, partial(caddy, patience="30s")], ids=BOTH)


def match_at_the_first(nodes, api, players):
    while True:
        match = api.started(*players)["id"]
        if home_behind(api, nodes, match) is nodes[0]:
            return match


@patiently
def test_a_home_that_has_lost_the_database_is_passed_over(
    proxy, start_server, database_url, scratch
):
    with ExitStack() as cable:
        nodes = [start_server(database_url=cable.enter_context(relay_to(database_url)).url)]
        nodes.append(start_server())
        with proxy(scratch, *(node.port for node in nodes)) as api:
            players = api.players(2)
            match = match_at_the_first(nodes, api, players)
            cable.close()
            eventually(lambda: events(nodes[0], "database_lost"))

            def streamed():
                with api.stream(match) as stream:
                    return next(stream, None)

            version = eventually(streamed)["version"]
            answer = eventually(lambda: (it := players[0].send(match, "resign")).is_success and it)

            assert answer.json()["version"] == version + 1


@patiently
def test_so_is_one_that_hangs(proxy, start_server, scratch):
    nodes = [start_server() for _ in range(2)]
    with proxy(scratch, *(node.port for node in nodes)) as api:
        players = api.players(2)
        match = match_at_the_first(nodes, api, players)

        def resigned():
            with suppress(httpx.TimeoutException):
                return players[0].send(match, "resign", key="once").is_success

        nodes[0].process.send_signal(signal.SIGSTOP)
        try:
            eventually(resigned, 40)
        finally:
            nodes[0].process.send_signal(signal.SIGCONT)


# It remembers a failure for longer, so that a node which is slow to start does not hide the fault.
unforgiving = partial(nginx, configuration=SHIPPED.replace("fail_timeout=3s", "fail_timeout=90s"))


def test_nginx_refuses_no_move_while_nodes_restart_one_by_one(start_server, scratch):
    nodes = [start_server() for _ in range(2)]
    with unforgiving(scratch, *(node.port for node in nodes)) as api:
        players = api.players(2)
        match = match_at_the_first(nodes, api, players)
        version = api.view(match)["version"]

        for node in nodes * 2:
            node.stop()
            assert api.play(match, players, moves=1)["version"] == (version := version + 1)
            node.start()


def test_caddy_holds_a_post_until_its_node_is_back(start_server, scratch):
    node = start_server()
    node.stop()
    with caddy(scratch, node.port, patience="30s") as api, ThreadPoolExecutor(1) as pool:
        eventually(lambda: "health_checker" in (scratch / "log").read_text())
        api.http.timeout = 30
        registering = pool.submit(api.player, "Ana")

        node.start()

        assert registering.result().name == "Ana"


@pytest.mark.parametrize("proxy", [unforgiving, partial(caddy, patience="30s")], ids=BOTH)
def test_what_a_node_may_have_acted_on_is_not_sent_again(proxy, dead_node, scratch):
    heard = []

    async def die_on_a_post(reader, writer):
        if (await reader.readuntil(b"\r\n\r\n")).startswith(b"POST"):
            heard.append(True)
        else:
            writer.write(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n")
        writer.close()

    with listening(die_on_a_post) as node, proxy(scratch, node, dead_node) as api:
        for sent in range(1, 5):
            assert problem(api.post("/v1/players/me/token")) == (503, "unavailable")
            assert len(heard) == sent


@patiently
def test_a_match_stays_with_one_node_until_that_dies(proxy, start_server, scratch):
    nodes = [start_server("--trusted-proxies", "127.0.0.1") for _ in range(2)]

    def counted(name, **labels):
        with Api(nodes[0].url) as first, Api(nodes[1].url) as second:
            return [metric(each, name, **labels) for each in (first, second)]

    with proxy(scratch, *(node.port for node in nodes)) as api:
        players, homes = api.players(2), {}
        while len(homes) < 2:
            match = api.started(*players)["id"]
            eventually(lambda: counted("tapete_open_streams") == [0, 0])
            before = counted("tapete_moves_total", served="home")
            with api.stream(match) as one, players[0].stream(match) as two:
                next(one), next(two)
                api.play(match, players, moves=4)
                home = counted("tapete_open_streams").index(2)
            assert counted("tapete_moves_total", served="home")[home] == before[home] + 4
            homes[home] = match
        assert counted("tapete_moves_total", served="away") == [0, 0]

        nodes[0].kill()
        with api.stream(homes[0]) as stream:
            version = next(stream)["version"]
            api.play(homes[0], players, moves=1)
            assert next(stream)["version"] == version + 1


def test_every_stream_passes_at_once(proxy, server, scratch):
    with proxy(scratch, server.port) as api:
        ana, beto = api.players(2)
        lobby = api.lobby(ana, beto, public=True)
        ana.start(lobby["id"])
        for path in STREAMS:
            asked = {"headers": ana.headers, "params": {"after": 0}}
            with api.http.stream("GET", filled(path, lobby), **asked) as answer:
                assert any(line.startswith("data: ") for line in answer.iter_lines()), path


def test_no_spelling_gives_the_metrics_even_to_the_operator(proxy, server, scratch):
    with proxy(scratch, server.port) as api:
        key = operator_of(api, server.database_url).token
        for path in METRICS:
            request = f"GET {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {key}\r\n\r\n"
            assert problem(send_bytes(api, request.encode())) == (404, "not_found"), path


def test_with_no_node_every_stream_is_told_to_retry_and_the_rest_get_503(proxy, dead_node, scratch):
    page = {"Origin": "https://example.com"}
    asking = page | {"Access-Control-Request-Method": "GET"}
    assert len(STREAMS) >= 3
    with proxy(scratch, dead_node) as api:
        for path in [*STREAMS, "/v1/feed/stream/", "/v2/later/stream"]:
            path = filled(path, {"id": NO_MATCH, "code": "", "game": ""})
            answer = api.get(path, page, ticket="tk_a")
            assert (answer.status_code, answer.text) == (200, "retry: 2000\n\n"), path
            assert answer.headers["content-type"] == "text/event-stream"
            assert answer.headers["cache-control"] == "no-store"
            assert answer.headers["access-control-allow-origin"] == "*"
            preflight = api.request("OPTIONS", path, asking)
            assert preflight.status_code == 200
            assert "Last-Event-ID" in preflight.headers["access-control-allow-headers"]

        for answer in (api.get("/v1/feed"), api.get("/index.html"), api.post("/v1/players", {})):
            assert problem(answer) == (503, "unavailable")
            assert answer.headers["retry-after"] == "2"
            assert answer.headers["access-control-allow-origin"] == "*"
            assert answer.headers["access-control-expose-headers"] == "Retry-After"


# Caddy logs an error that its file has answered only when it is asked to tell all.
@pytest.mark.parametrize("proxy", [nginx, partial(caddy, option="debug")], ids=BOTH)
def test_the_log_holds_no_code_ticket_or_token(proxy, server, dead_node, scratch, ana):
    lobby = ana.create()
    code, ticket = lobby["code"], ok(ana.post("/v1/players/me/tickets"), 201)["ticket"]
    paths = [f"/v1/rooms/{code}", f"/v1//rooms/{code.lower()}/join", f"/v1/%72ooms/{code}/"]
    paths += [f"/v1/feed?ticket={ticket}", f"/v1/players/me/stream%3Fticket={ticket}"]
    headers = {"Referer": f"https://example.com/?room={code}", "X-Token": ana.token}

    for node in (server.port, dead_node):
        with proxy(scratch, node) as api:
            for path in paths:
                ana.via(api).get(path, headers)

    log = (scratch / "log").read_text()
    assert len(re.findall(r'" 503 |"status":50[23]', log)) == len(paths)
    secrets = (code, code.lower(), ticket, ana.token)
    assert [each for each in secrets if re.search(rf"\b{each}\b", log)] == []
