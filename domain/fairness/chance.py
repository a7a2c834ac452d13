"""One entry's stream of chance, which follows from the seed and the players' entropy alone."""

import hmac
import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import TypeVar

from domain.fairness.canonical import canonical

T = TypeVar("T")

_WORDS = 2**32


class Chance:
    def __init__(self, seed: bytes, entropy: Sequence[str], version: int) -> None:
        self._words = _words(seed, entropy, version)

    def below(self, n: int) -> int:
        # Words past the last whole multiple of n would favour the low results.
        limit = _WORDS - _WORDS % n
        return next(word for word in self._words if word < limit) % n

    def die(self) -> int:
        return self.below(6) + 1

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: Iterable[T]) -> tuple[T, ...]:
        shuffled = list(items)
        for i in range(len(shuffled) - 1, 0, -1):
            j = self.below(i + 1)
            shuffled[i], shuffled[j] = shuffled[j], shuffled[i]
        return tuple(shuffled)


def _words(seed: bytes, entropy: Sequence[str], version: int) -> Iterator[int]:
    key = hmac.digest(seed, b"deal:" + canonical(entropy), "sha256")
    for block in count():
        yield from struct.unpack(">8I", hmac.digest(key, f"{version}:{block}".encode(), "sha256"))
