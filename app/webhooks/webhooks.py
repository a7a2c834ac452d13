"""Making, listing and ending webhooks."""

import base64
import secrets
from typing import Annotated

from msgspec import Meta
from sqlalchemy import insert, select

from app.clock import Clock
from app.database.engine import Database
from app.feed.feed import Feed
from app.feed.items import ITEM_TYPES, ItemType
from app.ids import is_id, new_id
from app.operators.actions import record
from app.webhooks.tables import webhooks
from domain.instants import Instant, instant
from domain.refusals import Code, InvalidInput, Refusal
from domain.values import Value


class CreatedWebhook(Value, frozen=True):
    """A new webhook. Keep the `secret`, which verifies its messages: it is shown only this once."""

    id: str
    url: str
    types: list[ItemType]
    secret: str


class Webhook(Value, frozen=True):
    """Where the feed is pushed to. `failing_since` and `last_error` are `null` while it is well."""

    id: str
    url: str
    types: list[ItemType]
    position: Annotated[int, Meta(description="All its items up to here have been delivered.")]
    active: Annotated[bool, Meta(description="False once its URL has answered 410.")]
    failing_since: Instant | None
    last_error: str | None


class Webhooks:
    def __init__(self, database: Database, feed: Feed, clock: Clock) -> None:
        self._database = database
        self._feed = feed
        self._clock = clock

    async def create(
        self, key_id: str, url: str, types: list[ItemType] | None, after: int | None
    ) -> CreatedWebhook:
        _require_web_address(url)
        after = await self._feed.relay() if after is None else after
        await self._feed.require_position(after, "after")
        secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
        made = CreatedWebhook(new_id(), url, list(dict.fromkeys(types or ITEM_TYPES)), secret)
        now = self._clock()
        row = insert(webhooks).values(
            webhook_id=made.id,
            url=url,
            types=made.types,
            secret=secret,
            created_at=now,
            position=after,
            due_at=now,
            failures=0,
        )
        async with self._database.transaction() as connection:
            await connection.execute(row)
            await record(connection, key_id, "create_webhook", made.id)
        return made

    async def all(self) -> list[Webhook]:
        in_order = select(webhooks).order_by(webhooks.c.created_at, webhooks.c.webhook_id)
        return [
            Webhook(
                id=row.webhook_id,
                url=row.url,
                types=row.types,
                position=row.position,
                active=row.due_at is not None,
                failing_since=row.failing_since and instant(row.failing_since),
                last_error=row.last_error,
            )
            for row in await self._database.rows(in_order)
        ]

    async def delete(self, key_id: str, webhook_id: str) -> None:
        if is_id(webhook_id):
            async with self._database.transaction() as connection:
                ending = webhooks.delete().where(webhooks.c.webhook_id == webhook_id)
                if (await connection.execute(ending)).rowcount:
                    await record(connection, key_id, "delete_webhook", webhook_id)
                    return
        raise Refusal(Code.NOT_FOUND, "There is no such webhook.", "No existe ese webhook.")

    async def lags(self) -> dict[str, int]:
        """How many items of the feed each has yet to pass."""
        listed, latest = await self.all(), await self._feed.relay()
        return {each.id: latest - each.position for each in listed}


def _require_web_address(url: str) -> None:
    import httpx  # Late, as the courier is.

    try:
        parts = httpx.URL(url)
        whole = parts.scheme in ("http", "https") and parts.host and 0 < (parts.port or 80) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        whole = False
    if not whole or not url.isprintable() or " " in url:
        raise InvalidInput(
            "url", "a whole http or https URL, with no spaces", "una URL http o https, sin espacios"
        )
