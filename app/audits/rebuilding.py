"""Holds one match's read models to its log, while the match may be going on."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from sqlalchemy import Table

from app.store import rebuilding as store
from app.store.database import Database, QueryRefused
from app.store.log import decoder
from app.store.read_models import player_rows, summary_row
from app.store.tables import match_summaries, player_matches
from domain.audit.documents import Unreadable, parse, same
from domain.match.evolve import evolve, unborn
from domain.match.state import Match
from domain.shelf import Shelf
from domain.values import Value

_MOST_REWRITES = 5


class CannotRebuild(Exception):
    """The match was left as it is, for the reason given."""


async def reconcile(database: Database, shelf: Shelf, match_id: str, *, repair: bool) -> list[str]:
    """The differences that were found. The whole log is read before any lock is taken."""
    async with database.transaction() as transaction:
        snapshot = await store.snapshot(transaction, match_id, 0)
    match = _fold(None, snapshot, shelf)
    differences = _differences(snapshot, match)
    if differences and repair:
        try:
            await _repair(database, shelf, match_id, match)
        except QueryRefused:
            raise CannotRebuild("its log gives rows that the tables refuse") from None
    return differences


async def _repair(database: Database, shelf: Shelf, match_id: str, match: Match | None) -> None:
    # An append that waited for the lock cannot see, so cannot delete, a row added meanwhile.
    # Hence the rows are compared again after each rewrite.
    for _ in range(_MOST_REWRITES):
        async with database.transaction() as transaction:
            await store.hold_still(transaction, match_id)
            snapshot = await store.snapshot(transaction, match_id, match.version if match else 0)
            match = _fold(match, snapshot, shelf)
            if not _differences(snapshot, match):
                return
            for table, rows in _rows_of(match).items():
                await store.overwrite(transaction, table, match_id, rows)
    raise CannotRebuild("its rows still differ from its log after being written again")


def _fold(match: Match | None, snapshot: store.Snapshot, shelf: Shelf) -> Match | None:
    if snapshot.game is None:
        if snapshot.entries:
            raise CannotRebuild("it has entries, but no row in matches")
        return None
    version = match.version if match else 0
    for document in snapshot.entries:
        version += 1
        try:
            game = shelf.exact(snapshot.game, snapshot.rules_version)
            entry = decoder(game).decode(document)
            match = evolve(match or unborn(game, entry.events[0]), entry)
            if version == snapshot.version:
                _rows_of(match)  # An edit may fold, and still give no rows.
        # Events are folded as recorded, and an edited one can break a game's code in any way.
        except Exception:
            raise CannotRebuild(f"its log cannot be read at version {version}") from None
        if entry.version != version:
            raise CannotRebuild(f"its log lacks version {version}")
    if version != snapshot.version:
        raise CannotRebuild(f"its log ends at version {version}, not at {snapshot.version}")
    if match and match.id != snapshot.match_id:
        raise CannotRebuild("its log is that of another match")
    return match


def _rows_of(match: Match | None) -> dict[Table, Sequence[Value]]:
    return {
        match_summaries: [summary_row(match)] if match else [],
        player_matches: player_rows(match) if match else [],
    }


def _differences(snapshot: store.Snapshot, match: Match | None) -> list[str]:
    return [
        f"{table.name}: {difference}"
        for table, rows in _rows_of(match).items()
        for difference in dict.fromkeys(_compare(table, snapshot.read_models[table], rows))
    ]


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
