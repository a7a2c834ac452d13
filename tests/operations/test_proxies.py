"""Tapete behind the shipped nginx and Caddy files, and an nginx that knows nothing of streams."""

import re
import socket
import subprocess
from contextlib import contextmanager
from functools import partial

import pytest

from tests.admin.keys import operator_of
from tests.api.helpers import NO_MATCH, send_bytes
from tests.api.routes import ALL, filled
from tests.support.api import Api, ok, problem
from tests.support.server import environment
from tests.support.tools import ROOT, eventually, free_port, require

DEFAULT = """
events {}
http {
    access_log off;
    server {
        listen 8080;
        location / { proxy_pass http://node1:8000; }
    }
}
"""
NGINX = (ROOT / "deploy/nginx.conf").read_text()
CADDYFILE = (ROOT / "deploy/Caddyfile").read_text()
STREAMS = [operation.path for operation in ALL if operation.name.startswith("stream_")]
METRICS = [
    *("/metrics", "/metrics/", "/metrics//", "//metrics", "/metrics?a=b", "/metrics#a"),
    *("/%6detrics", "/%2fmetrics", "/metrics%2f", "/metrics%20", "/%20/metrics", "/METRICS"),
    *("/./metrics", "/v1/../metrics", "/metrics/.", "/metrics/../stream", "/metrics.html"),
]


def substituted(text, changes):
    for old, new in changes.items():
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


@contextmanager
def running(command, port, directory, **variables):
    """A client for the proxy, which writes all that it logs to `directory/log`."""

    def is_listening():
        assert process.poll() is None, (directory / "log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with (
        (directory / "log").open("a") as log,
        subprocess.Popen(command, stdout=log, stderr=log, env=environment(**variables)) as process,
    ):
        try:
            eventually(is_listening)
            # Shorter than a heartbeat, so nothing but the update itself can flush a buffer.
            with Api(f"http://127.0.0.1:{port}", timeout=8) as api:
                yield api
        finally:
            process.terminate()


def nginx(directory, *nodes, configuration=NGINX):
    port = free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    spools = " ".join(f"{kind}_temp_path {directory}/{kind};" for kind in kinds)
    changes = {"\nhttp {": f"\nhttp {{ {spools}", "listen 8080": f"listen 127.0.0.1:{port}"}
    configuration = substituted(configuration, changes)
    for name, node in (("node1", nodes[0]), ("node2", nodes[-1])):
        configuration = configuration.replace(f"{name}:8000", f"127.0.0.1:{node}")
    (directory / "nginx.conf").write_text(configuration)
    directory.chmod(0o755)
    command = [require("nginx"), "-e", "stderr", "-c", directory / "nginx.conf"]
    return running([*command, "-g", f"daemon off; pid {directory}/pid;"], port, directory)


def caddy(directory, node, option=""):
    port = free_port()
    changes = {
        "127.0.0.1:8000": f"127.0.0.1:{node}",
        "\tlog {": f"\tadmin off\n\tauto_https off\n\t{option}\n\tlog {{",
        "cards.example.com {": f"http://:{port} {{\n\tbind 127.0.0.1",
        "lb_try_duration 30s": "lb_try_duration 1ms",
    }
    (directory / "Caddyfile").write_text(substituted(CADDYFILE, changes))
    command = [require("caddy"), "run", "--config", directory / "Caddyfile"]
    return running(command, port, directory, XDG_CONFIG_HOME=directory, XDG_DATA_HOME=directory)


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
@pytest.mark.parametrize("proxy", [nginx, partial(caddy, option="debug")], ids=["nginx", "caddy"])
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
    assert len(re.findall(r'" 503 |"status":502', log)) == len(paths)
    secrets = (code, code.lower(), ticket, ana.token)
    assert [each for each in secrets if re.search(rf"\b{each}\b", log)] == []
