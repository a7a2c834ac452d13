"""The job that delivers a webhook's items in order."""

import time
from collections.abc import Sequence
from datetime import datetime
from http import HTTPStatus

import msgspec
from sqlalchemy import Text, bindparam, cast, func, select, update
from standardwebhooks import Webhook as Signer

from app.database.engine import Database
from app.database.paging import AnyRow
from app.features.feed.feed import LATEST, Feed
from app.features.feed.items import Position, Wanted, reached, read_items
from app.features.webhooks.tables import webhooks
from app.jobs import Again, Failed, Kind, Run
from app.jobs.delivery import delivering
from app.jobs.tables import jobs
from app.runtime import pacing
from app.runtime.clock import Clock
from app.runtime.logs import log

# By a webhook's id.
DELIVER = Kind[None]("deliver_webhook")
# An item's summary is as it stands now, so one that was read longer ago than this is read again.
_FRESH_SECONDS = 1.0
_PAGE = 50

_HAS_ITEMS = jobs.c.key.in_(
    select(cast(webhooks.c.webhook_id, Text)).where(webhooks.c.active, webhooks.c.position < LATEST)
)
_this = (webhooks.c.webhook_id == bindparam("id")) & webhooks.c.active
_READ = select(webhooks, LATEST.label("latest")).where(_this)
# It changes nothing if the webhook is off, or another node has got further.
_SAVE = (
    update(webhooks).where(_this, webhooks.c.position == bindparam("was")).returning(*webhooks.c)
)
_MOVE_ON = _SAVE.values(position=bindparam("reached"), failing_since=None, last_error=None)
_NOTE_FAILURE = _SAVE.values(
    failing_since=func.coalesce(webhooks.c.failing_since, bindparam("now")),
    last_error=bindparam("error"),
    active=bindparam("on"),
)


class Courier:
    def __init__(self, database: Database, feed: Feed, clock: Clock) -> None:
        self._database = database
        self._feed = feed
        self._clock = clock
        self.job = delivering(DELIVER, self._deliver_page, _HAS_ITEMS)

    async def _deliver_page(self, run: Run[None]) -> Again[None] | None:
        from app.jobs import sending

        if not (found := await self._database.rows(_READ, {"id": run.key})):
            return None
        [hook], stale_at = found, time.monotonic() + _FRESH_SECONDS
        # After a failure it takes one item, and a success with that ends the back-off.
        most, latest = 1 if run.failures else _PAGE, hook.latest
        items = await read_items(self._database, Wanted(tuple(hook.types)), hook.position, most)
        async with sending.new_client() as client:
            for item in items:
                await pacing.take_turn()
                # With its time, since a failover that loses items gives their positions to others.
                message_id = self._feed.id_for(f"webhook {run.key} {item.position} {item.at}")
                body, now = msgspec.json.encode(item), self._clock()
                headers = _headers(hook.secret, message_id, body, now)
                if failure := await sending.send(client, hook.url, headers, body, now):
                    await self._note(hook, failure.error, gone := failure.status == HTTPStatus.GONE)
                    if gone:
                        return None
                    raise Failed(failure.error, failure.retry_after)
                if not (found := await self._move_on(hook, item.position)):
                    return None
                [hook] = found
                if time.monotonic() > stale_at:
                    return Again()
        if (position := reached(items, most, latest)) > hook.position:
            await self._move_on(hook, position)
        return Again() if position < latest else None

    async def _move_on(self, hook: AnyRow, position: Position) -> Sequence[AnyRow]:
        given = {"id": hook.webhook_id, "was": hook.position, "reached": position}
        return await self._database.rows(_MOVE_ON, given)

    async def _note(self, hook: AnyRow, error: str, gone: bool) -> None:
        given = {"id": hook.webhook_id, "was": hook.position, "now": self._clock()}
        await self._database.rows(_NOTE_FAILURE, given | {"error": error, "on": not gone})
        if gone or not hook.failing_since:
            event = "webhook_turned_off" if gone else "webhook_failing"
            log.warning(event, webhook_id=hook.webhook_id, error=error)


def _headers(secret: str, message_id: str, body: bytes, now: datetime) -> dict[str, str]:
    return {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(secret).sign(message_id, now, body.decode()),
    }
