"""One match in a node's memory: its committed entries, with its state after each."""

from typing import Protocol

import msgspec

from app.eventstore.log import Idempotency, MatchHeader
from app.realtime.repeats import Repeats
from app.realtime.updates import Updates
from domain.match import views
from domain.match.decide import Step
from domain.match.state import Match
from domain.refusals import Code, Refusal
from domain.rules import AnyGame

# Measured: states share most of their parts, so an entry with its state takes about this much.
_BYTES_PER_ENTRY = 2_000
_BYTES_PER_BYTE_OF_OPTIONS = 8
_BYTES_PER_MATCH = 3_000


class Watcher(Protocol):
    def moved(self) -> None:
        """The match has a new entry, or this node has lost track of it."""


class LiveMatch:
    """Only ever a prefix of the log: it may be behind, but holds nothing uncommitted."""

    def __init__(self, header: MatchHeader, game: AnyGame) -> None:
        self.header = header
        self.game = game
        self.version = 0
        # The highest version that another node has announced.
        self.heard = 0
        # Set if the database turns out to hold another history, as after a restore.
        self.disowned = False
        # Set while the node cannot reach the database, and so cannot tell if the match moves.
        self.cut_off = False
        self.watchers: set[Watcher] = set()
        self.repeats = Repeats()
        # The latest entry's, once anybody has been sent one.
        self.updates: Updates | None = None
        self.weight = _BYTES_PER_MATCH
        self._steps: list[Step] = []

    @property
    def latest(self) -> Match:
        return self._steps[-1].match

    @property
    def open_code(self) -> str | None:
        return self.header.code if self.latest.status == "lobby" else None

    def at(self, version: int) -> Step:
        return self._steps[version - 1]

    def require_version(self, version: int, name: str) -> None:
        if version > self.version:
            raise Refusal(
                Code.VERSION_AHEAD, f"{name} is {version}, but the latest is {self.version}."
            )

    def add(self, step: Step, idempotency: Idempotency | None, updates: Updates | None) -> None:
        # Our own append and a catch-up can both bring the same entry.
        if step.entry.version != self.version + 1:
            return
        self._steps.append(step)
        self.version += 1
        self.weight += _BYTES_PER_ENTRY
        if self.version == 1:
            self.weight += _BYTES_PER_BYTE_OF_OPTIONS * len(msgspec.json.encode(step.match.options))
        if idempotency:
            self.repeats.add(self.version, idempotency)
        self.updates = updates
        self.tell_watchers()

    def tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher.moved()

    def view(self, version: int, occupant: int | None) -> views.View:
        match = self.at(version).match
        return views.view(match, match.seat_of(occupant), self.open_code)

    def update(self, version: int, occupant: int | None) -> bytes:
        if version != self.version:
            return Updates(self.at(version), self.open_code).seen_by(occupant)
        self.updates = self.updates or Updates(self._steps[-1], self.open_code)
        return self.updates.seen_by(occupant)
