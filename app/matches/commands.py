"""A player's command, from the request to the update that answers it."""

from typing import Any, NamedTuple

from app import metrics
from app.eventstore.log import Idempotency
from app.matches import seats
from app.matches.command_reader import CommandReader
from app.matches.writer import Writer
from app.realtime.live_match import LiveMatch
from app.realtime.match_cache import MatchCache
from app.realtime.repeats import idempotency_of
from domain.instants import Instant
from domain.match.entries import Act
from domain.match.state import Match
from domain.refusals import VersionConflict
from domain.rules import Command
from domain.shelf import Shelf

_ACCEPTED = metrics.COMMANDS.labels("accepted")
_REPEATED = metrics.COMMANDS.labels("repeated")


class Order(NamedTuple):
    """A command as a player sent it: its JSON, and what that was read as."""

    player_id: str
    document: dict[str, Any]
    command: Command
    seat: int | None
    expected_version: int | None
    key: str | None


class CommandService:
    def __init__(self, cache: MatchCache, writer: Writer, shelf: Shelf) -> None:
        self.reader = CommandReader(shelf)
        self._cache = cache
        self._writer = writer

    async def send(self, match_id: str, order: Order) -> bytes:
        """The update for the sender's seat."""
        live = await self._cache.guess(match_id)
        command, idempotency = self._fitted(order, live)
        version = 0

        def intent(match: Match, at: Instant) -> Act | None:
            nonlocal version
            if idempotency and (first := live.repeats.version_made_by(idempotency)):
                version = first
                return None
            seat = seats.seat_acting(match, order.player_id, order.seat, command)
            if order.expected_version is not None and order.expected_version != match.version:
                raise VersionConflict(order.expected_version, match.version)
            version = match.version + 1
            return Act(at, "player", seat, command)

        step = await self._writer.write(live, intent, idempotency)
        # Seats may shift, so a named one is looked up as it was just before the entry.
        before, after = live.at(version - 1).match, live.at(version).match
        occupant = seats.occupant_seen(before, order.player_id, order.seat)
        if after.seat_of(occupant) is None:
            occupant = seats.occupant_seen(after, order.player_id, None)
        (_ACCEPTED if step else _REPEATED).inc()
        return live.update(version, occupant)

    async def has_accepted(self, match_id: str, order: Order) -> bool:
        live = await self._cache.find(match_id) if order.key else None
        idempotency = self._fitted(order, live)[1] if live else None
        return bool(live and idempotency and live.repeats.version_made_by(idempotency))

    def _fitted(self, order: Order, live: LiveMatch) -> tuple[Command, Idempotency | None]:
        command = self.reader.fitted(order.command, order.document, live.game)
        # Stored digests were made from this list, so it cannot change.
        asked = (command, order.seat, order.expected_version)
        return command, idempotency_of(order.player_id, order.key, asked)
