"""Waiting on behalf of a player, for any of its matches and invitations."""

from typing import Self

from prometheus_client import Gauge

from app.features.inbox.changes import Changes
from app.features.matches.live.watch import Watch
from app.features.players.guards import PlayerRequest


class PlayerWatch(Watch):
    def __init__(
        self, request: PlayerRequest, gauge: Gauge, changes: Changes, subject: str
    ) -> None:
        super().__init__(request, gauge, subject)
        self.player_id = request.auth.player.id
        # Set by every wake-up, so that none is missed while its task is busy.
        self.stirred = False
        self._changes = changes

    def __enter__(self) -> Self:
        super().__enter__()
        self._holdings = self._changes.add(self.player_id, self)
        return self

    def __exit__(self, *_: object) -> None:
        self._changes.remove(self._holdings, self)
        super().__exit__()

    @property
    def ended(self) -> bool:
        return super().ended or self._changes.lost_track

    def match_changed(self, match_id: str, version: int | None) -> None:
        self.wake()

    def wake(self) -> None:
        self.stirred = True
        super().wake()

    async def until_stirred(self) -> None:
        if not self.stirred:
            await self.sleep()
        self.stirred = False
