"""Tells those who wait for a player when its matches or its invitations change.

It keeps only ids and versions, and only for players that somebody on this node is waiting for.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Protocol

from sqlalchemy import any_, bindparam, select
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.columns import Id
from app.database.engine import Database, Unavailable
from app.eventstore import tables
from app.eventstore.projections.player_matches import PLAYER_MATCHES, player_matches
from app.features.matches.live.live_match import LiveMatch
from app.features.matches.live.match_cache import CUT_OFF_SECONDS, WATCH_CHECK_SECONDS
from app.features.matches.live.notifications import Notifications
from domain.match.state import Match

_PLAYERS_AT_ONCE = 200

# From players' ids to pairs of a player and a match that it is invited to.
Invitations = Callable[[Sequence[str]], Awaitable[Iterable[tuple[str, str]]]]

_OPEN = select(*player_matches.c["player_id", "match_id"]).where(
    player_matches.c.player_id == any_(bindparam("player_ids", type_=ARRAY(Id))),
    player_matches.c.status.in_(["lobby", "playing"]),
)
_VERSIONS = select(*tables.matches.c["match_id", "version"]).where(
    tables.among(tables.matches.c.match_id)
)


def players_of(match: Match) -> set[str]:
    """Those who have the match in their lists."""
    return {row.player_id for row in PLAYER_MATCHES.rows(match)}  # type: ignore[attr-defined]


class Waiter(Protocol):
    def match_changed(self, match_id: str, version: int | None) -> None:
        """One of the player's matches, or one that just was. The version may be unknown."""

    def wake(self) -> None:
        """Something else about the player has changed, or this node has lost track of it."""


class Holdings:
    """One player's matches that are not over and its open invitations, each with its version."""

    __slots__ = ("invitations", "matches", "newcomers", "player_id", "waiters")

    def __init__(self, player_id: str) -> None:
        self.player_id = player_id
        self.matches: dict[str, int] = {}
        self.invitations: dict[str, int] = {}
        self.waiters: set[Waiter] = set()
        # They become waiters at the next reading, and are then told of every match.
        self.newcomers: set[Waiter] = set()

    def tell(self, match_id: str, version: int | None) -> None:
        for waiter in self.waiters:
            waiter.match_changed(match_id, version)

    def wake(self) -> None:
        for waiter in (*self.waiters, *self.newcomers):
            waiter.wake()


class Changes:
    def __init__(self, database: Database, news: Notifications) -> None:
        self.invitations: list[Invitations] = []
        self.lost_track = False
        self._database = database
        self._news = news
        self._by_player: dict[str, Holdings] = {}
        self._by_match: dict[str, set[Holdings]] = {}
        # The players to read again at once.
        self._stale: dict[str, None] = {}
        self._pending = asyncio.Event()
        self._read_at = time.monotonic()

    def add(self, player_id: str, waiter: Waiter) -> Holdings:
        holdings = self._by_player.setdefault(player_id, Holdings(player_id))
        holdings.newcomers.add(waiter)
        self._read_soon(player_id)
        return holdings

    def remove(self, holdings: Holdings, waiter: Waiter) -> None:
        holdings.waiters.discard(waiter)
        holdings.newcomers.discard(waiter)
        if not (holdings.waiters or holdings.newcomers):
            self._index(holdings, {}, {})
            del self._by_player[holdings.player_id]

    def announce(self, player_ids: Iterable[str], match_id: str = "") -> None:
        """Tells every node of a change that no entry shows. Call it after the commit."""
        for player_id in player_ids:
            self.hear_of(player_id, match_id)
            self._news.tell_of(player_id, match_id)

    def committed(self, live: LiveMatch) -> None:
        match, match_id = live.latest, live.header.match_id
        self.hear(match_id, match.version)
        if match.version == 1:
            self.announce(players_of(match), match_id)
            self.announce(match.invited)
        elif (before := live.at(match.version - 1).match).status == "lobby":
            self.announce(players_of(before) ^ players_of(match), match_id)

    def hear(self, match_id: str, version: int) -> None:
        for holdings in self._by_match.get(match_id, ()):
            if match_id in holdings.invitations:
                self._read_soon(holdings.player_id)
            if holdings.matches.get(match_id, version) < version:
                holdings.matches[match_id] = version
                holdings.tell(match_id, version)

    def hear_of(self, player_id: str, match_id: str) -> None:
        if holdings := self._by_player.get(player_id):
            if match_id:
                holdings.tell(match_id, None)
            self._read_soon(player_id)

    async def keep_up(self) -> None:
        """Reads each player when there is news of it, and all of them in case news was lost."""
        try:
            while True:
                await self._make_round()
        except Unavailable:
            if time.monotonic() >= self._read_at + CUT_OFF_SECONDS:
                self.lost_track = True
                for holdings in self._by_player.values():
                    holdings.wake()
            raise

    async def _make_round(self) -> None:
        unread, until = iter([*self._by_player]), time.monotonic() + WATCH_CHECK_SECONDS
        while (routine := list(islice(unread, _PLAYERS_AT_ONCE))) or time.monotonic() < until:
            if not (routine or self._stale):
                self._pending.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._pending.wait(), until - time.monotonic())
            urgent = list(islice(self._stale, _PLAYERS_AT_ONCE))
            for player_id in urgent:
                del self._stale[player_id]
            await self._read({*urgent, *routine})
            self._read_at, self.lost_track = time.monotonic(), False

    async def _read(self, player_ids: set[str]) -> None:
        asked = {self._by_player[each] for each in player_ids & self._by_player.keys()}
        if not asked:
            return
        newcomers = {holdings: set(holdings.newcomers) for holdings in asked}
        ids = [holdings.player_id for holdings in asked]
        seated = await self._database.rows(_OPEN, {"player_ids": ids})
        invited = [pair for source in self.invitations for pair in await source(ids)]
        versions = await self._versions({match_id for _, match_id in (*seated, *invited)})
        matches, invitations = _by_player(seated, versions), _by_player(invited, versions)
        for holdings in asked:
            if self._by_player.get(player_id := holdings.player_id) is holdings:
                self._take(holdings, matches.get(player_id, {}), invitations.get(player_id, {}))
                _welcome(holdings, newcomers[holdings] & holdings.newcomers)

    async def _versions(self, match_ids: set[str]) -> dict[str, int]:
        given = {"match_ids": [*match_ids]}
        rows = await self._database.rows(_VERSIONS, given) if match_ids else ()
        return {row.match_id: row.version for row in rows}

    def _take(
        self, holdings: Holdings, matches: dict[str, int], invitations: dict[str, int]
    ) -> None:
        if matches == holdings.matches and invitations == holdings.invitations:
            return
        for match_id in holdings.matches.keys() - matches.keys():
            holdings.tell(match_id, None)
        for match_id, version in matches.items():
            known = holdings.matches.get(match_id)
            if version != known:
                # News of a match that was not yet indexed may have passed since it was read.
                holdings.tell(match_id, None if known is None else version)
        if invitations != holdings.invitations:
            holdings.wake()
        self._index(holdings, matches, invitations)

    def _index(
        self, holdings: Holdings, matches: dict[str, int], invitations: dict[str, int]
    ) -> None:
        before, after = {*holdings.matches, *holdings.invitations}, {*matches, *invitations}
        for match_id in after - before:
            self._by_match.setdefault(match_id, set()).add(holdings)
        for match_id in before - after:
            self._by_match[match_id].discard(holdings)
            if not self._by_match[match_id]:
                del self._by_match[match_id]
        holdings.matches, holdings.invitations = matches, invitations

    def _read_soon(self, player_id: str) -> None:
        self._stale[player_id] = None
        self._pending.set()


def _by_player(
    pairs: Iterable[Sequence[str]], versions: dict[str, int]
) -> dict[str, dict[str, int]]:
    found: dict[str, dict[str, int]] = {}
    for player_id, match_id in pairs:
        if match_id in versions:
            found.setdefault(player_id, {})[match_id] = versions[match_id]
    return found


def _welcome(holdings: Holdings, newcomers: set[Waiter]) -> None:
    holdings.newcomers -= newcomers
    holdings.waiters |= newcomers
    for waiter in newcomers:
        for match_id in holdings.matches:
            waiter.match_changed(match_id, None)
        waiter.wake()
