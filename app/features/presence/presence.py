"""Each node publishes who is present on it, and writes only when somebody comes or goes."""

import time
from collections.abc import Collection

from app.database.engine import Database
from app.features.players.sessions import Session, Sessions
from app.features.presence import store
from app.features.presence.store import ANYWHERE, STREAM

PUBLISH_SECONDS = 0.5
LINGER_SECONDS = store.LINGER.total_seconds()
# Now and then all is written again, in case the table was restored from a backup.
_REPLACE_SECONDS = 300


class Presence:
    def __init__(self, database: Database, sessions: Sessions, node_id: str) -> None:
        self._database = database
        self._sessions = sessions
        self._node_id = node_id
        # By player: the sessions that are waiting, or were lately heard from.
        self._here: dict[str, set[Session]] = {}
        # A wait begins and ends with a request, so only these players' places can change.
        self._active: set[str] = set()
        self._published: dict[str, set[str]] = {}
        self._replace_at = 0.0

    async def present(self, player_ids: Collection[str], match_id: str) -> set[str]:
        counted = (match_id, STREAM, ANYWHERE)
        elsewhere = await store.on_other_nodes(self._database, self._node_id, player_ids, counted)
        self._take_note()
        return elsewhere | {each for each in player_ids if self._places(each).intersection(counted)}

    async def publish(self) -> None:
        changed, now = self._changes(), time.monotonic()
        replace_at = self._replace_at
        # If a write fails, nobody knows what the table holds.
        self._replace_at = 0.0
        if now >= replace_at:
            await store.replace(self._database, self._node_id, self._published)
            replace_at = now + _REPLACE_SECONDS
        elif changed:
            places = {each: self._published.get(each, set()) for each in changed}
            await store.amend(self._database, self._node_id, places)
        self._replace_at = replace_at

    def _take_note(self) -> None:
        while self._sessions.touched:
            session = self._sessions.touched.pop()
            self._here.setdefault(session.player.id, set()).add(session)
            self._active.add(session.player.id)

    def _changes(self) -> list[str]:
        """Brings `_published` up to date, and gives the players for whom it changed."""
        self._take_note()
        changed = []
        for player_id in [*self._active]:
            # Asked first, or time could run out between the two and leave it present for ever.
            lingers = any(map(_lingers, self._here[player_id]))
            places = self._places(player_id)
            if places != self._published.pop(player_id, set()):
                changed.append(player_id)
            if places:
                self._published[player_id] = places
            if not lingers:
                self._active.remove(player_id)
                if waiting := {each for each in self._here.pop(player_id) if each.waits}:
                    self._here[player_id] = waiting
        return changed

    def _places(self, player_id: str) -> set[str]:
        sessions = self._here.get(player_id, ())
        waits = {place for session in sessions for place in session.waits}
        if any(map(_lingers, sessions)):
            # Its matches go without saying, so a player who polls after each move changes nothing.
            return {ANYWHERE} | (waits & {STREAM})
        return waits


def _lingers(session: Session) -> bool:
    return not session.revoked and time.monotonic() < session.last_request + LINGER_SECONDS
