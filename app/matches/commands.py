"""A player's command, from the request to the update that answers it."""

import hashlib
from typing import NamedTuple

from app.live.histories import Histories
from app.matches import seats
from app.matches.writer import Writer
from app.store.appending import Idempotency
from domain.fairness.canonical import canonical
from domain.instants import Instant
from domain.match.entries import Act
from domain.match.state import Match
from domain.refusals import VersionConflict
from domain.rules import Command


class Order(NamedTuple):
    """A command as a player sent it."""

    command: Command
    seat: int | None
    expected_version: int | None


class Answer(NamedTuple):
    update: bytes
    repeated: bool


def idempotency_of(player_id: str, key: str | None, request: object) -> Idempotency | None:
    if key is None:
        return None
    return Idempotency(player_id, key, hashlib.sha256(canonical(request)).hexdigest()[:32])


class Commands:
    def __init__(self, histories: Histories, writer: Writer) -> None:
        self._histories = histories
        self._writer = writer

    async def send(self, match_id: str, player_id: str, order: Order, key: str | None) -> Answer:
        history = await self._histories.guess(match_id)
        idempotency = idempotency_of(player_id, key, order)
        version = 0

        def intent(match: Match, at: Instant) -> Act | None:
            nonlocal version
            if idempotency and (first := history.first_answer(idempotency)):
                version = first
                return None
            seat = seats.seat_acting(match, player_id, order.seat, order.command)
            if order.expected_version is not None and order.expected_version != match.version:
                raise VersionConflict(order.expected_version, match.version)
            version = match.version + 1
            return Act(at, "player", seat, order.command)

        step = await self._writer.write(history, intent, idempotency)
        # Seats may shift, so a named one is looked up as it was just before the entry.
        before, after = history.at(version - 1).match, history.at(version).match
        occupant = seats.occupant_seen(before, player_id, order.seat)
        if after.seat_of(occupant) is None:
            occupant = seats.occupant_seen(after, player_id, None)
        return Answer(history.update(version, occupant), repeated=step is None)

    async def has_accepted(
        self, match_id: str, player_id: str, order: Order, key: str | None
    ) -> bool:
        idempotency = idempotency_of(player_id, key, order)
        if idempotency is None:
            return False
        history = await self._histories.find(match_id)
        return bool(history and history.first_answer(idempotency))
