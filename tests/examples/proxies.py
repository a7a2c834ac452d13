"""What may stand between a client and its server, on a bad day."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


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
def losing_answers(api):
    """Passes every request on, but hangs up on every other POST once the server has answered."""
    lost = []

    class Handler(_Quiet):
        def do_GET(self):
            """Passed on as it comes, since it may be a stream."""
            with api.http.stream("GET", self.path, headers=dict(self.headers)) as answer:
                self.send_response(answer.status_code)
                self.end_headers()
                with suppress(OSError, httpx.HTTPError):
                    for chunk in answer.iter_bytes():
                        self.wfile.write(chunk)

        def do_POST(self):
            answer = self._forward()
            self.server.loses = not getattr(self.server, "loses", False)
            if self.server.loses:
                lost.append(answer)
            else:
                self._reply(answer)

        def _forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            return api.request(self.command, self.path, dict(self.headers), content=body)

        def _reply(self, answer):
            self.send_response(answer.status_code)
            self.end_headers()
            self.wfile.write(answer.content)

    with _serving(Handler) as url:
        yield url, lost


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
