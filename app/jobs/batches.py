"""Changing any number of rows, a batch at a time, so that no transaction runs out of time."""

from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Table, select, tuple_

from app.database.engine import Database
from app.jobs.job import Again, Job, Kind, Run
from app.runtime.clock import Clock

ROWS_AT_ONCE = 1000
_SWEPT_EVERY = timedelta(minutes=1)


def a_batch_of(table: Table, condition: ColumnElement[bool]) -> ColumnElement[bool]:
    """Holds for some of the rows that meet the condition."""
    key = table.primary_key.columns
    some = select(*key).where(condition).limit(ROWS_AT_ONCE).correlate(None)
    return tuple_(*key).in_(some) & condition


def sweeping(
    database: Database, clock: Clock, table: Table, spent: Callable[[datetime], ColumnElement[bool]]
) -> Job[None]:
    """Once a minute, deletes the rows that are `spent` by then."""

    async def sweep(_: Run[None]) -> Again[None]:
        deleting = table.delete().where(a_batch_of(table, spent(clock())))
        gone = await database.rows(deleting.returning(*table.primary_key.columns))
        return Again() if len(gone) == ROWS_AT_ONCE else Again(after=_SWEPT_EVERY)

    return Job(Kind(f"sweep_{table.name}"), sweep, keys=[""])
