"""The record of what operators have done."""

from typing import Annotated

from msgspec import Meta
from sqlalchemy import exists, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.database.paging import Found, Pager
from app.features.players.operator_tables import operator_actions
from domain.instants import Instant, instant
from domain.values import Value

_LATEST = Pager(operator_actions.c.number)
_PAGE = _LATEST.select(*operator_actions.c["at", "key_id", "action", "target", "reason"])


class OperatorAction(Value, frozen=True):
    """Something that was done with the key whose id is `key_id`."""

    number: int
    at: Instant
    key_id: str
    action: Annotated[str, Meta(description="Such as `ban_player` or `void_match`.")]
    target: Annotated[str | None, Meta(description="The id of what it was done to.")]
    reason: str | None


async def record(
    connection: AsyncConnection, key_id: str, action: str, target: str, reason: str | None = None
) -> None:
    """Belongs in the transaction that makes the change, so that neither is ever alone."""
    row = {"key_id": key_id, "action": action, "target": target, "reason": reason}
    await connection.execute(insert(operator_actions).values(at=func.now(), **row))


async def record_once(
    connection: AsyncConnection, key_id: str, action: str, target: str, reason: str
) -> None:
    same = (operator_actions.c.target == target) & (operator_actions.c.action == action)
    if not await connection.scalar(select(exists().where(same))):
        await record(connection, key_id, action, target, reason)


async def page_of_actions(
    database: Database, cursor: str | None, limit: int
) -> Found[OperatorAction]:
    rows, following = await _LATEST.page(database, _PAGE, cursor, limit)
    return Found(
        [OperatorAction(number, instant(at), *rest) for number, at, *rest in rows], following
    )
