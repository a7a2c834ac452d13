"""One statement appends an entry to each of many matches, with their read models."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import (
    CTE,
    Column,
    Table,
    TableValuedAlias,
    Text,
    any_,
    bindparam,
    cast,
    column,
    delete,
    func,
    select,
    update,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB, Insert, insert

from app.store.compiled import Statement
from app.store.read_models import player_rows, summary_row
from app.store.tables import Id, Time, entries, match_summaries, matches, player_matches
from app.store.tables import room_leases as leases
from domain.match.decide import Step
from domain.match.state import Match
from domain.values import Value


class Idempotency(Value, frozen=True):
    """What a repeat of a request is known by."""

    player_id: str
    key: str
    digest: str


class Append(Value, frozen=True):
    """A step, to be stored only if the match is still as it was `before` (`None`: just made)."""

    before: Match | None
    step: Step
    idempotency: Idempotency | None = None


def statement_for(batch: Sequence[Append]) -> tuple[Statement, dict[str, Any]]:
    """The statement returns the id of each match whose entry went in."""
    # Two nodes that took their rows in different orders would deadlock.
    batch = sorted(batch, key=lambda append: append.step.match.id)
    after = [append.step.match for append in batch]
    rows: dict[str, list[Any]] = {
        "new_heads": [_head(append) for append in batch],
        "new_entries": [_entry(append) for append in batch],
        "new_summaries": [summary_row(match) for match in after],
        "new_players": [row for match in after for row in player_rows(match)],
    }
    closed = [row for append in batch for row in _closed_lobby(append)]
    gone = [row for append in batch for row in _players_gone(append)]
    if closed or gone:
        rows |= {"closed_lobbies": closed, "players_gone": gone}
    parameters: dict[str, Any] = {name: _encode(each).decode() for name, each in rows.items()}
    parameters["match_ids"] = [match.id for match in after]
    return _statement(lobby_changes=bool(closed or gone)), parameters


_encode = msgspec.json.Encoder().encode


def _head(append: Append) -> dict[str, Any]:
    entry, match = append.step
    previous = append.before.hash if append.before else ""
    return {"match_id": match.id, "version": entry.version, "hash": entry.hash, "was": previous}


def _entry(append: Append) -> dict[str, Any]:
    row = msgspec.structs.asdict(append.step.entry)
    row["match_id"] = append.step.match.id
    if repeat := append.idempotency:
        row["player_id"] = repeat.player_id
        row["idempotency_key"] = repeat.key
        row["request_digest"] = repeat.digest
    return row


def _closed_lobby(append: Append) -> list[dict[str, str]]:
    before, after = append.before, append.step.match
    if before and before.status == "lobby" and after.status != "lobby":
        return [{"match_id": after.id, "closed_at": after.at}]
    return []


def _players_gone(append: Append) -> list[dict[str, str]]:
    before, after = append.before, append.step.match
    if before is None or len(after.seats) >= len(before.seats):
        return []
    return [
        {"match_id": after.id, "player_id": seat.player_id}
        for seat in before.seats
        if seat.player_id and not after.seats_of(seat.player_id)
    ]


@cache
def _statement(*, lobby_changes: bool) -> Statement:
    heads = _given(
        "new_heads", matches.c.match_id, matches.c.version, matches.c.hash, Column("was", Text)
    )
    won = (
        update(matches)
        .where(matches.c.match_id == heads.c.match_id, matches.c.hash == heads.c.was)
        # Says again which rows these are, in the form that bounds any plan and picks the shards.
        .where(matches.c.match_id == any_(bindparam("match_ids", type_=ARRAY(Id))))
        .values(version=heads.c.version, hash=heads.c.hash)
        .returning(matches.c.match_id)
        .cte("won")
    )
    writes: list[Any] = [
        _insert(entries, "new_entries", won),
        _overwriting(_insert(match_summaries, "new_summaries", won), match_summaries),
        _overwriting(_insert(player_matches, "new_players", won), player_matches),
    ]
    if lobby_changes:
        closed = _given("closed_lobbies", leases.c.match_id, Column("closed_at", Time))
        gone = _given("players_gone", *player_matches.primary_key)
        writes += [
            update(leases)
            .where(leases.c.match_id == closed.c.match_id, _among(closed, won))
            .values(closed_at=closed.c.closed_at),
            delete(player_matches).where(
                player_matches.c.match_id == gone.c.match_id,
                player_matches.c.player_id == gone.c.player_id,
                _among(gone, won),
            ),
        ]
    return select(won.c.match_id).add_cte(*(write.cte() for write in writes))


def _given(name: str, *columns: Column[Any]) -> TableValuedAlias:
    """Rows sent as one JSON parameter, which costs less to build than an array for each column."""
    rows = func.jsonb_to_recordset(cast(bindparam(name, type_=Text), JSONB))
    typed = [column(each.name, each.type) for each in columns]
    return rows.table_valued(*typed).render_derived(name, with_types=True)


def _among(rows: TableValuedAlias, won: CTE) -> Any:
    return rows.c.match_id == any_(func.array(select(won.c.match_id).scalar_subquery()))


def _insert(table: Table, name: str, won: CTE) -> Insert:
    rows = _given(name, *table.columns)
    return insert(table).from_select(table.columns.keys(), select(rows).where(_among(rows, won)))


def _overwriting(statement: Insert, table: Table) -> Insert:
    values = {each.name: statement.excluded[each.name] for each in table.c if not each.primary_key}
    return statement.on_conflict_do_update(index_elements=table.primary_key, set_=values)
