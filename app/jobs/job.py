"""What a feature declares its jobs with."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Generic, TypeVar

import msgspec
from sqlalchemy import ColumnElement, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.jobs.tables import jobs

Progress = TypeVar("Progress")


@dataclass(frozen=True)
class Kind(Generic[Progress]):
    """Its name and the type of its progress are stored, so both outlive a release."""

    name: str
    progress_type: type[Progress] | None = None
    # More work does not cut its back-off short, which a stranger's server may have asked for.
    patient: bool = False

    async def enqueue(
        self, connection: AsyncConnection, key: str = "", progress: Progress | None = None
    ) -> None:
        """Makes it due now. After the commit, `Jobs.wake` saves the wait for the next poll.

        There is one job for a key. A kind that has progress starts over from the one given.
        """
        if progress is None and self.progress_type:
            raise TypeError(f"a job of the kind {self.name} needs the progress to start from")
        due: dict[str, Any] = {"again": True} if self.patient else {"again": True, "due_at": None}
        if progress is not None:
            due |= {"progress": msgspec.to_builtins(progress), "lease": None, "leased_until": None}
        adding = insert(jobs).values(kind=self.name, key=key, since=func.now(), **due)
        await connection.execute(
            adding.on_conflict_do_update(index_elements=jobs.primary_key, set_=due)
        )

    async def cancel(self, connection: AsyncConnection, key: str) -> None:
        await connection.execute(jobs.delete().where(self.row(key)))

    async def progress(self, connection: AsyncConnection, key: str) -> Progress | None:
        stored = await connection.scalar(select(jobs.c.progress).where(self.row(key)))
        return None if stored is None else self.read(stored)

    def row(self, key: str) -> ColumnElement[bool]:
        return (jobs.c.kind == self.name) & (jobs.c.key == key)

    def read(self, stored: object) -> Progress:
        progress: Progress = msgspec.convert(stored, self.progress_type)
        return progress


@dataclass(frozen=True)
class Run(Generic[Progress]):
    key: str
    progress: Progress
    # Of the runs just before this one.
    failures: int


@dataclass(frozen=True)
class Again(Generic[Progress]):
    """What a run returns if there is more to do. With no `progress`, the stored one stays."""

    progress: Progress | None = None
    after: timedelta = timedelta(0)


class Failed(Exception):
    """A failure that is no fault in Tapete. The operator is shown `why`."""

    def __init__(self, why: str, retry_after: timedelta = timedelta(0)) -> None:
        super().__init__(why)
        self.why, self.retry_after = why, retry_after


@dataclass(frozen=True)
class Job(Generic[Progress]):
    kind: Kind[Progress]
    # Does one batch, and gives `None` if that was the last. If it raises, it is tried again later.
    run: Callable[[Run[Progress]], Awaitable[Again[Progress] | None]]
    # The keys that each node enqueues as it starts, for a kind with no progress.
    keys: Sequence[str] = ()
    # A condition in SQL, which may use `jobs.c.key`. With one, the job stays in the table when it
    # is done, and runs whenever the condition holds.
    ready: ColumnElement[bool] | None = None
    # On one node.
    at_once: int = 2
    # Somebody is waiting for it, so it takes no rest between batches.
    urgent: bool = False
    longest_back_off: timedelta = timedelta(seconds=30)
