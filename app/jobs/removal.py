"""The steps that a feature adds to the job of banning or erasing a player."""

from collections.abc import Awaitable, Callable
from typing import Any

from sqlalchemy import Column, Delete, Update, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.jobs import batches
from domain.values import Value


class Removal(Value, frozen=True):
    """The progress of the job."""

    player_id: str
    # What replaces the id. `None` for a ban.
    new_id: str | None
    by_operator: bool
    # The step that is under way, and where its last batch ended.
    step: int = 0
    after: str = ""
    # How many times a ban has been carried out.
    passes: int = 0
    # The ban is over, and the job is to undo what can be undone.
    lifted: bool = False


# Does one batch. It gives `None` when nothing is left, or else the `after` of the next batch.
Step = Callable[[AsyncConnection, Removal], Awaitable[str | None]]


def replacing(column: Column[Any]) -> Step:
    """The rows stay, with the new id."""
    return _in_batches(
        column, lambda removal: update(column.table).values({column: removal.new_id})
    )


def deleting(column: Column[Any]) -> Step:
    return _in_batches(column, lambda _: column.table.delete())


def _in_batches(column: Column[Any], change: Callable[[Removal], Update | Delete]) -> Step:
    async def step(connection: AsyncConnection, removal: Removal) -> str | None:
        some = batches.a_batch_of(column.table, column == removal.player_id)
        changed = await connection.execute(change(removal).where(some))
        return "" if changed.rowcount == batches.ROWS_AT_ONCE else None

    return step
