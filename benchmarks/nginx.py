"""The shipped nginx, in front of nodes on the loopback."""

import re
import shutil
import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmarks.processes import HERE, BenchmarkError, running

SHIPPED = (HERE.parent / "deploy/nginx.conf").read_text()
_SPOOLS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
_SERVERS = re.compile(r"(?: +server node\d:8000( .*)?;\n)+")


def arguments(directory: Path, port: int, nodes: Sequence[int], text: str = SHIPPED) -> list[str]:
    """Writes the configuration with our ports and paths, and gives nginx's arguments for it."""
    spools = " ".join(f"{kind}_temp_path {directory}/{kind};" for kind in _SPOOLS)
    text = text.replace("\nhttp {", f"\nhttp {{ {spools}")
    text = text.replace("listen 8080", f"listen 127.0.0.1:{port}")
    text = _SERVERS.sub(
        lambda found: "".join(f"server 127.0.0.1:{node}{found[1] or ''};\n" for node in nodes), text
    )
    (directory / "nginx.conf").write_text(text)
    directory.chmod(0o755)
    lifetime = f"daemon off; pid {directory}/pid;"
    return ["-e", "stderr", "-c", f"{directory}/nginx.conf", "-g", lifetime]


@contextmanager
def nginx_before(nodes: Sequence[int], directory: Path) -> Iterator[int]:
    """Gives its port."""
    if not (program := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        raise BenchmarkError("This scenario needs nginx.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    to_a_file = SHIPPED.replace("/dev/stdout", f"{directory}/access.log")
    command = [program, *arguments(directory, port, nodes, to_a_file)]
    with running("nginx", command, directory / "nginx.log") as nginx:
        for _ in range(100):
            if (directory / "pid").exists():
                yield port
                return
            time.sleep(0.05)
        raise nginx.failure("did not start")
