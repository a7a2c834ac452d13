"""Checked tokens, cached. The cache is trusted only while the node keeps hearing of revocations."""

import hashlib
import time
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime

from app.cache import IdentityCache
from app.database.engine import Database
from app.players import store
from domain.match.commands import Player
from domain.refusals import Code, Refusal

REVOCATION_CHECK_SECONDS = 1.0
# A revoked token must stop within five seconds, also on a node that cannot reach the database.
_TRUST_SECONDS = 4.0
_MOST_CACHED = 20_000


def digest(secret: str) -> bytes:
    # Tokens and tickets are 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).digest()


def unauthenticated(what: str = "token") -> Refusal:
    return Refusal(Code.UNAUTHENTICATED, f"The {what} is wrong, or has been replaced.")


class Session:
    """One token, and the player that it stands for."""

    def __init__(
        self, sessions: "Sessions", token_hash: bytes, player: Player, salt: bytes
    ) -> None:
        self.token_hash = token_hash
        self.player = player
        self.salt = salt
        self.revoked = False
        # Each is called if the token is revoked.
        self.watchers: set[Callable[[], None]] = set()
        # What its open streams and held requests wait on: a match's id, or `None` for the player.
        self.waits: Counter[str | None] = Counter()
        self.last_request = time.monotonic()
        self._sessions = sessions

    @property
    def trusted(self) -> bool:
        """Whether this node would know by now if the token had been revoked."""
        return self._sessions.up_to_date

    async def confirm(self) -> None:
        if not self.trusted:
            await self._sessions.find(self.token_hash)
        if self.revoked:
            raise unauthenticated()


class Sessions:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: IdentityCache[bytes, Session] = IdentityCache(_MOST_CACHED)
        self._last_check: datetime | None = None
        self._trusted_until = 0.0

    @property
    def up_to_date(self) -> bool:
        return time.monotonic() < self._trusted_until

    def in_use(self) -> list[Session]:
        return list(self._cache.in_use.values())

    async def find(self, token_hash: bytes) -> Session | None:
        session = self._cache.get(token_hash)
        if session and self.up_to_date:
            return session
        holder = await store.holder(self._database, token_hash)
        if holder and holder.pending:
            replaced = await store.take_over(self._database, holder.player.id, token_hash)
            self.revoke(replaced or ())
            holder = None if replaced is None else holder
        if holder is None:
            self.revoke([token_hash])
            return None
        return self.remember(token_hash, holder.player, holder.salt)

    def remember(self, token_hash: bytes, player: Player, salt: bytes) -> Session:
        session = self._cache.get(token_hash) or Session(self, token_hash, player, salt)
        self._cache.keep(token_hash, session)
        return session

    def revoke(self, token_hashes: Iterable[bytes]) -> None:
        for token_hash in token_hashes:
            if session := self._cache.get(token_hash):
                self._cache.forget(token_hash)
                session.revoked = True
                for wake in session.watchers:
                    wake()

    async def follow_revocations(self) -> None:
        started = time.monotonic()
        self._last_check, revoked = await store.revoked_since(self._database, self._last_check)
        self.revoke(revoked)
        self._trusted_until = started + _TRUST_SECONDS
