"""The record of what operators have done."""

from typing import Annotated

from msgspec import Meta
from sqlalchemy import func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.operators.tables import operator_actions
from domain.instants import Instant, instant
from domain.values import Value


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


async def latest_actions(database: Database, before: int | None, most: int) -> list[OperatorAction]:
    number = operator_actions.c.number
    page = select(operator_actions).order_by(number.desc()).limit(most)
    rows = await database.rows(page if before is None else page.where(number < before))
    return [OperatorAction(number, instant(at), *rest) for number, at, *rest in rows]


async def erase_from_actions(connection: AsyncConnection, old_id: str, new_id: str) -> None:
    about_the_player = operator_actions.c.target == old_id
    await connection.execute(update(operator_actions).where(about_the_player).values(target=new_id))
