"""Heartbeats: which nodes are up, what time it is, and since when moves could be taken.

A node's unbroken run of heartbeats is a span of time in which it could commit. Where its span
overlaps another node's, it takes over the earlier start. So only a spell in which no node could
commit moves `up_since` forward.
"""

import asyncio
import os
import socket
import time
import uuid
from datetime import datetime, timedelta

from sqlalchemy import bindparam, case, func, or_, select
from sqlalchemy.dialects.postgresql import insert

from app.database.columns import Time
from app.database.engine import DURABLY, Database, Priority
from app.database.origin import IS_A_COPY
from app.database.tables import nodes
from app.runtime.clock import DatabaseClock
from app.runtime.unavailable import Unavailable
from domain.instants import Instant, instant, moment
from domain.values import Value

BEAT_SECONDS = 0.5
LONGEST_HOLD_SECONDS = 30
# A longer silence breaks a node's run, even if no heartbeat failed.
_GAP = timedelta(seconds=2.5)

_now = func.now()
_others = nodes.alias("others")
_since = bindparam("since", type_=Time)
# It differs after a restart, and after a failover to a standby that has long been running.
_server = func.pg_postmaster_start_time().cast(Time)
_broken = or_(_server.is_distinct_from(bindparam("server")), nodes.c.seen_at < _now - _GAP)
_earliest = select(func.min(_others.c.up_since)).where(_others.c.seen_at >= _since)
_beaten = (
    insert(nodes)
    .values(node_id=bindparam("id"), host=bindparam("name"), pid=bindparam("process"))
    .values(started_at=_now, up_since=_now, seen_at=_now)
    .on_conflict_do_update(
        index_elements=[nodes.c.node_id],
        set_={
            "seen_at": _now,
            "up_since": case(
                (_broken, _now), else_=func.least(_since, _earliest.scalar_subquery())
            ),
        },
    )
    .returning(nodes.c.up_since, nodes.c.seen_at)
    .cte()
)
_BEAT = select(_beaten, _server, _now, IS_A_COPY).where(DURABLY)
_FORGET = nodes.delete().where(nodes.c.seen_at < func.now() - timedelta(hours=1))
_UP = select(nodes).where(nodes.c.seen_at > func.now() - 2 * _GAP).order_by(nodes.c.started_at)


class NodeUp(Value, frozen=True):
    """A process that has been able to commit within the last five seconds."""

    id: str
    host: str
    pid: int
    started_at: Instant
    seen_at: Instant


async def nodes_up(database: Database) -> list[NodeUp]:
    return [
        NodeUp(row.node_id, row.host, row.pid, instant(row.started_at), instant(row.seen_at))
        for row in await database.rows(_UP)
    ]


class Uptime:
    def __init__(self, database: Database) -> None:
        self.clock = DatabaseClock()
        self.node_id = str(uuid.uuid4())
        self._database = database
        self._node = {"id": self.node_id, "name": socket.gethostname(), "process": os.getpid()}
        self._up_since = self._seen_at = self.clock()
        # The PostgreSQL that this node's run is on. After a failure there is no run.
        self._server: datetime | None = None
        # Each heartbeat builds on the answer to the one before.
        self._beating = asyncio.Lock()

    def held_until(self, seconds: float) -> datetime:
        """Before this time, nobody is late for a deadline that allowed so many seconds.

        It is this node's answer for now, and not to be stored: within a second of starting, a
        node may learn that another was up all along.
        """
        now = self.clock()
        up_since = self._up_since if self._server and now - self._seen_at <= _GAP else now
        return up_since + timedelta(seconds=min(seconds, LONGEST_HOLD_SECONDS))

    def note_failure(self) -> None:
        self._server = None

    async def beat(self) -> None:
        """Commits as a move does. Then `held_until` knows of any outage before the call."""
        async with self._beating:
            asked_at, was = time.monotonic(), self._server
            known = self._node | {"server": was, "since": self._up_since}
            try:
                [row] = await self._database.rows(_BEAT, known, Priority.MOVE)
            except BaseException:
                self.note_failure()
                raise
            since, seen_at, server, now, is_a_copy = row
            if is_a_copy:
                self._database.replaced = True
                raise Unavailable(cause="restored_copy")
            self.clock.correct(now, asked_at, time.monotonic())
            # A new run counts from its first commit, which may have waited long for a standby.
            is_new = was is None or since > self._up_since
            self._up_since = moment(instant(self.clock())) if is_new else since
            self._seen_at = seen_at
            if self._server == was:  # Or a failure has been noted meanwhile.
                self._server = server

    async def forget_old_nodes(self) -> None:
        await self._database.rows(_FORGET)
