"""The statements by which nodes share the jobs. None waits for a row while it holds another."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Executable,
    Text,
    any_,
    bindparam,
    case,
    false,
    func,
    or_,
    select,
    tuple_,
    update,
)
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.columns import Id, Time
from app.jobs.job import Job
from app.jobs.tables import jobs

LEASE = timedelta(seconds=4)
BEHIND_AFTER = timedelta(seconds=10)
_MOST_OF_A_KIND = 64

IS_BEHIND = jobs.c.since < func.now() - BEHIND_AFTER
IS_DUE = jobs.c.due_at.is_(None) | (jobs.c.due_at <= bindparam("now", type_=Time))
_is_free = jobs.c.lease.is_(None) | (jobs.c.leased_until < func.now())
_key = jobs.c["kind", "key"]


def has_rested(period: timedelta) -> ColumnElement[bool]:
    """For a `ready` condition that may hold with nothing to do: the job's last turn is so old."""
    return func.coalesce(jobs.c.leased_until < func.now() - period, True)


def _unlocked(*conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    rows = select(*_key).where(*conditions).with_for_update(skip_locked=True).correlate(None)
    return tuple_(*_key).in_(rows)


def waiting(known: Iterable[Job[Any]]) -> Executable:
    """The kind and key of jobs that can run now. Those that have waited longest come first."""
    # One that was cut short or has failed gets to finish, whatever its condition says.
    begun = jobs.c.since.is_not(None)
    wanted = (
        (jobs.c.kind == job.kind.name) & (True if job.ready is None else begun | job.ready)
        for job in known
    )
    order = jobs.c.leased_until.nulls_first(), jobs.c.since
    place = func.row_number().over(partition_by=jobs.c.kind, order_by=order).label("place")
    found = select(*_key, place).where(IS_DUE, _is_free, or_(false(), *wanted)).subquery()
    first = select(found.c.kind, found.c.key).where(found.c.place <= _MOST_OF_A_KIND)
    return first.order_by(found.c.place)


_chosen = func.unnest(*(bindparam(each, type_=ARRAY(Text)) for each in ("kinds", "keys")))
_chosen_rows = select(_chosen.table_valued("kind", "key").render_derived("chosen"))
CLAIM = (
    update(jobs)
    .where(_unlocked(tuple_(*_key).in_(_chosen_rows), IS_DUE, _is_free))
    .values(lease=bindparam("claim"), leased_until=func.now() + LEASE, again=False)
    .values(since=func.coalesce(jobs.c.since, func.now()))
    .returning(*_key, jobs.c.progress, jobs.c.failures, IS_BEHIND.label("behind"))
)
_ours = update(jobs).where(_unlocked(jobs.c.lease == any_(bindparam("claims", type_=ARRAY(Id)))))
RENEW = _ours.values(leased_until=func.now() + LEASE).returning(jobs.c.kind, IS_BEHIND)
GIVE_UP = _ours.values(lease=None)

_leased = (
    jobs.c.kind == bindparam("of_kind"),
    jobs.c.key == bindparam("with_key"),
    jobs.c.lease == bindparam("claim"),
)
FINISH = jobs.delete().where(*_leased, ~jobs.c.again).returning(jobs.c.key)
_failed = bindparam("failed", type_=jobs.c.failures.type)
RELEASE = (
    update(jobs)
    .where(*_leased)
    .values(
        lease=None,
        leased_until=func.now(),
        progress=func.coalesce(bindparam("reached", type_=jobs.c.progress.type), jobs.c.progress),
        due_at=case((~jobs.c.again | (_failed > 0), bindparam("not_before", type_=Time))),
        since=case(
            (~bindparam("rests", type_=jobs.c.again.type), jobs.c.since), (jobs.c.again, func.now())
        ),
        failures=_failed,
        last_error=bindparam("why"),
    )
)
