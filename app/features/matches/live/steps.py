"""A match's entries in memory, each with the state after it. Old ones are packed."""

import zlib
from collections.abc import Iterator
from itertools import islice

import msgspec

from app.eventstore.log import decoder
from domain.match.evolve import Step, replay
from domain.match.state import Match
from domain.rules import AnyGame

# Few matches get this long, so few moves pay for packing.
UNPACKED = 256
BLOCK = 32
# Measured: states share most of their parts, so an entry with its state takes about this much.
_BYTES_PER_STEP = 2_000


class Steps:
    __slots__ = ("_blocks", "_game", "recent", "weight")

    def __init__(self, game: AnyGame) -> None:
        self.recent: list[Step] = []
        self.weight = 0
        self._game = game
        # The state after each block, and its entries as compressed lines of JSON.
        self._blocks: list[tuple[Match, bytes]] = []

    def add(self, step: Step) -> None:
        self.recent.append(step)
        self.weight += _BYTES_PER_STEP
        if len(self.recent) > UNPACKED + BLOCK:
            self._pack()

    def at(self, version: int) -> Step:
        place = version - 1 - len(self._blocks) * BLOCK
        return self.recent[place] if place >= 0 else next(self.after(version - 1))

    def after(self, version: int) -> Iterator[Step]:
        """All that follow, up to the latest as it is when the reader gets there."""
        while (place := version - len(self._blocks) * BLOCK) < len(self.recent):
            for step in (self.recent[place],) if place >= 0 else self._unpacked_after(version):
                version += 1
                yield step

    def _unpacked_after(self, version: int) -> Iterator[Step]:
        number, skipped = divmod(version, BLOCK)
        packed = self._blocks[number][1]
        before = self._blocks[number - 1][0] if number else None
        entries = map(decoder(self._game).decode, zlib.decompress(packed).splitlines())
        return islice(replay(self._game, entries, before), skipped, None)

    def _pack(self) -> None:
        block, self.recent = self.recent[:BLOCK], self.recent[BLOCK:]
        packed = zlib.compress(b"\n".join(msgspec.json.encode(step.entry) for step in block), 1)
        self._blocks.append((block[-1].match, packed))
        self.weight += len(packed) - (BLOCK - 2) * _BYTES_PER_STEP
