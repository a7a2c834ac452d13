"""Delivers one webhook's items in order, for as long as this node has its lease."""

import asyncio
import random
from datetime import timedelta
from typing import Any

import httpx
import msgspec
from sqlalchemy import Row, func, update

from app.database.engine import Database
from app.features.feed.feed import Feed
from app.features.feed.items import FeedItem, Wanted, reached, read_items
from app.features.webhooks.sending import Failure, new_client, send
from app.features.webhooks.tables import LEASE, webhooks
from app.runtime.clock import Clock
from app.runtime.logs import log

_RENEW_SECONDS = 1.5
_LONGEST_BACK_OFF_SECONDS = 600
_JITTER = 0.8
# An item's summary is as it stands now, so one that was read longer ago than this is read again.
_FRESH_SECONDS = 1.0
_PAGE = 50


def back_off(failures: int) -> timedelta:
    """1 s after the first failure, and twice as long after each. It never gives up."""
    return timedelta(seconds=min(2 ** min(failures - 1, 20), _LONGEST_BACK_OFF_SECONDS))


class _LeaseLost(Exception):
    """The webhook has been deleted, or another node has taken it over."""


class Courier:
    def __init__(self, database: Database, feed: Feed, clock: Clock, webhook: Row[Any]) -> None:
        self._database = database
        self._feed = feed
        self._clock = clock
        self._webhook = webhook
        self._wanted = Wanted(tuple(webhook.types))
        self._position: int = webhook.position
        self._failures: int = webhook.failures

    async def deliver_all(self) -> None:
        """Until it is up to date, or an attempt fails."""
        try:
            async with new_client() as client:
                failure = None
                while not failure and self._position < self._feed.latest:
                    failure = await self._deliver_page(client)
            await (self._back_off(failure) if failure else self._save(due_at=self._clock()))
        except _LeaseLost:
            pass

    async def _deliver_page(self, client: httpx.AsyncClient) -> Failure | None:
        latest, loop = self._feed.latest, asyncio.get_running_loop()
        items = await read_items(self._database, self._wanted, self._position, _PAGE)
        stale_at = loop.time() + _FRESH_SECONDS
        for item in items:
            if failure := await self._attempt(client, item):
                return failure
            self._position, self._failures = item.position, 0
            await self._renew(failing_since=None, last_error=None)
            if loop.time() > stale_at:
                return None
        self._position = reached(items, _PAGE, latest)
        return None

    async def _attempt(self, client: httpx.AsyncClient, item: FeedItem) -> Failure | None:
        hook, body = self._webhook, msgspec.json.encode(item)
        # With its time, since a failover that loses items gives the same positions to other items.
        message_id = self._feed.id_for(f"webhook {hook.webhook_id} {item.position} {item.at}")
        attempt = asyncio.create_task(
            send(client, hook.url, hook.secret, message_id, body, self._clock())
        )
        try:
            while not (await asyncio.wait([attempt], timeout=_RENEW_SECONDS))[0]:
                await self._renew()
            return attempt.result()
        finally:
            attempt.cancel()

    async def _back_off(self, failure: Failure) -> None:
        self._failures += 1
        now, webhook_id = self._clock(), self._webhook.webhook_id
        # Spread out, so that webhooks which failed together do not all come back together.
        pause = max(back_off(self._failures) * random.uniform(_JITTER, 1), failure.retry_after)
        await self._save(
            due_at=None if failure.gone else now + pause,
            failing_since=func.coalesce(webhooks.c.failing_since, now),
            last_error=failure.error,
        )
        if failure.gone or self._failures == 1:
            event = "webhook_turned_off" if failure.gone else "webhook_failing"
            log.warning(event, webhook_id=webhook_id, error=failure.error)

    async def _renew(self, **values: object) -> None:
        await self._save(due_at=self._clock() + LEASE, **values)

    async def _save(self, **values: object) -> None:
        hook = self._webhook
        saving = (
            update(webhooks)
            .where(webhooks.c.webhook_id == hook.webhook_id, webhooks.c.courier == hook.courier)
            .values(position=self._position, failures=self._failures, **values)
        )
        if not await self._database.rows(saving.returning(webhooks.c.webhook_id)):
            raise _LeaseLost
