"""A follower of the feed and a webhook's receiver, which must each get every item, in order."""

import threading
from contextlib import contextmanager, suppress
from itertools import cycle, groupby, zip_longest

import httpx

from tests.admin.keys import operator_of
from tests.feed.helpers import FEED, WEBHOOKS, Receiver, items
from tests.support.api import Api, ok
from tests.support.database import sql
from tests.support.tools import eventually

ENDED = "SELECT match_id::text FROM match_summaries WHERE status IN ('finished', 'abandoned')"


class Followers:
    def __init__(self, urls, operator, receiver):
        self._urls, self._operator, self._receiver = urls, operator, receiver
        self.stopping = threading.Event()
        self.followed = []

    def follow(self):
        """Asks each node in turn for what comes after the last item that any has given."""
        after = 0
        with httpx.Client(headers=self._operator.headers, timeout=15, trust_env=False) as http:
            for url in cycle(self._urls):
                if self.stopping.wait(0.1):
                    return
                with suppress(httpx.TransportError):
                    answer = http.get(url + FEED, params={"after": after, "wait": 1})
                    if answer.status_code != 503:
                        self.followed += ok(answer)["items"]
                        after = answer.json()["next"]

    def broken_promises(self, database_url):
        """For when every match has been played to its end."""
        expected = {
            (type_, match)
            for (match,) in sql(database_url, ENDED)
            for type_ in ("match_started", "match_ended")
        }
        with suppress(AssertionError):
            eventually(lambda: len(items(self._operator)) >= len(expected))
        feed = _facts(items(self._operator))
        with suppress(AssertionError):
            eventually(lambda: min(len(self.followed), len(self._pushed())) >= len(feed), 60)
        happened = [(type_, match) for _, type_, match in feed if type_ != "turn_waiting"]
        return {
            "missing from the feed": expected - set(happened),
            "twice in the feed": happened[len(set(happened)) :],
            "followed wrongly": _differences(_facts(self.followed), feed),
            "pushed wrongly": _differences(self._pushed(), feed),
        }

    def _pushed(self):
        """A delivery may be repeated at once, but none may be missing or out of order."""
        deliveries = _facts(each.item for each in list(self._receiver.deliveries))
        return [fact for fact, _ in groupby(deliveries)]


@contextmanager
def following(urls, database_url):
    with Api(urls[0]) as api, Receiver() as receiver:
        operator = operator_of(api, database_url)
        ok(operator.post(WEBHOOKS, {"url": receiver.url, "after": 0}), 201)
        followers = Followers(urls, operator, receiver)
        thread = threading.Thread(target=followers.follow, daemon=True)
        thread.start()
        try:
            yield followers
        finally:
            followers.stopping.set()
            thread.join(20)


def _facts(found):
    return [(each["position"], each["type"], each["match_id"]) for each in found]


def _differences(got, feed):
    return [pair for pair in zip_longest(got, feed) if pair[0] != pair[1]]
