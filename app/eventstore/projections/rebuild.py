"""Holds one match's projections to its log, while the match may be going on."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import msgspec
from sqlalchemy import Table, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.columns import rows_from_json
from app.database.engine import Database, QueryRefused
from app.eventstore.append import turn_of
from app.eventstore.log import decoder
from app.eventstore.projections import INLINE_PROJECTIONS
from app.eventstore.projections.inline import InlineProjection
from app.eventstore.projections.projection import CannotRebuild, Projection
from app.eventstore.projections.snapshot import Snapshot, hold_still, take_snapshot
from app.eventstore.raw_log import match_ids
from app.eventstore.tables import entries, matches
from app.runtime.clock import system_clock
from domain.audit.documents import Unreadable, parse, same
from domain.instants import instant, later, moment
from domain.match.clock import due_at
from domain.match.evolve import replay
from domain.match.state import Match
from domain.registry import GameRegistry
from domain.values import Value

_MOST_REWRITES = 5
_LONGEST_POSTPONEMENT_SECONDS = 120
PER_MATCH = (matches, entries, *(each.table for each in INLINE_PROJECTIONS))


def of_matches(registry: GameRegistry) -> Projection:
    """All the inline projections, which one reading of a match's log serves."""
    tables = [each.table for each in INLINE_PROJECTIONS]

    async def reconcile_match(database: Database, match_id: str, repair: bool) -> list[str]:
        try:
            return await reconcile(database, registry, match_id, repair=repair)
        except CannotRebuild as reason:
            raise CannotRebuild(f"{reason}; see `tapete audit {match_id}`") from None

    async def lags(_: Database) -> dict[str, int]:
        return {each.name: 0 for each in tables}

    return Projection("{}", tables, partial(match_ids, tables=PER_MATCH), reconcile_match, lags)


async def reconcile(
    database: Database, registry: GameRegistry, match_id: str, *, repair: bool
) -> list[str]:
    """The differences that were found. The whole log is read before any lock is taken."""
    async with database.transaction() as connection:
        snapshot = await take_snapshot(connection, match_id, 0)
    match = _match_in(snapshot, registry)
    differences = _differences(snapshot, match)
    if differences and repair:
        try:
            await _repair(database, registry, match_id, match, snapshot.revision)
        except QueryRefused:
            raise CannotRebuild("its log gives rows that the tables refuse") from None
    return differences


async def _repair(
    database: Database,
    registry: GameRegistry,
    match_id: str,
    match: Match | None,
    revision: int | None,
) -> None:
    # An append that waited for the lock cannot see, so cannot delete, a row added meanwhile.
    # Hence the rows are compared again after each rewrite.
    for _ in range(_MOST_REWRITES):
        async with database.transaction() as connection:
            await hold_still(connection, match_id)
            snapshot = await take_snapshot(connection, match_id, match.version if match else 0)
            if snapshot.revision != revision:
                raise CannotRebuild("it was voided, or had a player erased, meanwhile")
            match = _match_in(snapshot, registry, match)
            if not _differences(snapshot, match):
                return
            await _overwrite_all(connection, match_id, match)
    raise CannotRebuild("its rows still differ from its log after being written again")


async def _overwrite_all(connection: AsyncConnection, match_id: str, match: Match | None) -> None:
    for projection, rows in _rows_of(match).items():
        await _overwrite(connection, projection, match_id, rows)
    if match:
        await _overwrite_head(connection, match)


async def _overwrite(
    connection: AsyncConnection, projection: InlineProjection, match_id: str, rows: Sequence[Value]
) -> None:
    """Updates in place: an append that waits for the lock can follow a row only if it survives."""
    table, parameters = projection.table, {"given": msgspec.json.encode(rows).decode()}
    given = rows_from_json("given", table.c)
    wanted = select(given).where(*projection.same_key(given)).exists()
    await connection.execute(
        table.delete().where(table.c.match_id == match_id, ~wanted), parameters
    )
    await connection.execute(projection.upsert(given), parameters)


async def _overwrite_head(connection: AsyncConnection, match: Match) -> None:
    at, deadline = moment(match.at), match.deadline and moment(match.deadline)
    # Woken at once, the timekeeper works out when the match is really due.
    due = None if match.over else at
    row = turn_of(match) | {"at": at, "deadline": deadline, "due_at": due, "wake_at": due}
    await connection.execute(update(matches).where(matches.c.match_id == match.id).values(row))


def _match_in(
    snapshot: Snapshot, registry: GameRegistry, match: Match | None = None
) -> Match | None:
    """Goes on from `match`, if the snapshot holds only the entries after it."""
    if snapshot.game is None:
        if snapshot.entries:
            raise CannotRebuild("it has entries, but no row in matches")
        return None
    version = match.version if match else 0
    try:
        game = registry.exact(snapshot.game, snapshot.rules_version)
        for step in replay(game, map(decoder(game).decode, snapshot.entries), match):
            if (match := step.match).version == snapshot.version:
                _rows_of(match)  # An edit may fold, and still give no rows.
            if match.version != version + 1:
                break
            version += 1
    # Events are folded as recorded, and an edited one can break a game's code in any way.
    except Exception:
        raise CannotRebuild(f"its log cannot be read at version {version + 1}") from None
    if match and match.version != version:
        raise CannotRebuild(f"its log lacks version {version + 1}")
    if version != snapshot.version:
        raise CannotRebuild(f"its log ends at version {version}, not at {snapshot.version}")
    if match and match.id != snapshot.match_id:
        raise CannotRebuild("its log is that of another match")
    return match


def _rows_of(match: Match | None) -> dict[InlineProjection, Sequence[Value]]:
    return {each: each.rows(match) if match else [] for each in INLINE_PROJECTIONS}


def _differences(snapshot: Snapshot, match: Match | None) -> list[str]:
    wrong = _wrong_in_head(parse(snapshot.head.encode()), match) if snapshot.head and match else []
    return [f"matches: wrong {', '.join(wrong)}"] * bool(wrong) + [
        f"{projection.table.name}: {difference}"
        for projection, rows in _rows_of(match).items()
        for difference in dict.fromkeys(_compare(projection.table, snapshot.rows[projection], rows))
    ]


def _wrong_in_head(stored: dict[str, Any], match: Match) -> list[str]:
    wrong = [name for name, value in turn_of(match).items() if not same(value, stored[name])]
    if due := due_at(match):
        # Sooner does no harm, and the timekeeper may have put an overdue match off.
        latest = later(max(due, instant(system_clock())), _LONGEST_POSTPONEMENT_SECONDS)
        wrong += [each for each in ("due_at", "wake_at") if (stored[each] or "never") > latest]
    return wrong


def _compare(table: Table, documents: list[str], rows: Sequence[Value]) -> Iterator[str]:
    def key(row: dict[str, Any]) -> tuple[str, ...]:
        return tuple(row[each.name] for each in table.primary_key)

    wanted = {key(row): row for row in msgspec.to_builtins(rows)}
    for document in documents:
        try:
            stored = parse(document.encode())
        except Unreadable:
            yield "a row cannot be read"
            return
        if (row := wanted.pop(key(stored), None)) is None:
            yield "a row is stray"
        elif wrong := [name for name in row if not same(row[name], stored[name])]:
            yield f"wrong {', '.join(wrong)}"
    if wanted:
        yield "a row is missing"
