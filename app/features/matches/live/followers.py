"""Sends a match's entries to the nodes that follow it, and to no others.

A node that writes to a match for the first time cannot know which those are. So it tells every
node that once, and those that follow the match answer.
"""

from collections.abc import Collection

from app.database.notifications import Notifications
from app.eventstore.append import Append
from app.features.matches.live import news
from app.features.matches.live.live_match import LiveMatch
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.topics import FOLLOW, NEW_WRITER, NEWS, UNFOLLOW
from app.runtime.hub import EVERY, Hub


class Followers:
    def __init__(self, cache: MatchCache, hub: Hub, notifications: Notifications) -> None:
        self._cache, self._hub, self._notifications = cache, hub, notifications
        hub.subscribe(FOLLOW, EVERY, self._add)
        hub.subscribe(UNFOLLOW, EVERY, self._remove)

    def tell(self, live: LiveMatch, append: Append) -> None:
        """Of an entry that this node has just committed."""
        match_id, version = live.header.match_id, append.step.entry.version
        followers: Collection[str] = live.followers
        if not (live.written and self._notifications.listening):
            self._hub.send(NEW_WRITER, match_id, (version, self._notifications.node_id))
            followers = [EVERY]
        if followers and append.before:
            sealed = news.seal(append.header, append.before, append.step, append.idempotency)
            for node in followers:
                self._hub.send(NEWS, match_id, (version, sealed), to=node)
        live.written = version

    def _add(self, match_id: str, follower: tuple[int, str]) -> None:
        version, node = follower
        if live := self._cache.held(match_id):
            live.followers |= {node}
            # It was written while the request was on its way.
            if live.written > version:
                self._hub.send(NEWS, match_id, (live.written, ""), to=node)

    def _remove(self, match_id: str, node: str) -> None:
        if live := self._cache.held(match_id):
            live.followers -= {node}
