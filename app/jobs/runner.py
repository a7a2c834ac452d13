"""Takes the jobs that are due, runs a batch of each, and notes how that went."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from functools import cached_property, partial
from typing import Any

import msgspec
from cachetools import TTLCache
from prometheus_client import Counter as Count
from prometheus_client import Summary
from sqlalchemy import Executable, select

from app.database.engine import Database
from app.jobs import leases
from app.jobs.job import Again, Failed, Job, Kind, Run
from app.jobs.tables import jobs
from app.runtime import pacing
from app.runtime.background import Background, Chore
from app.runtime.clock import Clock
from app.runtime.hub import Hub, Topic
from app.runtime.ids import new_id
from app.runtime.logs import causes, failure, log
from app.runtime.unavailable import CAUSES, Unavailable

POLL_SECONDS = 0.5
_RENEWAL_SECONDS = 1.0
_JITTER = 0.8

# By a job's key: this node has run a batch of it.
_RAN: Topic[None] = Topic("job")

_RUN_SECONDS = Summary("tapete_job_seconds", "Runs of a job, however they ended.", ["kind"])
_FAILURES = Count("tapete_job_failures", "Runs of a job that failed.", ["kind"])
_BEHIND = Count("tapete_jobs_behind", "Minutes in which a job was found behind.", ["kind"])


def back_off(failures: int, longest: timedelta) -> timedelta:
    """1 s after the first failure, and twice as long after each. It never gives up."""
    return min(timedelta(seconds=2 ** min(failures - 1, 20)), longest)


class Jobs:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        hub: Hub,
        background: Background,
        known: Iterable[Job[Any]],
    ) -> None:
        self._database = database
        self._clock = clock
        self._hub = hub
        self._background = background
        self._known = known
        # The claim on each that is running here, by its kind and key.
        self._running: dict[tuple[str, str], str] = {}
        self._reported: TTLCache[str, bool] = TTLCache(1000, ttl=60)
        self._poll = Chore("jobs", self._take_up, POLL_SECONDS)
        self.chores = self._poll, Chore("job_leases", self._renew, _RENEWAL_SECONDS)

    def wake(self) -> None:
        """A job has just been enqueued, or its condition has come to hold."""
        self._poll.wake()

    async def wait_for(self, kind: Kind[Any], key: str, seconds: float) -> None:
        """Until the job has nothing to do for now. It never fails: the job is stored."""
        due = select(jobs.c.key).where(kind.row(key), leases.IS_DUE)
        ran = asyncio.Event()
        unsubscribe = self._hub.subscribe(_RAN, key, lambda *_: ran.set())
        self.wake()
        until = time.monotonic() + seconds
        try:
            while (
                await self._database.rows(due, {"now": self._clock()}) and time.monotonic() < until
            ):
                # With a limit, since another node may have taken it.
                with suppress(TimeoutError):
                    await asyncio.wait_for(ran.wait(), 0.1)
                ran.clear()
        except Unavailable:
            pass
        finally:
            unsubscribe()

    async def prepare(self) -> None:
        async with self._database.transaction() as connection:
            for job in self._known:
                for counter in (_FAILURES, _BEHIND):
                    counter.labels(job.kind.name)  # So that the first is seen as an increase.
                for key in job.keys:
                    await job.kind.enqueue(connection, key)

    @asynccontextmanager
    async def handing_back(self) -> AsyncIterator[None]:
        """Round the stopping of the node's tasks: no other node need wait for its leases."""
        claims = [*self._running.values()]
        yield
        with suppress(Unavailable, TimeoutError):
            if claims:
                await asyncio.wait_for(self._database.rows(leases.GIVE_UP, {"claims": claims}), 0.5)

    @cached_property
    def _by_kind(self) -> dict[str, Job[Any]]:
        return {job.kind.name: job for job in self._known}

    @cached_property
    def _waiting(self) -> Executable:
        return leases.waiting(self._known)

    async def _take_up(self) -> None:
        now, chosen = {"now": self._clock()}, []
        waiting = await self._database.rows(self._waiting, now)
        running = Counter(kind for kind, _ in self._running)
        for kind, key in waiting:
            if (kind, key) not in self._running and running[kind] < self._by_kind[kind].at_once:
                running[kind] += 1
                chosen.append((kind, key))
        if not chosen:
            return
        kinds, keys = zip(*chosen, strict=True)
        given = now | {"kinds": kinds, "keys": keys, "claim": (claim := new_id())}
        for kind, key, progress, failures, behind in await self._database.rows(leases.CLAIM, given):
            self._running[kind, key] = claim
            run = Run(key, progress, failures)
            self._background.start(kind, partial(self._attend, self._by_kind[kind], run, claim))
            if behind:
                self._report_behind(kind)

    async def _attend(self, job: Job[Any], run: Run[Any], claim: str) -> None:
        leased = {"of_kind": job.kind.name, "with_key": run.key, "claim": claim}
        try:
            await pacing.take_turn()
            began = time.monotonic()
            try:
                with _RUN_SECONDS.labels(job.kind.name).time():
                    again = await job.run(Run(run.key, job.kind.read(run.progress), run.failures))
            except Exception as error:
                await self._database.rows(leases.RELEASE, leased | self._failed(job, run, error))
                return
            if run.failures:
                log.info("job_recovered", kind=job.kind.name)
            ends = not again and job.ready is None
            if not (ends and await self._database.rows(leases.FINISH, leased)):
                await self._database.rows(leases.RELEASE, leased | self._went_well(again))
            self._hub.publish(_RAN, run.key, None)
            if again and not (again.after or job.urgent):
                await pacing.rest_after(time.monotonic() - began)
        finally:
            del self._running[job.kind.name, run.key]
            self.wake()

    def _went_well(self, again: Again[Any] | None) -> dict[str, Any]:
        return {
            "reached": again and msgspec.to_builtins(again.progress),
            "not_before": self._clock() + again.after if again and again.after else None,
            "rests": not again or bool(again.after),
            "failed": 0,
            "why": None,
        }

    def _failed(self, job: Job[Any], run: Run[Any], error: Exception) -> dict[str, Any]:
        kind, failures = job.kind.name, run.failures + 1
        # Spread out, so that jobs which failed together do not all come back together.
        pause = back_off(failures, job.longest_back_off) * random.uniform(_JITTER, 1)
        _FAILURES.labels(kind).inc()
        # No key goes into the log: it may be the id of a player who is being erased.
        if isinstance(error, Failed):
            why, pause = error.why, max(pause, error.retry_after)
            log.warning("job_failed", kind=kind, failures=failures, why=why)
        elif isinstance(error, Unavailable):
            log.warning(
                "job_failed", kind=kind, failures=failures, why=(why := CAUSES[error.cause])
            )
        else:
            why = f"It raised {causes(error)[0]}: see the log."
            log.error("job_failed", kind=kind, failures=failures, why=why, **failure(error))
        not_before = self._clock() + pause
        return {
            "reached": None,
            "not_before": not_before,
            "rests": False,
            "failed": failures,
            "why": why,
        }

    async def _renew(self) -> None:
        if claims := [*{*self._running.values()}]:
            for kind, behind in await self._database.rows(leases.RENEW, {"claims": claims}):
                if behind:
                    self._report_behind(kind)

    def _report_behind(self, kind: str) -> None:
        if kind not in self._reported:
            self._reported[kind] = True
            _BEHIND.labels(kind).inc()
            log.warning("job_behind", kind=kind)
