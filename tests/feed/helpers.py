import asyncio
import json
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import asyncpg
from httpx_sse import connect_sse

from tests.support.api import ok
from tests.support.tools import eventually

FEED, MY_STREAM, WEBHOOKS = "/v1/feed", "/v1/players/me/stream", "/v1/admin/webhooks"


def items(caller, after=0, **query):
    """Every item after a position, however many pages that takes."""
    page = ok(caller.get(FEED, after=after, **query))
    return page["items"] and page["items"] + items(caller, page["next"], **query)


def items_of(caller, match, count, **query):
    """One match's items, once there are so many."""

    def enough():
        found = [each for each in items(caller, **query) if each["match_id"] == match]
        return len(found) >= count and found

    return eventually(enough)


def latest(operator):
    """The feed's last position, once all that has been committed is in it."""
    refusal = operator.get(FEED, after=2**53 - 1).json()["detail"]
    return int(refusal.split()[-1].rstrip("."))


def happenings(found):
    return [(each["type"], each["match_id"]) for each in found]


@contextmanager
def left_open(url, statement):
    """A transaction that has run the statement, and commits on leaving."""
    loop = asyncio.new_event_loop()
    connection = loop.run_until_complete(asyncpg.connect(url, loop=loop))
    loop.run_until_complete(connection.execute(f"BEGIN; {statement}"))
    try:
        yield
        loop.run_until_complete(connection.execute("COMMIT"))
    finally:
        loop.run_until_complete(connection.close())
        loop.close()


class Messages:
    """A stream, as a common library reads it."""

    def __init__(self, source):
        self.response, self.last_id = source.response, None
        self._events = source.iter_sse()

    def __iter__(self):
        return self

    def __next__(self):
        while not (event := self.next_event()).data:
            pass
        return event.json()

    def next_event(self):
        """Even an `id` with no `data`."""
        event = next(self._events)
        self.last_id = event.id
        return event

    def take(self, count):
        return [next(self) for _ in range(count)]

    def until(self, match, version):
        """The views that come before the match has reached a version, and the one that has."""
        views = []
        while not (views and views[-1]["id"] == match and views[-1]["version"] >= version):
            views.append(next(self)["view"])
        return views


@contextmanager
def following(caller, path=MY_STREAM, last_event_id=None, **query):
    headers = caller.headers | ({} if last_event_id is None else {"Last-Event-ID": last_event_id})
    with connect_sse(caller.http, "GET", path, headers=headers, params=query) as source:
        yield Messages(source)


class Delivery(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def item(self):
        return json.loads(self.body)


class Receiver(ThreadingHTTPServer):
    """A webhook's receiver. It answers with each of `answers` in turn, and then with 204.

    An answer is a status, a status with its `Retry-After`, `silence`, or `endless` for a 200 whose
    body never ends.
    """

    def __init__(self, *answers):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.answers, self.deliveries, self.closing = list(answers), [], threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def got(self, count):
        return eventually(lambda: len(self.deliveries) >= count and list(self.deliveries))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, length = self.server, int(self.headers["Content-Length"])
        if len(body := self.rfile.read(length)) < length:
            return  # Its sender was killed.
        server.deliveries.append(Delivery(self.path, dict(self.headers), body))
        answer = server.answers.pop(0) if server.answers else 204
        if answer == "silence":
            server.closing.wait()
            return
        answer, retry_after = answer if isinstance(answer, tuple) else (answer, None)
        with suppress(OSError):
            self.send_response(200 if answer == "endless" else answer)
            if retry_after is not None:
                self.send_header("Retry-After", retry_after)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            while answer == "endless" and not server.closing.is_set():
                self.wfile.write(b"more" * 256)
                time.sleep(0.01)

    def log_message(self, *_):
        pass
