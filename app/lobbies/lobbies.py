"""Opening a lobby, and taking a seat in one."""

import re
import secrets
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from app.clock import Clock
from app.database.engine import Database
from app.eventstore.log import Idempotency, MatchHeader
from app.ids import derived_id, new_id
from app.lobbies import room_codes
from app.matches import seats
from app.matches.writer import Writer
from app.players.sessions import Session
from app.realtime.live_match import LiveMatch
from app.realtime.match_cache import MatchCache
from app.realtime.repeats import idempotency_of
from domain.fairness.chain import SEED_BYTES, commitment
from domain.instants import Instant, instant, moment
from domain.match.commands import Create, Join, Player
from domain.match.decide import create
from domain.match.entries import Act
from domain.match.state import Match
from domain.match.views import View
from domain.rules import AnyGame, BotLevel
from domain.shelf import Shelf

_CODE = re.compile(r"[A-Za-z]{4,8}")


class Terms(NamedTuple):
    """What the creator of a match chooses. Stored digests of requests are made from this list."""

    options: dict[str, Any]
    turn_seconds: int | None
    public: bool
    local_players: tuple[str, ...] | None
    bots: tuple[BotLevel, ...] = ()
    entropy: str | None = None


class Lobbies:
    def __init__(
        self, database: Database, cache: MatchCache, writer: Writer, shelf: Shelf, clock: Clock
    ) -> None:
        self.cache = cache
        self.shelf = shelf
        self._database = database
        self._writer = writer
        self._clock = clock
        self._opened_here: WeakValueDictionary[str, LiveMatch] = WeakValueDictionary()

    async def create(self, caller: Session, game: AnyGame, terms: Terms, key: str | None) -> View:
        creator, match_id = caller.player, derived_id(caller.salt, key) if key else new_id()
        idempotency = idempotency_of(creator.id, key, (game.id, terms))
        live = await self.open(match_id, creator, game, terms, idempotency)
        if idempotency:
            live.repeats.require_same_creation(idempotency)
        return _view_for(creator, live, version=1)

    async def has_created(self, caller: Session, key: str | None) -> bool:
        return bool(key and await self.cache.find(derived_id(caller.salt, key)))

    async def open(
        self,
        match_id: str,
        creator: Player,
        game: AnyGame,
        terms: Terms,
        idempotency: Idempotency | None = None,
    ) -> LiveMatch:
        """The match with this id, which is made now unless it exists."""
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
        code = None if terms.local_players else await room_codes.reserve(self._database, now)
        header = MatchHeader(match_id, game.id, game.rules_version, seed, new_id(), code)
        live = await self._writer.begin(header, step, idempotency)
        if code and live:
            self._opened_here[code] = live
        elif code:
            await room_codes.give_back(self._database, code)
        return live or await self.cache.current(match_id)

    async def with_code(self, typed_code: str) -> LiveMatch | None:
        """The match that has this room code. It may be behind, as any from the cache."""
        if not _CODE.fullmatch(code := typed_code.strip()):
            return None
        code, now = code.upper(), self._clock()
        live = self._opened_here.get(code)
        # However soon after its latest known entry the lobby closed, the lease still stands.
        if (
            live
            and not live.disowned
            and live.open_code
            and now < moment(live.latest.at) + room_codes.QUARANTINE
        ):
            return live
        match_id = await room_codes.holder(self._database, code, now)
        return await self.cache.find(match_id) if match_id else None

    async def join(self, live: LiveMatch, player: Player, entropy: str | None) -> View:
        def intent(match: Match, at: Instant) -> Act | None:
            if match.seats_of(player.id):
                return None
            return Act(at, "player", len(match.seats), Join(player, entropy))

        step = await self._writer.write(live, intent)
        return _view_for(player, live, step.entry.version if step else live.version)


def _view_for(player: Player, live: LiveMatch, version: int) -> View:
    return live.view(version, seats.occupant_seen(live.at(version).match, player.id, None))
