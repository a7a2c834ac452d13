"""The jobs that an operator should know of."""

from typing import Annotated

from msgspec import Meta
from sqlalchemy import select

from app.database.engine import Database
from app.jobs.leases import IS_BEHIND
from app.jobs.tables import jobs
from domain.instants import Instant, instant
from domain.values import Value

_MOST_SHOWN = 100
_TROUBLED = (
    select(*jobs.c["kind", "key", "since", "failures", "last_error"])
    .where((jobs.c.failures > 0) | IS_BEHIND)
    .order_by(jobs.c.since)
    .limit(_MOST_SHOWN)
)


class TroubledJob(Value, frozen=True):
    """Background work whose last try failed, or that has had work to do for over 10 seconds."""

    kind: Annotated[str, Meta(examples=["relay_feed"])]
    key: Annotated[str, Meta(description="What it works on, such as a webhook's `id`, or empty.")]
    since: Instant
    failures: Annotated[int, Meta(description="How many tries in a row have failed.")]
    last_error: str | None


async def troubled_jobs(database: Database) -> list[TroubledJob]:
    rows = await database.rows(_TROUBLED)
    return [TroubledJob(kind, key, instant(since), *rest) for kind, key, since, *rest in rows]
