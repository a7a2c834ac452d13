"""A server that gives another's answers, as a test chooses to spoil them."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

import httpx


class Answer(NamedTuple):
    status: int
    headers: dict
    # Bytes, or any number of them.
    body: Any


@contextmanager
def relay_to(url, spoil):
    """Gives its address. `spoil(path, answer)` gives another answer, or `None` for the same."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            got = upstream.get(self.path)
            honest = Answer(
                got.status_code, {"Content-Type": got.headers["Content-Type"]}, got.content
            )
            status, headers, body = spoil(self.path, honest) or honest
            with suppress(ConnectionError):
                self.send_response(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()
                for part in [body] if isinstance(body, bytes) else body:
                    self.wfile.write(part)

        def log_message(self, *_):
            pass

    with (
        httpx.Client(base_url=url, trust_env=False, verify=False) as upstream,
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server,
    ):
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
