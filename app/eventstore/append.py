"""One statement appends an entry to each of many matches, with all that is written beside it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import (
    Column,
    Subquery,
    Text,
    any_,
    case,
    func,
    select,
    update,
)
from sqlalchemy.dialects.postgresql import insert

from app.database.columns import rows_from_json
from app.database.compiled import CompiledStatement
from app.database.engine import DURABLY
from app.eventstore import worker_append
from app.eventstore.log import Idempotency, MatchHeader
from app.eventstore.tables import among, entries, matches
from domain.instants import Instant
from domain.match.clock import due_at
from domain.match.decide import Step
from domain.match.signing import Signed
from domain.match.state import Match
from domain.values import Value

_encode = msgspec.json.Encoder().encode
_MOVING = ("version", "hash", "at", "deadline", "awaiting", "awaited", "due_at")


class Append(Value, frozen=True):
    """A step, to be stored only if the match is still as it was `before` (`None`: not yet made)."""

    header: MatchHeader
    before: Match | None
    step: Step
    idempotency: Idempotency | None = None
    # When an alarm wants the match looked at, besides its own deadline.
    alarm_at: Instant | None = None
    signed: Signed | None = None

    @property
    def ordinary(self) -> bool:
        """A move that leaves the same seats playing. It writes only its entry and its head."""
        before, after = self.before, self.step.match
        return (
            before is not None
            and before.seats is after.seats
            and before.status == after.status == "playing"
        )


@dataclass(frozen=True, eq=False)
class InlineWrite:
    """A change to some table that commits with an entry, and only if the entry goes in.

    It is not asked about an ordinary move.
    """

    name: str
    # `match_id` is one of them.
    columns: Iterable[Column[Any]]
    # What to send for one append, as dicts or structs. With no rows, the statement is left out.
    rows: Callable[[Append], Iterable[object]]
    # Is given the rows of the appends that went in.
    statement: Callable[[Subquery], Any]


def statement_for(
    batch: Sequence[Append], writes: Iterable[InlineWrite], *, sharded: bool = False
) -> tuple[CompiledStatement, dict[str, Any]]:
    """The statement returns the id of each match whose entry went in."""
    # Two nodes that took their rows in different orders would deadlock.
    batch = sorted(batch, key=lambda append: append.header.match_id)
    parameters: dict[str, Any] = {
        "match_ids": [append.header.match_id for append in batch],
        "heads": _encode([_head(append) for append in batch if append.before]).decode(),
    }
    if new := [_new_match(append) for append in batch if not append.before]:
        parameters["new_matches"] = _encode(new).decode()
    used, eventful = [], [append for append in batch if not append.ordinary]
    for write in (_ENTRIES, *writes) if eventful else (_ENTRIES,):
        asked = batch if write is _ENTRIES else eventful
        if rows := [row for append in asked for row in write.rows(append)]:
            parameters[write.name] = _encode(rows).decode()
            used.append(write)
    if sharded and len(batch) == 1 and not eventful:
        return worker_append.CALL, parameters | {"match_id": batch[0].header.match_id}
    return _statement(bool(new), *used), parameters


@cache
def _statement(with_new_matches: bool, *writes: InlineWrite) -> CompiledStatement:
    heads = rows_from_json(
        "heads", [*matches.c["match_id", "revision", *_MOVING], Column("was", Text)]
    )
    # An indexed column that keeps its value costs no write to the index.
    wake_at = case((heads.c.due_at.is_not(None), func.least(matches.c.wake_at, heads.c.due_at)))
    moved = (
        update(matches)
        .where(matches.c.match_id == heads.c.match_id, matches.c.hash == heads.c.was)
        .where(matches.c.revision == heads.c.revision)
        # Says again which rows these are, in the form that bounds any plan and picks the shards.
        .where(among(matches.c.match_id))
        .values({"wake_at": wake_at, **{name: heads.c[name] for name in _MOVING}})
        .returning(matches.c.match_id)
    )
    won = moved.cte("moved")
    if with_new_matches:
        new = select(rows_from_json("new_matches", matches.c))
        made = insert(matches).from_select(matches.c.keys(), new).on_conflict_do_nothing()
        won = select(won).union_all(select(made.returning(matches.c.match_id).cte())).cte("won")
    winners = func.array(select(won.c.match_id).scalar_subquery())

    def beside(write: InlineWrite) -> Any:
        rows = rows_from_json(write.name, write.columns)
        return write.statement(
            select(rows).where(rows.c.match_id == any_(winners)).subquery()
        ).cte()

    return CompiledStatement(select(won.c.match_id).where(DURABLY).add_cte(*map(beside, writes)))


def turn_of(match: Match) -> dict[str, Any]:
    """What the head says of the match's latest entry, besides its version and hash."""
    return {
        "at": match.at,
        "deadline": match.deadline,
        "awaiting": match.awaiting,
        "awaited": _awaited(match),
    }


class _Head(Value, frozen=True):
    match_id: str
    revision: int
    was: str | None
    version: int
    hash: str
    due_at: Instant | None
    at: Instant
    deadline: Instant | None
    awaiting: tuple[int, ...]
    awaited: list[str]


def _head(append: Append) -> _Head:
    header, match, due = append.header, append.step.match, due_at(append.step.match)
    return _Head(
        header.match_id,
        header.revision,
        append.before.hash if append.before else None,
        match.version,
        match.hash,
        due and min(due, append.alarm_at or due),
        match.at,
        match.deadline,
        match.awaiting,
        _awaited(match),
    )


def _awaited(match: Match) -> list[str]:
    return [player for seat in match.awaiting if (player := match.seats[seat].player_id)]


def _new_match(append: Append) -> dict[str, Any]:
    row = msgspec.structs.asdict(append.header) | msgspec.structs.asdict(_head(append))
    seed = f"\\x{append.header.seed.hex()}"  # How PostgreSQL spells bytes.
    return row | {"seed": seed, "wake_at": row["due_at"]}


class _Entry(Value, frozen=True, omit_defaults=True):
    match_id: str
    version: int
    at: Instant
    by: str
    seat: int | None
    command: object
    events: object
    hash: str
    player_id: str | None = None
    idempotency_key: str | None = None
    request_digest: str | None = None
    seen: int | None = None
    signature: str | None = None


def _entry(append: Append) -> list[_Entry]:
    entry, repeat = append.step.entry, append.idempotency
    fields = entry.version, entry.at, entry.by, entry.seat, entry.command, entry.events, entry.hash
    known_by = (repeat.player_id, repeat.key, repeat.digest) if repeat else (None, None, None)
    proof = (append.signed.seen, append.signed.signature) if append.signed else ()
    return [_Entry(append.header.match_id, *fields, *known_by, *proof)]


_ENTRIES = InlineWrite(
    "new_entries",
    entries.c,
    _entry,
    lambda rows: insert(entries).from_select(entries.c.keys(), select(rows)),
)
