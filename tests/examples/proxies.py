"""What may stand between a client and its server, on a bad day."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Quiet(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def _serving(handler, port=0):
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def bad_gateway(port):
    """Answers 502, as a proxy does whose server is away. Gives the paths that it was asked for."""
    asked = []

    class Handler(_Quiet):
        def do_GET(self):
            self.send_error(502)
            asked.append(self.path)

    with _serving(Handler, port):
        yield asked
