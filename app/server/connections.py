"""How many connections a process keeps open, and how much memory they may tie up between them."""

import math
import resource
from typing import Protocol

from app.http.limits import Busy, RateLimited, TryLater
from app.http.proxies import Proxies
from app.http.request import address_of
from app.runtime.logs import log
from app.runtime.settings import Settings

# Requests that are still arriving or being handled, and answers that are not being read.
MOST_BYTES = 32 * 2**20
# For files, and for connections that are accepted before any can be counted.
_SPARE_DESCRIPTORS = 100
_FEW_DESCRIPTORS = 4096
_PAST_ITS_SHARE = RateLimited("connections", 1)
_NODE_IS_FULL = Busy(1)


class Connection(Protocol):
    @property
    def idle_since(self) -> float | None:
        """`None` while a whole request of its is in hand."""

    def drop(self, why: TryLater) -> None:
        """Closes it at once, and says why if it is waiting for an answer."""


class Connections:
    """Past a limit, whoever takes most gives something up, so that a newcomer still gets in."""

    def __init__(self, settings: Settings) -> None:
        own = settings.pool_size + 2 * settings.workers
        self._most = _descriptors() - _SPARE_DESCRIPTORS - own
        # Each stream may have a connection for commands beside it.
        self._most_each = 2 * settings.streams_per_address if settings.rate_limits else math.inf
        self.proxies = Proxies(settings.trusted_proxies)
        self._addresses: dict[Connection, str] = {}
        # Dictionaries as sets that keep their order: the oldest comes first.
        self._by_address: dict[str, dict[Connection, None]] = {}
        self._weights: dict[Connection, int] = {}
        self._weight = 0

    def admit(self, newcomer: Connection, peer: tuple[str, int] | None) -> None:
        address = self._addresses[newcomer] = address_of(peer)
        own = self._by_address.setdefault(address, {})
        own[newcomer] = None
        if len(own) > self._most_each and not self.proxies.trusts(peer):
            self._drop(_least_missed(own, newcomer), _PAST_ITS_SHARE)
        elif len(self._addresses) > self._most:
            most = max(self._by_address.values(), key=len)
            self._drop(_least_missed(most, newcomer), _NODE_IS_FULL)

    def weigh(self, connection: Connection, size: int) -> None:
        """Notes how many bytes a connection holds now."""
        if connection not in self._addresses:
            return
        self._weight += size - self._weights.pop(connection, 0)
        if size:
            self._weights[connection] = size
        while self._weight > MOST_BYTES:
            self._drop(max(self._weights, key=self._weights.__getitem__), _NODE_IS_FULL)

    def remove(self, connection: Connection) -> None:
        self._weight -= self._weights.pop(connection, 0)
        if address := self._addresses.pop(connection, None):
            del self._by_address[address][connection]
            if not self._by_address[address]:
                del self._by_address[address]

    def _drop(self, connection: Connection, why: TryLater) -> None:
        self.remove(connection)
        connection.drop(why)


def warn_of_few_descriptors() -> None:
    if (limit := _descriptors()) < _FEW_DESCRIPTORS:
        log.warning(
            "few_descriptors",
            limit=limit,
            advice="The limit on open files bounds the connections. Raise it with `ulimit -n`.",
        )


def _descriptors() -> int:
    soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return 2**31 if soft == resource.RLIM_INFINITY else soft


def _least_missed(connections: dict[Connection, None], newcomer: Connection) -> Connection:
    """The one that has been idle longest, or else the newest."""
    idle = {each: since for each in connections if (since := each.idle_since) is not None}
    idle.pop(newcomer, None)
    return min(idle, key=idle.__getitem__) if idle else next(reversed(connections))
