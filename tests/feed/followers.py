"""Readers of the operator's feed that outlast any fault, and the check of what they were told.

with followers([node.url for node in nodes], database_url) as following:
    ...  # Play until every match is over, and break things meanwhile.
    assert not any(following.broken_promises().values())
"""

import threading
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle, groupby

import httpx

from tests.admin.keys import operator_of
from tests.feed.helpers import FEED, WEBHOOKS, Receiver, following
from tests.support.api import Api, Caller, ok
from tests.support.database import sql
from tests.support.tools import eventually

IN_THE_LOG = ["match_started", "match_ended"]
LOGGED = "SELECT match_id::text, version, type FROM match_events WHERE type = ANY($1)"


class Followers:
    """One polls, one holds a stream and one has a webhook. The first two go from node to node."""

    def __init__(self, operators, database_url, receiver):
        self.stopping = threading.Event()
        self._operators, self._database_url, self._receiver = operators, database_url, receiver
        self._polled, self._streamed = [], []
        ok(operators[0].post(WEBHOOKS, {"url": receiver.url, "after": 0}), 201)
        for read, told in ((self._poll, self._polled), (self._stream, self._streamed)):
            threading.Thread(target=self._keep_reading, args=(read, told), daemon=True).start()

    def reach_the_end(self):
        """Gives the items of each, once all have the feed's last."""
        state = (
            "SELECT (SELECT count(*) FROM outbox), (SELECT coalesce(max(position), 0) FROM feed)"
        )

        def told_all():
            [(waiting, last)], told = sql(self._database_url, state), self._told()
            return not waiting and all(_cursor(each) >= last for each in told.values()) and told

        return eventually(told_all, 60)

    def broken_promises(self):
        told = self.reach_the_end()
        logged = Counter(map(tuple, sql(self._database_url, LOGGED, IN_THE_LOG)))
        orders = {
            name: [(each["position"], *_fact(each)) for each in items]
            for name, items in told.items()
        }
        counted = {
            name: Counter(_fact(each) for each in items if each["type"] in IN_THE_LOG)
            for name, items in told.items()
        }
        return {
            "items missed": {(name, *each) for name in told for each in logged - counted[name]},
            "items doubled or made up": {
                (name, *each) for name in told for each in counted[name] - logged
            },
            "followers out of order": {
                name
                for name, order in orders.items()
                if order != sorted(order) or order != orders["poll"]
            },
        }

    def _told(self):
        # A delivery may be repeated, but only straight away and under the same id.
        repeats = groupby([*self._receiver.deliveries], lambda each: each.headers["webhook-id"])
        pushed = [next(same) for _, same in repeats]
        return {
            "poll": [*self._polled],
            "stream": [*self._streamed],
            "webhook": [each.item for each in pushed],
        }

    def _keep_reading(self, read, told):
        for operator in cycle(self._operators):
            # A closed client raises RuntimeError, and only does so once the run is over.
            with suppress(httpx.HTTPError, RuntimeError):
                read(operator, told)
            if self.stopping.wait(0.05):
                return

    def _poll(self, operator, told):
        answer = operator.get(FEED, after=_cursor(told), wait=1).raise_for_status()
        told += answer.json()["items"]

    def _stream(self, operator, told):
        with following(operator, f"{FEED}/stream", str(_cursor(told))) as stream:
            for item in stream:
                told.append(item)


@contextmanager
def followers(node_urls, database_url):
    with ExitStack() as stack:
        apis = [stack.enter_context(Api(url)) for url in node_urls]
        key = operator_of(apis[0], database_url).token
        operators = [Caller(api.http, key) for api in apis]
        started = Followers(operators, database_url, stack.enter_context(Receiver()))
        stack.callback(started.stopping.set)
        yield started


def _cursor(items):
    return items[-1]["position"] if items else 0


def _fact(item):
    return item["match_id"], item["version"], item["type"]
