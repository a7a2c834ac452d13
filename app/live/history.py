"""One match's committed entries, with its state after each."""

import asyncio
from collections.abc import Callable

import msgspec

from app.live.updates import Updates
from app.store.appending import Idempotency
from app.store.log import Binding
from domain.match import views
from domain.match.decide import Step
from domain.match.state import Match
from domain.refusals import Code, Refusal
from domain.rules import AnyGame

# Measured: states share most of their parts, so an entry with its state takes about this much.
_BYTES_PER_ENTRY = 2_000
_BYTES_PER_BYTE_OF_OPTIONS = 8
_BYTES_PER_MATCH = 3_000

_encode = msgspec.json.Encoder().encode


class History:
    """Only ever a prefix of the log: it may be behind, but holds nothing uncommitted."""

    def __init__(self, binding: Binding, game: AnyGame) -> None:
        self.binding = binding
        self.game = game
        self.version = 0
        # The highest version that another node has announced.
        self.heard = 0
        # Set if the database turns out to hold another history, as after a restore.
        self.disowned = False
        # Set while the node cannot reach the database, and so cannot tell if the match moves.
        self.cut_off = False
        # One writer at a time on this node; between nodes, the compare-and-set decides.
        self.writing = asyncio.Lock()
        self.watchers: set[Callable[[], None]] = set()
        self.creation_digest: str | None = None
        self.weight = _BYTES_PER_MATCH
        self._steps: list[Step] = []
        self._repeats: dict[tuple[str, str], tuple[int, str]] = {}
        self._updates: Updates | None = None

    @property
    def latest(self) -> Match:
        return self._steps[-1].match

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
            self.weight += _BYTES_PER_BYTE_OF_OPTIONS * len(_encode(step.match.options))
            # The key of a creation is the player's, so a command may use the same one.
            self.creation_digest = idempotency.digest if idempotency else None
        elif idempotency:
            self._repeats[idempotency.player_id, idempotency.key] = self.version, idempotency.digest
        self._updates = updates
        self.wake_watchers()

    def wake_watchers(self) -> None:
        for wake in self.watchers:
            wake()

    def first_answer(self, request: Idempotency) -> int | None:
        """The version that this request made, if it is a repeat."""
        found = self._repeats.get((request.player_id, request.key))
        if found and found[1] != request.digest:
            raise key_reused()
        return found[0] if found else None

    @property
    def open_code(self) -> str | None:
        return self.binding.code if self.latest.status == "lobby" else None

    def view(self, version: int, occupant: int | None) -> views.View:
        match = self.at(version).match
        return views.view(match, match.seat_of(occupant), self.open_code)

    def update(self, version: int, occupant: int | None) -> bytes:
        """The update as JSON on one line. The latest is encoded once for each audience."""
        if version != self.version:
            return Updates(self.at(version), self.open_code).seen_by(occupant)
        self._updates = self._updates or Updates(self._steps[-1], self.open_code)
        return self._updates.seen_by(occupant)

    def expect(self, step: Step) -> Updates:
        """The updates of a step that is being committed, to hand to `add` if it lands.

        Those of the present audience are encoded while the database works.
        """
        updates = Updates(step, self.open_code)
        if self._updates and self.watchers:
            asyncio.get_running_loop().call_soon(updates.prepare, self._updates.by_occupant)
        return updates


def key_reused() -> Refusal:
    return Refusal(
        Code.IDEMPOTENCY_KEY_REUSED,
        "This Idempotency-Key was used with another body. Send a new key for a new request.",
    )
