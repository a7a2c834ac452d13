"""The job of whatever waits on a stranger's server. Each receiver has a key, and its own pace."""

from collections.abc import Awaitable, Callable
from datetime import timedelta

from sqlalchemy import ColumnElement

from app.jobs.job import Again, Job, Kind, Run

LONGEST_BACK_OFF = timedelta(minutes=10)
# Each may be waiting on a receiver that hangs.
_MOST_AT_ONCE = 1000


def delivering(
    kind: Kind[None],
    run: Callable[[Run[None]], Awaitable[Again[None] | None]],
    ready: ColumnElement[bool] | None = None,
) -> Job[None]:
    """`run` calls `app.jobs.sending`, and holds no connection meanwhile."""
    return Job(
        kind,
        run,
        ready=ready,
        at_once=_MOST_AT_ONCE,
        urgent=True,
        longest_back_off=LONGEST_BACK_OFF,
    )
