"""Asks other nodes for the entries of the matches that somebody here is waiting for."""

from app.features.matches.topics import ENTRY, FOLLOW, MATCH_CHANGED, NEW_WRITER, NEWS, UNFOLLOW
from app.runtime.background import Chore
from app.runtime.hub import EVERY, RESYNC_SECONDS, Hub


class Following:
    def __init__(self, hub: Hub, node_id: str) -> None:
        self._hub, self._node_id = hub, node_id
        self._asked: set[str] = set()
        # Not as each watch closes, since a long-poll is back in a moment.
        self.chore = Chore("unfollow", self._drop_unwanted, RESYNC_SECONDS)
        hub.subscribe(NEWS, EVERY, lambda match_id, news: hub.publish(ENTRY, match_id, news[0]))
        hub.subscribe(NEW_WRITER, EVERY, self._answer)

    def follow(self, match_id: str, version: int) -> None:
        if match_id not in self._asked:
            self.ask_again(match_id, version)

    def ask_again(self, match_id: str, version: int) -> None:
        """An entry has come by a slower way, so its writer may not know of this node."""
        self._asked.add(match_id)
        self._hub.send(FOLLOW, match_id, (version, self._node_id))

    def _answer(self, match_id: str, writer: tuple[int, str]) -> None:
        version, node_id = writer
        if match_id in self._asked:
            self._hub.send(FOLLOW, match_id, (version, self._node_id), to=node_id)

    async def _drop_unwanted(self) -> None:
        keys = self._hub.keys
        for match_id in self._asked.difference(keys(MATCH_CHANGED), keys(ENTRY)):
            self._asked.remove(match_id)
            self._hub.send(UNFOLLOW, match_id, self._node_id)
