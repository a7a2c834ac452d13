"""Getting a seat: in a new match, by a room code, or in a rematch."""

import hmac
import re
import secrets
import uuid
from typing import Any, NamedTuple, cast
from weakref import WeakValueDictionary

from app.clock import Clock
from app.live.histories import Histories
from app.live.history import History, key_reused
from app.matches import seats
from app.matches.commands import idempotency_of
from app.matches.writer import Writer
from app.store import log, rooms
from app.store.appending import Append, Idempotency
from app.store.database import Database
from domain.fairness.chain import SEED_BYTES, commitment
from domain.instants import Instant, instant, moment
from domain.match import views
from domain.match.commands import Create, Join, Player
from domain.match.decide import create
from domain.match.entries import Act
from domain.match.state import Match
from domain.refusals import Code, Refusal
from domain.rules import AnyGame, BotLevel

_CODE = re.compile(r"[A-Za-z]{4,8}")


class Terms(NamedTuple):
    """What the creator of a match chooses."""

    options: dict[str, Any]
    turn_seconds: int | None
    public: bool
    local_players: tuple[str, ...] | None
    bots: tuple[BotLevel, ...] = ()
    entropy: str | None = None


class Lobbies:
    def __init__(
        self, database: Database, histories: Histories, writer: Writer, clock: Clock
    ) -> None:
        self._database = database
        self._histories = histories
        self._writer = writer
        self._clock = clock
        self._opened_here: WeakValueDictionary[str, History] = WeakValueDictionary()

    async def create(
        self, creator: Player, salt: bytes, game: AnyGame, terms: Terms, key: str | None
    ) -> views.View:
        match_id = _id_for(salt, key) if key else _new_id()
        idempotency = idempotency_of(creator.id, key, (game.id, terms))
        history = await self._open(match_id, creator, game, terms, idempotency)
        if idempotency and history.creation_digest != idempotency.digest:
            raise key_reused()
        return _view_for(creator, history, version=1)

    async def has_created(self, salt: bytes, key: str | None) -> bool:
        return bool(key and await self._histories.find(_id_for(salt, key)))

    async def leased_to(self, typed_code: str) -> str | None:
        """The id of the match that has this room code."""
        if not _CODE.fullmatch(code := typed_code.strip()):
            return None
        code, now = code.upper(), self._clock()
        history = self._opened_here.get(code)
        # However soon after its latest known entry the lobby closed, the lease still stands.
        if (
            history
            and not history.disowned
            and history.open_code
            and now < moment(history.latest.at) + rooms.QUARANTINE
        ):
            return history.binding.match_id
        return await rooms.holder(self._database, code, now)

    async def join(self, match_id: str, player: Player, entropy: str | None) -> views.View:
        def intent(match: Match, at: Instant) -> Act | None:
            if match.seats_of(player.id):
                return None
            return Act(at, "player", len(match.seats), Join(player, entropy))

        history = await self._histories.guess(match_id)
        step = await self._writer.write(history, intent)
        return _view_for(player, history, step.entry.version if step else history.version)

    async def rematch(self, match_id: str, player: Player, entropy: str | None) -> views.View:
        ended = await self._ended(match_id, player)
        match, rematch_id = ended.latest, ended.binding.rematch_id
        own_names = tuple(seat.name for seat in match.seats if seat.player_id == player.id)
        terms = Terms(
            options=match.settings.options,
            turn_seconds=match.settings.turn_seconds,
            public=match.settings.public,
            local_players=own_names if match.settings.local else None,
            bots=tuple(cast(BotLevel, seat.bot) for seat in match.seats if seat.bot),
            entropy=entropy,
        )
        rematch = await self._open(rematch_id, player, match.game, terms)
        if rematch.latest.over and not rematch.latest.seats_of(player.id):
            raise Refusal(Code.MATCH_OVER, "This match's one rematch is over. Create a new match.")
        return await self.join(rematch_id, player, entropy)

    async def has_rematched(self, match_id: str, player: Player) -> bool:
        history = await self._histories.find(match_id)
        rematch = await self._histories.find(history.binding.rematch_id) if history else None
        return bool(rematch and rematch.latest.seats_of(player.id))

    async def find_rematch(self, match_id: str, player: Player) -> views.Summary:
        history = await self._histories.current(match_id)
        seats.seats_held(history.latest, player.id)
        rematch = await self._histories.find(history.binding.rematch_id)
        if rematch is None:
            raise Refusal(Code.MATCH_NOT_FOUND, "Nobody has asked for a rematch yet.")
        shown = rematch.latest.settings.public or rematch.latest.seats_of(player.id)
        return views.summary(rematch.latest, rematch.open_code if shown else None)

    async def _ended(self, match_id: str, player: Player) -> History:
        history = await self._histories.current(match_id)
        seats.seats_held(history.latest, player.id)
        if not history.latest.over:
            raise Refusal(Code.MATCH_NOT_OVER, "Ask for a rematch once the match is over.")
        return history

    async def _open(
        self,
        match_id: str,
        creator: Player,
        game: AnyGame,
        terms: Terms,
        idempotency: Idempotency | None = None,
    ) -> History:
        """The match with this id, which is made now unless it exists."""
        seed = secrets.token_bytes(SEED_BYTES)
        command = Create(
            match_id=match_id,
            game=game.id,
            rules_version=game.rules_version,
            commitment=commitment(seed),
            creator=creator,
            **terms._asdict(),
        )
        step = create(game, seed, instant(self._clock()), command)
        binding = await log.open_log(
            self._database,
            log.Binding(match_id, game.id, game.rules_version, seed, rematch_id=_new_id()),
            Append(None, step, idempotency),
            with_code=terms.local_players is None,
        )
        if binding is None:
            return await self._histories.current(match_id)
        history = self._histories.of(binding)
        self._histories.add(history, step, idempotency)
        if binding.code:
            self._opened_here[binding.code] = history
        return history


def _new_id() -> str:
    return str(uuid.uuid4())


def _id_for(salt: bytes, key: str) -> str:
    """A repeat comes to the same id, so the match's own key keeps it from being made twice."""
    return str(uuid.UUID(bytes=hmac.digest(salt, key.encode(), "sha256")[:16], version=4))


def _view_for(player: Player, history: History, version: int) -> views.View:
    return history.view(version, seats.occupant_seen(history.at(version).match, player.id, None))
