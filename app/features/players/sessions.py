"""Checked tokens, cached. The cache is trusted only while the node keeps hearing of revocations."""

import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime
from functools import partial
from typing import Any

from app.database.engine import Database
from app.features.players import store
from app.features.players.operator_keys import id_of_key
from app.http.limits import count_down
from app.http.watch import Watch
from app.runtime.batch_loader import BatchLoader
from app.runtime.cache import IdentityCache
from app.runtime.hub import Hub, Topic
from app.runtime.single_flight import SingleFlight
from domain.match.commands import Player
from domain.refusals import Code, Refusal

REVOCATION_CHECK_SECONDS = 1.0
# A revoked token must stop within five seconds, also on a node that cannot reach the database.
_TRUST_SECONDS = 4.0
_MOST_CACHED = 20_000

# By the hash of a token or a key, in hexadecimal.
_REVOKED: Topic[None] = Topic("revoked")


def unauthenticated(what: str = "token") -> Refusal:
    return Refusal(Code.UNAUTHENTICATED, f"The {what} is wrong, or has been replaced.")


def banned() -> Refusal:
    return Refusal(Code.BANNED, "The operator of this server has banned this player.")


class Bearer(ABC):
    """Whoever holds one token, or one of the operator's keys."""

    def __init__(self, sessions: "Sessions", token_hash: bytes) -> None:
        self.token_hash = token_hash
        self.revoked = False
        # What its open streams and held requests wait on: a match's id, or such as "stream".
        self.waits: Counter[str] = Counter()
        self.last_request = time.monotonic()
        self._sessions = sessions

    @property
    def trusted(self) -> bool:
        """Whether this node would know by now if the token had been revoked."""
        return self._sessions.up_to_date

    def touch(self) -> None:
        self.last_request = time.monotonic()

    def attend(self, watch: Watch[Any]) -> None:
        watch.subscribe(_REVOKED, self.token_hash.hex(), watch.wake)
        self.waits[watch.subject] += 1
        watch.at_close(partial(count_down, self.waits, watch.subject))
        watch.at_close(self.touch)

    async def confirm(self) -> None:
        await self._sessions.catch_up()
        if self.revoked or not self.trusted:
            await self.check_now()

    @abstractmethod
    async def check_now(self) -> None:
        """Asks the database, and refuses if the token no longer works."""


class Session(Bearer):
    def __init__(
        self, sessions: "Sessions", token_hash: bytes, player: Player, salt: bytes
    ) -> None:
        super().__init__(sessions, token_hash)
        self.player = player
        self.salt = salt
        # The day that is stored as its last use, if this node has stored one.
        self.used_on: date | None = None

    def touch(self) -> None:
        super().touch()
        self._sessions.touched.add(self)
        self._sessions.used.add(self)

    async def check_now(self) -> None:
        await self._sessions.find(self.token_hash, afresh=True)
        if self.revoked:
            raise unauthenticated()


class Operator(Bearer):
    def __init__(self, sessions: "Sessions", token_hash: bytes, key_id: str) -> None:
        super().__init__(sessions, token_hash)
        self.key_id = key_id

    async def check_now(self) -> None:
        await self._sessions.find_operator(self.token_hash)
        if self.revoked:
            raise unauthenticated("operator's key")


class Sessions:
    def __init__(self, database: Database, hub: Hub) -> None:
        # Those heard from since presence last looked, which empties this.
        self.touched: set[Session] = set()
        # The same, since their use was last noted.
        self.used: set[Session] = set()
        self._database = database
        self._hub = hub
        self._holders = BatchLoader(partial(store.holders, database))
        self._cache: IdentityCache[bytes, Session] = IdentityCache(_MOST_CACHED)
        # Kept only so that a revocation reaches their streams.
        self._operators: dict[bytes, Operator] = {}
        self._last_check: datetime | None = None
        self._trusted_until = 0.0
        self._catching_up: SingleFlight[None, None] = SingleFlight()

    @property
    def up_to_date(self) -> bool:
        return time.monotonic() < self._trusted_until

    async def find(self, token_hash: bytes, *, afresh: bool = False) -> Session | None:
        """`None` if the token is wrong. A banned player's is refused."""
        if not (afresh or self.up_to_date):
            await self.catch_up()
        session = self._cache.get(token_hash)
        if session and self.up_to_date and not afresh:
            return session
        holder = await self._holders.of(token_hash)
        if holder and holder.banned:
            self.revoke([token_hash])
            raise banned()
        if holder and holder.pending:
            replaced = await store.take_over(self._database, holder.player.id, token_hash)
            self.revoke(replaced or ())
            holder = None if replaced is None else holder
        if holder is None:
            self.revoke([token_hash])
            return None
        return self.remember(token_hash, holder.player, holder.salt)

    async def find_operator(self, key_hash: bytes) -> Operator | None:
        """Always asks the database: a revoked key must not get to act once more."""
        if key_id := await id_of_key(self._database, key_hash):
            return self._operators.setdefault(key_hash, Operator(self, key_hash, key_id))
        self.revoke([key_hash])
        return None

    def remember(self, token_hash: bytes, player: Player, salt: bytes) -> Session:
        session = self._cache.get(token_hash) or Session(self, token_hash, player, salt)
        session.player = player
        self._cache.keep(token_hash, session)
        return session

    def revoke(self, token_hashes: Iterable[bytes]) -> None:
        for token_hash in token_hashes:
            if bearer := self._cache.get(token_hash) or self._operators.pop(token_hash, None):
                self._cache.forget(token_hash)
                bearer.revoked = True
                self._hub.publish(_REVOKED, token_hash.hex(), None)

    async def catch_up(self) -> None:
        """One query for all who wait. With one each, a node that was behind would stay behind."""
        if not self.up_to_date:
            await self._catching_up.run(None, self.follow_revocations)

    async def follow_revocations(self) -> None:
        """Also hears of bans and of new names."""
        started = time.monotonic()
        changes = await store.revocations_since(self._database, self._last_check)
        self.revoke(changes.stopped)
        for token_hash, name in changes.names.items():
            if session := self._cache.in_use.get(token_hash):
                session.player = Player(session.player.id, name)
        self._last_check, self._trusted_until = changes.until, started + _TRUST_SECONDS
