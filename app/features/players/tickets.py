"""Tickets, which stand in for a token in a stream's URL, and so may reach somebody's log."""

import secrets
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, LargeBinary, any_, bindparam, insert, select, update
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.engine import Database
from app.features.players.tables import tickets
from app.http.watch import Watch
from app.jobs.batches import sweeping
from app.runtime.clock import Clock
from app.runtime.digests import derived, digest
from domain.values import Occupant

RENEWAL_SECONDS = 1.0
# With no stream open on it.
LIFE = timedelta(hours=24)
_RENEWED_EVERY = timedelta(hours=1)

# Waiting for a row could deadlock with another node, which is renewing it anyway.
_unlocked = (
    select(tickets.c.ticket_hash)
    .where(tickets.c.ticket_hash == any_(bindparam("hashes", type_=ARRAY(LargeBinary))))
    .with_for_update(skip_locked=True)
    .correlate(None)
)
_RENEW = (
    update(tickets)
    .where(tickets.c.ticket_hash.in_(_unlocked))
    .values(expires_at=bindparam("until"))
)


@dataclass(eq=False)
class Ticket:
    """As one request found it. It lasts while a stream is open on it."""

    ticket_hash: bytes
    token_hash: bytes
    occupant: Occupant | None
    expires_at: datetime
    _streams: Counter["Ticket"]

    def attend(self, watch: Watch[Any]) -> None:
        self._streams[self] += 1
        watch.at_close(lambda: self._streams.subtract([self]))


class Tickets:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        # One whose stream has closed stays, with a count of 0, until its last renewal.
        self._streams: Counter[Ticket] = Counter()
        self.sweep = sweeping(database, clock, tickets, self._lapsed)

    async def issue(self, token: str, match_id: str | None, occupant: Occupant | None) -> str:
        """With no match, it is for the player's own stream.

        Asking again gives the same one, so that they do not pile up. One that has lapsed, or was
        ended by a restore, never comes back.
        """
        now = self._clock()
        grant = {"token_hash": digest(token), "match_id": match_id, "occupant": occupant}
        same = update(tickets).filter_by(**grant).where(tickets.c.expires_at > now)
        renewing = same.values(expires_at=now + LIFE).returning(tickets.c.nonce)
        found = await self._database.rows(renewing)
        nonce = found[0].nonce if found else secrets.token_hex(16)
        ticket = "tk_" + derived(token, f"ticket:{match_id}:{occupant}{nonce}")
        if not found:
            row = {"ticket_hash": digest(ticket), "nonce": nonce, "expires_at": now + LIFE}
            await self._database.rows(insert(tickets), grant | row)
        return ticket

    async def find(self, ticket: str, match_id: str | None) -> Ticket | None:
        this = select(*tickets.c["ticket_hash", "token_hash", "occupant", "expires_at"]).filter_by(
            ticket_hash=digest(ticket), match_id=match_id
        )
        for ticket_hash, token_hash, occupant, expires_at in await self._database.rows(this):
            if expires_at > self._clock():
                return Ticket(ticket_hash, token_hash, occupant, expires_at, self._streams)
        return None

    async def renew(self) -> None:
        if not self._streams:
            return
        until = self._clock() + LIFE
        closed = {each for each, count in self._streams.items() if not count}
        due = closed | {each for each in self._streams if each.expires_at < until - _RENEWED_EVERY}
        if due:
            hashes = [each.ticket_hash for each in due]
            await self._database.rows(_RENEW, {"hashes": hashes, "until": until})
        for each in due:
            each.expires_at = until
        for each in closed:
            del self._streams[each]

    def _lapsed(self, now: datetime) -> ColumnElement[bool]:
        # One with a stream here is about to be renewed, as after a long outage.
        late = [each.ticket_hash for each in self._streams if each.expires_at <= now]
        return (tickets.c.expires_at <= now) & tickets.c.ticket_hash.not_in(late)
