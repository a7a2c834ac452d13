"""What a waiting request knows of its client."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from litestar.types import Receive


class ClientConnection:
    """`tapete serve` puts one in each request's state. Under another ASGI server, use `listen`.

    Plain ASGI costs each stream a second task, and never says that the node is stopping.
    """

    __slots__ = ("_told", "closing", "push", "wake")

    def __init__(self, *, told: bool = False) -> None:
        # Whether the server calls `close` by itself.
        self._told = told
        # Set when the client goes away, or the node starts to stop.
        self.closing = False
        self.wake: Callable[[], None] | None = None
        # Adds to a response that has begun, with no task. It is `None` while the client lags.
        self.push: Callable[[bytes], None] | None = None

    def close(self) -> None:
        self.closing = True
        if self.wake:
            self.wake()

    @contextmanager
    def listening(self, receive: Receive) -> Iterator[None]:
        """Meanwhile `closing` is kept true, whichever server this is."""
        listener = self.listen(receive)
        try:
            yield
        finally:
            if listener:
                listener.cancel()

    def listen(self, receive: Receive) -> asyncio.Task[None] | None:
        async def until_disconnected() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            self.close()

        return None if self._told else asyncio.create_task(until_disconnected())
