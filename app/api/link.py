"""What a waiting request knows of its connection."""

from collections.abc import Callable


class Link:
    """`closing` is set when the client goes away or the node starts to stop.

    ASGI would report the first only to a second task for each stream, and the second not at all.
    `push` adds to a response that has begun, with no task. It is `None` while the client lags.
    """

    __slots__ = ("closing", "push", "wake")

    def __init__(self) -> None:
        self.closing = False
        self.push: Callable[[bytes], None] | None = None
        self.wake: Callable[[], None] | None = None

    def close(self) -> None:
        self.closing = True
        if self.wake:
            self.wake()
