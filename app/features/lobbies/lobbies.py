"""Opening a lobby, and taking a seat in one."""

import json
import secrets
from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from msgspec import UNSET, UnsetType

from app.database.engine import Database
from app.eventstore.log import Idempotency, MatchHeader
from app.features.lobbies import room_codes
from app.features.lobbies.invitation_limits import within_limits
from app.features.lobbies.rematch_offers import RematchHeader
from app.features.matches import seats
from app.features.matches.live.live_match import LiveMatch
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.live.repeats import idempotency_of
from app.features.matches.writer import Writer
from app.features.players.sessions import Session
from app.runtime.batch_loader import BatchLoader
from app.runtime.clock import Clock
from app.runtime.ids import derived_id, new_id
from domain.fairness.chain import SEED_BYTES, commitment
from domain.instants import Instant, instant, moment
from domain.match.commands import SERVER, Create, Join, Player
from domain.match.decide import create
from domain.match.entries import Act
from domain.match.lobby import takes_keys
from domain.match.state import Match
from domain.match.views import View
from domain.refusals import Code, Refusal
from domain.registry import GameRegistry
from domain.rules import AnyGame, BotLevel


class MatchTerms(NamedTuple):
    """What the creator of a match chooses. Stored digests of requests are made from this list."""

    options: dict[str, Any]
    turn_seconds: int | None
    public: bool
    local_players: tuple[str, ...] | None = None
    bots: tuple[BotLevel, ...] = ()
    entropy: str | None = None
    invite: tuple[str, ...] | None = None
    seated: bool = True
    lobby_seconds: int | None = None
    tag: str | None = None
    rated: bool = False
    key: str | UnsetType = UNSET
    signed: bool | UnsetType = UNSET
    tournament_id: str | UnsetType = UNSET
    round: int | UnsetType = UNSET

    @property
    def digested(self) -> tuple[object, ...]:
        """Earlier releases' lists were shorter, and their digests must still match."""
        for last in ("entropy", "rated"):
            earlier = self[: self._fields.index(last) + 1]
            if MatchTerms(*earlier) == self:  # type: ignore[arg-type]
                return earlier
        return tuple(None if each is UNSET else each for each in self)


class Sitting(NamedTuple):
    """What a player brings to a seat."""

    entropy: str | None
    key: str | UnsetType


def recorded_key(sent: str | None) -> str | UnsetType:
    return sent.lower() if sent else UNSET


class Lobbies:
    def __init__(
        self,
        database: Database,
        cache: MatchCache,
        writer: Writer,
        registry: GameRegistry,
        clock: Clock,
    ) -> None:
        self.cache = cache
        self.registry = registry
        self._database = database
        self._writer = writer
        self._clock = clock
        self._codes = BatchLoader(partial(room_codes.reserve, database, clock))
        self._opened_here: WeakValueDictionary[str, LiveMatch] = WeakValueDictionary()

    async def create(
        self, caller: Session, game: AnyGame, terms: MatchTerms, key: str | None
    ) -> View:
        creator, live = caller.player, await self._made_with(caller, key)
        idempotency = idempotency_of(creator.id, key, (game.id, terms.digested))
        if live is None:
            match_id = derived_id(caller.salt, key) if key else new_id()
            live = await self.open(match_id, creator, game, terms, idempotency)
        if idempotency:
            live.repeats.require_same_creation(idempotency)
        return view_for(creator, live, version=1)

    async def has_created(self, caller: Session, key: str | None) -> bool:
        return await self._made_with(caller, key) is not None

    async def _made_with(self, caller: Session, key: str | None) -> LiveMatch | None:
        # Format 1 derived an id from a key with its quotes, and no migration can change an id.
        for cause in (key, json.dumps(key, ensure_ascii=False)) if key else ():
            if live := await self.cache.find(derived_id(caller.salt, cause)):
                return live
        return None

    async def open(
        self,
        match_id: str,
        creator: Player,
        game: AnyGame,
        terms: MatchTerms,
        idempotency: Idempotency | None = None,
        rivals: tuple[str, ...] = (),
    ) -> LiveMatch:
        """The match with this id, which is made now unless it exists.

        A seek's or a tournament's has `SERVER` as its creator. A rematch is offered to `rivals`.
        """
        seed, now = secrets.token_bytes(SEED_BYTES), self._clock()
        command = Create(
            match_id=match_id,
            game=game.id,
            rules_version=game.rules_version,
            commitment=commitment(seed),
            creator=creator,
            **terms._asdict(),
        )
        step = create(game, seed, instant(now), command)
        is_room = not (terms.local_players or terms.invite)
        code = await self._codes.of(new_id()) if is_room else None
        fields = (match_id, game.id, game.rules_version, seed, new_id(), code)
        header = RematchHeader(*fields, rivals=rivals) if rivals else MatchHeader(*fields)
        async with (
            within_limits(self._database, match_id, creator.id, terms.invite, now)
            if terms.invite and creator != SERVER
            else nullcontext()
        ):
            live = await self._writer.begin(header, step, idempotency)
        if code and live:
            self._opened_here[code] = live
        elif code:
            await room_codes.give_back(self._database, code)
        return live or await self.cache.current(match_id)

    async def with_code(self, code: str) -> LiveMatch | None:
        """The match that has this room code. It may be behind, as any from the cache."""
        live, now = self._opened_here.get(code), self._clock()
        # However soon after its latest known entry the lobby closed, the lease still stands.
        if (
            live
            and not live.history_diverged
            and live.open_code == code
            and now < moment(live.latest.at) + room_codes.QUARANTINE
        ):
            return live
        match_id = await room_codes.holder(self._database, code, now)
        return await self.cache.find(match_id) if match_id else None

    async def join(
        self, live: LiveMatch, player: Player, sitting: Sitting, code: str | None = None
    ) -> View:
        """A `code` must still be the room's when the player sits down."""

        def intent(match: Match, at: Instant) -> Act | None:
            if code and match.barred and code != live.header.code_of(match):
                raise no_such_room()
            if match.seats_of(player.id):
                return None
            # A client that always sends a key must still get into a lobby from before keys.
            key = sitting.key if takes_keys(match) else UNSET
            return Act(at, "player", len(match.seats), Join(player, sitting.entropy, key))

        step = await self._writer.write(live, intent)
        return view_for(player, live, step.entry.version if step else live.version)


def no_such_room() -> Refusal:
    return Refusal(Code.ROOM_NOT_FOUND, "No open room has that code. A code is 4 to 8 letters.")


def view_for(player: Player, live: LiveMatch, version: int) -> View:
    return live.view(version, seats.occupant_seen(live.at(version).match, player.id, None))
