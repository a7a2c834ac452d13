"""The matches and invitations of each player that somebody on this node is waiting for."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import any_, bindparam, select
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.columns import Id
from app.database.engine import Database
from app.eventstore import tables
from app.eventstore.projections.player_matches import player_matches
from app.features.lobbies import open_invitations
from app.features.matches.live.following import Following
from app.features.matches.topics import ENTRY, PLAYER_CHANGED
from app.http.watch import Watch
from app.runtime.background import Chore
from app.runtime.hub import EVERY, RESYNC_SECONDS, Hub, Topic

_PLAYERS_AT_ONCE = 200

_OPEN = select(*player_matches.c["player_id", "match_id"]).where(
    player_matches.c.player_id == any_(bindparam("player_ids", type_=ARRAY(Id))),
    player_matches.c.status.in_(["lobby", "playing"]),
)
_VERSIONS = select(*tables.matches.c["match_id", "version"]).where(
    tables.among(tables.matches.c.match_id)
)


class Moved(NamedTuple):
    """One of the player's matches, or one that just was. The version may be unknown."""

    match_id: str
    version: int | None = None


# By a player's id. With `None`, something other than a match may have changed.
INBOX_CHANGED: Topic[Moved | None] = Topic("inbox")


class Inbox:
    """One player's matches that are not over and its open invitations, each with its version."""

    __slots__ = ("answered", "asked", "invitations", "matches", "player_id", "subscriptions")

    def __init__(self, player_id: str) -> None:
        self.player_id = player_id
        self.matches: dict[str, int] = {}
        self.invitations: dict[str, int] = {}
        # How many readings have been asked for, and how many of those the last one served.
        self.asked = self.answered = 0
        # The way to end each, by the match's id.
        self.subscriptions: dict[str, Callable[[], None]] = {}


class Inboxes:
    def __init__(self, database: Database, hub: Hub, following: Following) -> None:
        self._database = database
        self._following = following
        self._hub = hub
        self._by_player: dict[str, Inbox] = {}
        # A dictionary as a set that keeps its order.
        self._stale: dict[Inbox, None] = {}
        # Or an older reading could overwrite a newer.
        self._reading = asyncio.Lock()
        self.chore = Chore("inboxes", self._read_stale, RESYNC_SECONDS)
        hub.subscribe(PLAYER_CHANGED, EVERY, self._player_changed)

    def open(self, player_id: str, watch: Watch[Any]) -> Inbox:
        """It is read afresh, which wakes the watch, and is kept while any watch is open."""
        inbox = self._by_player.setdefault(player_id, Inbox(player_id))
        watch.at_close(partial(self._close, inbox))
        self._read_soon(inbox)
        return inbox

    async def read_all(self) -> None:
        inboxes = [*self._by_player.values()]
        for start in range(0, len(inboxes), _PLAYERS_AT_ONCE):
            await self._read(inboxes[start : start + _PLAYERS_AT_ONCE])

    def _close(self, inbox: Inbox) -> None:
        if not self._hub.has(INBOX_CHANGED, inbox.player_id):
            self._hold(inbox, {}, {})
            self._stale.pop(inbox, None)
            del self._by_player[inbox.player_id]

    def _player_changed(self, player_id: str, match_id: str) -> None:
        if inbox := self._by_player.get(player_id):
            if match_id:
                self._hub.publish(INBOX_CHANGED, player_id, Moved(match_id))
            self._read_soon(inbox)

    def _entry_added(self, inbox: Inbox, match_id: str, version: int) -> None:
        if match_id in inbox.invitations:
            self._read_soon(inbox)
        if inbox.matches.get(match_id, version) < version:
            inbox.matches[match_id] = version
            self._hub.publish(INBOX_CHANGED, inbox.player_id, Moved(match_id, version))

    def _read_soon(self, inbox: Inbox) -> None:
        inbox.asked += 1
        self._stale[inbox] = None
        self.chore.wake()

    async def _read_stale(self) -> None:
        while inboxes := list(islice(self._stale, _PLAYERS_AT_ONCE)):
            for inbox in inboxes:
                del self._stale[inbox]
            await self._read(inboxes)

    async def _read(self, inboxes: list[Inbox]) -> None:
        async with self._reading:
            asked = {inbox: inbox.asked for inbox in inboxes}
            ids = [inbox.player_id for inbox in inboxes]
            seated = await self._database.rows(_OPEN, {"player_ids": ids})
            invited = await open_invitations.of_players(self._database, ids)
            versions = await self._versions({match_id for _, match_id in (*seated, *invited)})
        matches, invitations = _by_player(seated, versions), _by_player(invited, versions)
        for inbox in inboxes:
            if self._by_player.get(player_id := inbox.player_id) is inbox:
                self._take(
                    inbox, matches.get(player_id, {}), invitations.get(player_id, {}), asked[inbox]
                )

    async def _versions(self, match_ids: set[str]) -> dict[str, int]:
        given = {"match_ids": [*match_ids]}
        rows = await self._database.rows(_VERSIONS, given) if match_ids else ()
        return {row.match_id: row.version for row in rows}

    def _take(
        self, inbox: Inbox, matches: dict[str, int], invitations: dict[str, int], asked: int
    ) -> None:
        tell = partial(self._hub.publish, INBOX_CHANGED, inbox.player_id)
        for match_id in inbox.matches.keys() - matches.keys():
            tell(Moved(match_id))
        for match_id, version in matches.items():
            if version != (known := inbox.matches.get(match_id)):
                # With no subscription to it yet, an entry may have passed since it was read.
                tell(Moved(match_id, None if known is None else version))
        had = inbox.matches | inbox.invitations
        for match_id, version in (matches | invitations).items():
            if match_id not in had:
                self._following.follow(match_id, version)
            elif version > had[match_id]:
                self._following.ask_again(match_id, version)
        if invitations != inbox.invitations or asked > inbox.answered:
            tell(None)
        inbox.answered = asked
        self._hold(inbox, matches, invitations)

    def _hold(self, inbox: Inbox, matches: dict[str, int], invitations: dict[str, int]) -> None:
        inbox.matches, inbox.invitations = matches, invitations
        held, subscriptions = {*matches, *invitations}, inbox.subscriptions
        for match_id in held - subscriptions.keys():
            added = partial(self._entry_added, inbox)
            subscriptions[match_id] = self._hub.subscribe(ENTRY, match_id, added)
        for match_id in subscriptions.keys() - held:
            subscriptions.pop(match_id)()


def _by_player(
    pairs: Iterable[Sequence[str]], versions: dict[str, int]
) -> dict[str, dict[str, int]]:
    found: dict[str, dict[str, int]] = {}
    for player_id, match_id in pairs:
        if match_id in versions:
            found.setdefault(player_id, {})[match_id] = versions[match_id]
    return found
