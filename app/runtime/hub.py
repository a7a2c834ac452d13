"""The one way to wake whoever waits for something: subscribe to a topic, and publish to it.

A message only saves time. One from another node can be lost, so a topic that crosses nodes has a
`resync`, which reads the database.
"""

import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from app.runtime.background import Chore, Work
from app.runtime.unavailable import Unavailable

Message = TypeVar("Message")
Plain = TypeVar("Plain", bound=int | str | tuple[int, str])
# Is given the key and the message, at once. It must neither wait nor fail.
Subscriber = Callable[[str, Message], object]
# A topic's name, a key and a message, as they go to other nodes.
Notice = tuple[str, str, int | str | tuple[int, str]]

# Every key of a topic, or every other node.
EVERY = "*"
RESYNC_SECONDS = 2.0
# Streams outlast a quick restart of the database. After this long, they are sent to another node.
_CUT_OFF_SECONDS = 4.0


class Topic(NamedTuple, Generic[Message]):
    name: str


# By a topic's name: this node can no longer tell what happens there.
LOST: Topic[None] = Topic("lost")


class Hub:
    def __init__(self, send: Callable[[Notice, str], None]) -> None:
        self._send = send
        # By a topic's name, and then by key.
        self._subscribers: dict[str, dict[str, set[Subscriber[Any]]]] = defaultdict(dict)

    def subscribe(
        self, topic: Topic[Message], key: str, subscriber: Subscriber[Message]
    ) -> Callable[[], None]:
        """Gives the way to unsubscribe."""
        self._subscribers[topic.name].setdefault(key, set()).add(subscriber)
        return partial(self._unsubscribe, topic.name, key, subscriber)

    def has(self, topic: Topic[Any], key: str) -> bool:
        return key in self._subscribers[topic.name]

    def keys(self, topic: Topic[Any]) -> list[str]:
        return [key for key in self._subscribers[topic.name] if key != EVERY]

    def publish(self, topic: Topic[Message], key: str, message: Message) -> None:
        """To this process."""
        by_key = self._subscribers[topic.name]
        for subscriber in (*by_key.get(EVERY, ()), *by_key.get(key, ())):
            subscriber(key, message)

    def broadcast(self, topic: Topic[Plain], key: str, message: Plain) -> None:
        """To every node. Call it after the commit."""
        self.publish(topic, key, message)
        self.send(topic, key, message)

    def send(self, topic: Topic[Plain], key: str, message: Plain, to: str = EVERY) -> None:
        """To one other node, or to all the others."""
        self._send((topic.name, key, message), to)

    def deliver(self, name: str, key: str, message: object) -> None:
        """Publishes what another node has sent."""
        self.publish(Topic(name), key, message)

    def resync(self, topic: Topic[Any], read: Work) -> Chore:
        """`read` publishes whatever was missed. If it keeps failing, the topic is `LOST`."""
        read_at = time.monotonic()

        async def make_up() -> None:
            nonlocal read_at
            try:
                await read()
            except Unavailable:
                if time.monotonic() >= read_at + _CUT_OFF_SECONDS:
                    self.publish(LOST, topic.name, None)
                raise
            read_at = time.monotonic()

        return Chore(f"resync_{topic.name}", make_up, RESYNC_SECONDS)

    def _unsubscribe(self, name: str, key: str, subscriber: Subscriber[Any]) -> None:
        by_key = self._subscribers[name]
        by_key[key].remove(subscriber)
        if not by_key[key]:
            del by_key[key]
