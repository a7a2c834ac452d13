"""A player's command, from the request to the update that answers it."""

import asyncio
from typing import Any, NamedTuple

from app.eventstore.log import Idempotency
from app.features.matches import seats
from app.features.matches.command_reader import CommandReader
from app.features.matches.live.live_match import LiveMatch
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.live.repeats import idempotency_of
from app.features.matches.respites import Respites
from app.features.matches.writer import Writer
from app.runtime import metrics
from app.runtime.signatures import signature_holds
from app.runtime.unavailable import Unavailable
from domain.instants import Instant
from domain.match import waits
from domain.match.entries import Act
from domain.match.signing import Signed, require_author
from domain.match.state import Match
from domain.refusals import Code, Refusal, VersionConflict
from domain.registry import GameRegistry
from domain.rules import Command
from domain.values import Language

_ACCEPTED = metrics.COMMANDS.labels("accepted")
_REPEATED = metrics.COMMANDS.labels("repeated")


class SentCommand(NamedTuple):
    """A command as a player sent it: its JSON, and what that was read as."""

    player_id: str
    document: dict[str, Any]
    command: Command
    seat: int | None
    expected_version: int | None
    key: str | None
    expected_hash: str | None = None
    signed: Signed | None = None


class CommandService:
    def __init__(
        self, cache: MatchCache, writer: Writer, respites: Respites, registry: GameRegistry
    ) -> None:
        self.reader = CommandReader(registry)
        self._cache = cache
        self._writer = writer
        self._respites = respites

    async def send(
        self, match_id: str, sent: SentCommand, lang: Language | None = None, address: str = ""
    ) -> bytes:
        """The update for the sender's seat."""
        try:
            return await self._send(match_id, sent, lang, address)
        except Unavailable:
            self._respites.grant(match_id.lower(), sent.player_id)
            raise

    async def _send(
        self, match_id: str, sent: SentCommand, lang: Language | None, address: str
    ) -> bytes:
        live = await self._cache.get_maybe_stale(match_id)
        command, idempotency = self._fitted(sent, live)
        # Requests that came together are then all read before any is decided, which is quicker,
        # since each stage's code stays in the processor's caches.
        await asyncio.sleep(0)
        version = 0

        def intent(match: Match, at: Instant) -> Act | None:
            nonlocal version
            if idempotency and (first := live.repeats.version_made_by(idempotency)):
                version = first
                return None
            act = seats.act_of(match, sent.player_id, sent.seat, command, at)
            if (expected := sent.expected_version) is not None:
                if sent.expected_hash is not None:
                    live.require_hash(expected, sent.expected_hash)
                if not waits.is_current(match, act.seat, expected):
                    raise VersionConflict(expected, match.version)
            require_author(match, act, sent.signed, live.hash_at, signature_holds)
            version = match.version + 1
            return act

        step = await self._writer.write(live, intent, idempotency, sent.signed)
        # The writer ends a match whose game has failed, in place of the command.
        entry, after = step or live.at(version)
        if entry.by == "server":
            raise Refusal(
                Code.MATCH_OVER,
                "The game has a fault, so the match was abandoned. Tell the server's operator.",
                "El juego tiene un fallo y la partida se ha abandonado. Avisa al operador.",
            )
        # Seats may shift, so a named one is looked up as it was just before the entry.
        occupant = seats.occupant_seen(live.at(version - 1).match, sent.player_id, sent.seat)
        if after.seat_of(occupant) is None:
            occupant = seats.occupant_seen(after, sent.player_id, None)
        (_ACCEPTED if step else _REPEATED).inc()
        return await live.shown(address, lambda: live.update(version, occupant, lang))

    async def has_accepted(self, match_id: str, sent: SentCommand) -> bool:
        live = await self._cache.find(match_id) if sent.key else None
        idempotency = self._fitted(sent, live)[1] if live else None
        return bool(live and idempotency and live.repeats.version_made_by(idempotency))

    def _fitted(self, sent: SentCommand, live: LiveMatch) -> tuple[Command, Idempotency | None]:
        command = self.reader.fitted(sent.command, sent.document, live.game)
        # Stored digests were made from this list, so it may grow only with a new input.
        asked: tuple[object, ...] = (command, sent.seat, sent.expected_version)
        if sent.expected_hash is not None:
            asked += (sent.expected_hash,)
        if sent.signed:
            asked += (sent.signed,)
        return command, idempotency_of(sent.player_id, sent.key, asked)
