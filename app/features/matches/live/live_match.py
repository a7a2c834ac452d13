"""One match in a node's memory: its committed entries, with its state after each."""

import asyncio
from collections.abc import Callable, Iterator
from typing import TypeVar

import msgspec

from app.eventstore.log import Idempotency, MatchHeader
from app.features.matches.live.repeats import Repeats
from app.features.matches.live.steps import Steps
from app.features.matches.live.updates import BULKY_BYTES, Updates, one_line
from app.runtime.pacing import Lane
from domain.match import views
from domain.match.decide import Step
from domain.match.state import Match
from domain.refusals import Code, Refusal, VersionAhead
from domain.rules import AnyGame
from domain.values import Language, Occupant

T = TypeVar("T")

_BYTES_PER_KEY = 300
_BYTES_PER_BYTE_OF_OPTIONS = 8
_BYTES_PER_MATCH = 3_000


class LiveMatch:
    """Only ever a prefix of the log: it may be behind, but holds nothing uncommitted."""

    # Once it has an entry.
    latest: Match

    def __init__(self, header: MatchHeader, game: AnyGame) -> None:
        self.header = header
        self.game = game
        self.version = 0
        # The highest version that another node has announced.
        self.heard = 0
        # The last version that this node wrote, and the nodes that want those it writes.
        self.written = 0
        self.followers: frozenset[str] = frozenset()
        # Set if the database turns out to hold another history, as after a restore.
        self.history_diverged = False
        # The writer's lock for this id, kept here so that it lasts from move to move.
        self.turn: asyncio.Lock | None = None
        self.repeats = Repeats()
        # The latest entry's, once anybody has been sent one.
        self.updates: Updates | None = None
        # Set once a view of it has been so large that making one holds up the loop.
        self.bulky = False
        self._own_weight = _BYTES_PER_MATCH
        self._steps = Steps(game)

    @property
    def open_code(self) -> str | None:
        return self.header.code_of(self.latest) if self.latest.status == "lobby" else None

    @property
    def weight(self) -> int:
        """About how many bytes of memory it takes."""
        return self._own_weight + self._steps.weight

    def at(self, version: int) -> Step:
        """For many versions in a row, `steps_after` is far quicker."""
        return self._steps.at(version)

    def steps_after(self, version: int) -> Iterator[Step]:
        return self._steps.after(version)

    def hash_at(self, version: int) -> str:
        return self.at(version).entry.hash

    def has(self, version: int, hash_: str) -> bool:
        return 1 <= version <= self.version and self.hash_at(version) == hash_

    def require_version(self, version: int, name: str) -> None:
        if version > self.version:
            raise VersionAhead(name, version, self.version)

    def require_hash(self, version: int, hash_: str) -> None:
        if not self.has(version, hash_):
            raise Refusal(
                Code.HISTORY_CHANGED,
                f"The version {version} that you have is not in this match's history, as after "
                "a restore. Drop what you hold of the match, and read it again.",
            )

    def add(self, step: Step, idempotency: Idempotency | None, updates: Updates | None) -> None:
        # Our own append and a catch-up can both bring the same entry.
        if step.entry.version != self.version + 1:
            return
        self._steps.add(step)
        self.version += 1
        self.latest = step.match
        if self.version == 1:
            options = msgspec.json.encode(step.match.options)
            self._own_weight += _BYTES_PER_BYTE_OF_OPTIONS * len(options)
        if idempotency:
            self.repeats.add(self.version, idempotency)
            self._own_weight += _BYTES_PER_KEY
        self.updates = updates

    def become(self, fresh: "LiveMatch") -> None:
        """Takes the entries of a later reading of the same history."""
        self.header, self.version, self.repeats = fresh.header, fresh.version, fresh.repeats
        self._steps, self._own_weight, self.updates = fresh._steps, fresh._own_weight, None
        self.latest = fresh.latest

    def view(
        self, version: int, occupant: Occupant | None, lang: Language | None = None
    ) -> views.View:
        match = self.at(version).match
        return views.view(match, match.seat_of(occupant), self._code_at(match), lang)

    def encoded_view(self, version: int, occupant: Occupant | None, lang: Language | None) -> bytes:
        encoded = one_line(msgspec.json.encode(self.view(version, occupant, lang)))
        self.bulky |= len(encoded) >= BULKY_BYTES
        return encoded

    def update(
        self, version: int, occupant: Occupant | None, lang: Language | None = None
    ) -> bytes:
        made = self.updates if version == self.version else None
        line = made and made.by_audience.get((occupant, lang))
        return line or self.update_at(self.at(version), occupant, lang)

    def update_at(self, step: Step, occupant: Occupant | None, lang: Language | None) -> bytes:
        if step.entry.version != self.version:
            updates = Updates(step, self._code_at(step.match))
        else:
            updates = self.updates = self.updates or Updates(step, self.open_code)
        line = updates.seen_by(occupant, lang)
        # The first entry holds the deck, which says nothing of the views.
        self.bulky |= len(line) >= BULKY_BYTES and step.entry.version > 1
        return line

    def _code_at(self, match: Match) -> str | None:
        # Or a barred player could read the new code by repeating an old command.
        return self.open_code if match.barred == self.latest.barred else None

    async def shown(self, address: str, make: Callable[[], T]) -> T:
        """Makes a view or an update: at once, or in the caller's turn if the match is bulky."""
        return await Lane(address).run(make) if self.bulky else make()
