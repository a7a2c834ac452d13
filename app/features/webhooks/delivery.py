"""Hands each webhook that has items waiting to one node's courier.

That node holds a lease in the webhook's row, and no connection to the database, while it waits.
"""

from sqlalchemy import bindparam, select, update

from app.database.engine import Database
from app.features.feed.feed import LATEST, Feed
from app.features.webhooks.tables import LEASE, webhooks
from app.runtime.background import Background
from app.runtime.clock import Clock
from app.runtime.ids import new_id

DISPATCH_SECONDS = 0.1
# How soon a retry, or the webhook of a node that died, is noticed. A new item is at once.
_LOOK_SECONDS = 0.5

_due = (webhooks.c.due_at <= bindparam("now")) & (webhooks.c.position < LATEST.scalar_subquery())
_ANY_DUE = select(webhooks.c.webhook_id).where(_due).limit(1)
_CLAIM = (
    update(webhooks)
    .where(_due)
    .values(due_at=bindparam("until"), courier=bindparam("lease"))
    .returning(*webhooks.c)
)


class Dispatcher:
    def __init__(
        self, database: Database, feed: Feed, background: Background, clock: Clock
    ) -> None:
        self._database = database
        self._feed = feed
        self._background = background
        self._clock = clock

    async def make_round(self) -> None:
        latest, now = self._feed.latest, self._clock()
        if await self._database.rows(_ANY_DUE, {"now": now}):
            # Imported late: httpx takes memory, and most servers have no webhook.
            from app.features.webhooks.courier import Courier

            lease = {"now": now, "until": now + LEASE, "lease": new_id()}
            for row in await self._database.rows(_CLAIM, lease):
                courier = Courier(self._database, self._feed, self._clock, row)
                self._background.start(courier.deliver_all)
        await self._feed.wait_past(latest, _LOOK_SECONDS)
