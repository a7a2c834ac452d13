"""The shipped nginx and Caddy files, in front of nodes on the loopback."""

import socket
import subprocess
from contextlib import contextmanager

from benchmarks.nginx import SHIPPED, arguments
from tests.support.api import Api
from tests.support.tools import ROOT, environment, eventually, free_port, require

CADDYFILE = (ROOT / "deploy/Caddyfile").read_text()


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


def nginx(directory, *nodes, configuration=SHIPPED):
    port = free_port()
    command = [require("nginx"), *arguments(directory, port, nodes, configuration)]
    return running(command, port, directory)


def caddy(directory, *nodes, option="", patience="1ms"):
    port = free_port()
    changes = {
        "127.0.0.1:8000": " ".join(f"127.0.0.1:{node}" for node in nodes),
        "\tlog {": f"\tadmin off\n\tauto_https off\n\t{option}\n\tlog {{",
        "cards.example.com {": f"http://:{port} {{\n\tbind 127.0.0.1",
        "lb_try_duration 30s": f"lb_try_duration {patience}",
    }
    (directory / "Caddyfile").write_text(substituted(CADDYFILE, changes))
    command = [require("caddy"), "run", "--config", directory / "Caddyfile"]
    return running(command, port, directory, XDG_CONFIG_HOME=directory, XDG_DATA_HOME=directory)
