"""Under `--workers` each match has a home, to which the others hand a connection that asks for it.

The home then has the match's commands and streams together. Any worker still serves any match.
"""

import asyncio
import multiprocessing
import re
import socket
import time
from collections.abc import Callable
from itertools import filterfalse

# Is given a connection, and what has been read from it.
Adopt = Callable[[socket.socket, bytes], None]

_FOR_A_MATCH = re.compile(rb"[A-Z]+ /v1/matches/([0-9a-fA-F]{8})")
_LONGEST_REQUEST = 16 * 1024
# A worker that has not beaten for this long is dead, hung, starting or unable to commit.
# The next one stands in for it.
_AWAY_SECONDS = 0.8


class Homes:
    """The supervisor makes it, and each worker has a copy with the same sockets and memory."""

    def __init__(self, workers: int) -> None:
        pairs = [socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM) for _ in range(workers)]
        self._senders, self._receivers = zip(*pairs, strict=True)
        # Each worker's last beat, by `time.monotonic`.
        self._beats = multiprocessing.RawArray("d", workers)
        self._own: int | None = None

    def open(self, number: int, adopt: Adopt) -> None:
        """In a worker that has begun to serve."""
        self._own, self._adopt = number, adopt
        for each in (*self._senders, *self._receivers):
            each.setblocking(False)
        asyncio.get_running_loop().add_reader(self._receivers[number], self._receive, number)

    def close(self) -> None:
        if self._own is not None:
            asyncio.get_running_loop().remove_reader(self._receivers[self._own])
            self._beats[self._own], self._own = 0, None

    def beat(self) -> None:
        """Also takes what was handed to a worker just as it went away."""
        assert self._own is not None
        self._beats[self._own] = time.monotonic()
        for number in filter(self._is_away, range(len(self._beats))):
            while self._receive(number):
                pass

    def hand_over(self, transport: asyncio.Transport, data: bytes) -> bool:
        """`data` begins a request. If this says True, the connection is now another worker's."""
        if len(data) > _LONGEST_REQUEST or not (named := _FOR_A_MATCH.match(data)):
            return False
        first, count = int(named[1], 16), len(self._beats)
        in_turn = (each % count for each in range(first, first + count))
        home = next(filterfalse(self._is_away, in_turn), None)
        if home is None or self._own in (home, None):
            return False
        try:
            descriptor = transport.get_extra_info("socket").fileno()
            socket.send_fds(self._senders[home], [data], [descriptor])
        except OSError:  # It has too many waiting already.
            return False
        transport.close()
        return True

    def _is_away(self, number: int) -> bool:
        return bool(time.monotonic() > self._beats[number] + _AWAY_SECONDS)

    def _receive(self, number: int) -> bool:
        try:
            data, descriptors, *_ = socket.recv_fds(self._receivers[number], _LONGEST_REQUEST, 1)
        except BlockingIOError:
            return False
        for each in descriptors:
            self._adopt(socket.socket(fileno=each), data)
        return True
