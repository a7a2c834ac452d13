"""Tapete behind nginx: with our configuration, and with one that knows nothing of streams."""

import re
import socket
import subprocess
from contextlib import contextmanager

from tests.support.api import Api, problem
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
OURS = (ROOT / "deploy/nginx.conf").read_text()


@contextmanager
def nginx(configuration, directory, *nodes):
    """Runs it on the loopback, writing all that it logs to `directory/log`."""
    port = free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    spools = " ".join(f"{kind}_temp_path {directory}/{kind};" for kind in kinds)
    configuration = configuration.replace("\nhttp {", f"\nhttp {{ {spools}")
    configuration = configuration.replace("listen 8080", f"listen 127.0.0.1:{port}")
    for number, node in enumerate(nodes, 1):
        configuration = configuration.replace(f"node{number}:8000", f"127.0.0.1:{node.port}")
    (directory / "nginx.conf").write_text(configuration)
    directory.chmod(0o755)
    command = [require("nginx"), "-e", "stderr", "-c", directory / "nginx.conf"]
    command += ["-g", f"daemon off; pid {directory}/pid;"]

    def is_listening():
        assert process.poll() is None, (directory / "log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with (
        (directory / "log").open("a") as log,
        subprocess.Popen(command, stdout=log, stderr=log) as process,
    ):
        try:
            eventually(is_listening)
            # Shorter than a heartbeat, so nothing but the update itself can flush a buffer.
            with Api(f"http://127.0.0.1:{port}", timeout=8) as api:
                yield api
        finally:
            process.terminate()


def test_an_update_passes_a_default_nginx_at_once(server, scratch):
    with nginx(DEFAULT, scratch, server) as api:
        ana, beto = api.players(2)
        match = api.lobby(ana, beto)["id"]
        with ana.stream(match) as stream:
            assert next(stream)["view"]["status"] == "lobby"

            started = ana.start(match)

            assert next(stream) == started


def test_our_configuration_serves_through_two_nodes_then_one_then_none(start_server, scratch):
    nodes = [start_server("--trusted-proxies", "127.0.0.1") for _ in range(2)]
    with nginx(OURS, scratch, *nodes) as api:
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
