"""Making, listing, turning off and ending webhooks."""

import base64
import secrets
from typing import Annotated, Any

from msgspec import Meta
from sqlalchemy import Row, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.database.paging import AnyRow
from app.features.feed.feed import Feed, behind
from app.features.feed.items import ITEM_TYPES, ItemType, Position
from app.features.matches.live.repeats import idempotency_of, key_reused
from app.features.players.operator_actions import record
from app.features.webhooks.courier import DELIVER
from app.features.webhooks.tables import webhooks
from app.jobs import Jobs
from app.runtime.clock import Clock
from app.runtime.ids import is_id, new_id
from domain.instants import Instant, instant
from domain.refusals import Code, InvalidInput, Refusal
from domain.values import Value

_IN_ORDER = select(webhooks).order_by(webhooks.c.created_at, webhooks.c.webhook_id)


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
    active: Annotated[bool, Meta(description="False after a 410 or a restore, or if turned off.")]
    failing_since: Instant | None
    last_error: str | None


class Webhooks:
    def __init__(self, database: Database, feed: Feed, jobs: Jobs, clock: Clock) -> None:
        self._database = database
        self._feed = feed
        self._jobs = jobs
        self._clock = clock

    async def create(
        self,
        key_id: str,
        url: str,
        types: list[ItemType] | None,
        after: Position | None,
        idempotency_key: str | None,
    ) -> CreatedWebhook:
        _require_web_address(url)
        repeat = idempotency_of(key_id, idempotency_key, (url, types, after))
        after = await self._feed.relay() if after is None else after
        await self._feed.require_position(after, "after")
        # By the operator's key too, so that no later key can have the secret shown again.
        cause = repeat and f"webhook by {key_id}: {repeat.key}"
        webhook_id, now = self._feed.id_for(cause) if cause else new_id(), self._clock()
        adding = insert(webhooks).values(
            webhook_id=webhook_id,
            url=url,
            types=list(dict.fromkeys(types or ITEM_TYPES)),
            secret="whsec_" + base64.b64encode(secrets.token_bytes(32)).decode(),
            created_at=now,
            position=after,
            active=True,
            request_digest=repeat and repeat.digest,
        )
        async with self._database.transaction() as connection:
            if (await connection.execute(adding.on_conflict_do_nothing())).rowcount:
                await record(connection, key_id, "create_webhook", webhook_id)
                await DELIVER.enqueue(connection, webhook_id)
            made = await _locked(connection, webhook_id)
        self._jobs.wake()
        if repeat and repeat.digest != made.request_digest:
            raise key_reused()
        return CreatedWebhook(webhook_id, made.url, made.types, made.secret)

    async def all(self) -> list[Webhook]:
        return [_shown(row) for row in await self._database.rows(_IN_ORDER)]

    async def set_active(self, key_id: str, webhook_id: str, active: bool) -> Webhook:
        """It goes on from its position. One that is waiting after a failure is tried at once."""
        async with self._database.transaction() as connection:
            was = await _locked(connection, webhook_id)
            if active != was.active:
                action = "turn_webhook_on" if active else "turn_webhook_off"
                await record(connection, key_id, action, webhook_id)
            elif not (active and was.failing_since):
                return _shown(was)
            await DELIVER.cancel(connection, webhook_id)  # With its back-off.
            state: dict[str, object] = {"active": active}
            if active:
                await DELIVER.enqueue(connection, webhook_id)
                state |= {"failing_since": None, "last_error": None}
            this = update(webhooks).filter_by(webhook_id=webhook_id)
            changed = (await connection.execute(this.values(state).returning(webhooks))).one()
        self._jobs.wake()
        return _shown(changed)

    async def delete(self, key_id: str, webhook_id: str) -> None:
        async with self._database.transaction() as connection:
            await _locked(connection, webhook_id)
            await connection.execute(webhooks.delete().filter_by(webhook_id=webhook_id))
            await DELIVER.cancel(connection, webhook_id)
            await record(connection, key_id, "delete_webhook", webhook_id)

    async def lags(self) -> dict[str, int]:
        """How many items of the feed each has yet to pass."""
        lagging = _IN_ORDER.with_only_columns(webhooks.c.webhook_id, behind(webhooks.c.position))
        return {row[0]: row[1] for row in await self._database.rows(lagging)}


async def turn_all_off(connection: AsyncConnection, why: str) -> int:
    """Gives the number of those that were on."""
    on = update(webhooks).where(webhooks.c.active)
    return (await connection.execute(on.values(last_error=why, active=False))).rowcount


async def _locked(connection: AsyncConnection, webhook_id: str) -> Row[Any]:
    this = select(webhooks).filter_by(webhook_id=webhook_id).with_for_update()
    if is_id(webhook_id) and (row := (await connection.execute(this)).first()):
        return row
    raise Refusal(Code.NOT_FOUND, "There is no such webhook.", "No existe ese webhook.")


def _shown(row: AnyRow) -> Webhook:
    return Webhook(
        id=row.webhook_id,
        url=row.url,
        types=row.types,
        position=row.position,
        active=row.active,
        failing_since=row.failing_since and instant(row.failing_since),
        last_error=row.last_error,
    )


def _require_web_address(url: str) -> None:
    import httpx  # Late, since it takes memory.

    try:
        parts = httpx.URL(url)
        whole = parts.scheme in ("http", "https") and parts.host and 0 < (parts.port or 80) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        whole = False
    if not whole or not url.isprintable() or " " in url:
        raise InvalidInput(
            "url", "a whole http or https URL, with no spaces", "una URL http o https, sin espacios"
        )
