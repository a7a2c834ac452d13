"""The one place where an entry is ever updated."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import bindparam, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.columns import Id
from app.eventstore.projections import INLINE_PROJECTIONS
from app.eventstore.projections.match_summaries import match_summaries
from app.eventstore.tables import among, entries, matches
from app.features.removals.tables import mentions
from app.runtime.logs import log
from domain.match.erasure import ERASABLE, ERASED_NAME, erase

_old, _new = bindparam("old", type_=Id), bindparam("new", type_=Id)

# This locks each match against appends. Afterwards, a node that still has the old name in memory
# can neither append nor answer from it: both compare the revision.
_REVISE = (
    update(matches)
    .where(among(matches.c.match_id))
    .values(
        revision=matches.c.revision + 1, awaited=func.array_replace(matches.c.awaited, _old, _new)
    )
)
_NAMING = select(*entries.c["match_id", "version", "command", "events"]).where(
    among(entries.c.match_id), entries.c.command["type"].astext.in_(ERASABLE)
)
_REWRITE_ENTRY = update(entries).where(
    entries.c.match_id == bindparam("match"), entries.c.version == bindparam("number")
)
_SUMMARIES = select(*match_summaries.c["match_id", "summary"]).where(
    among(match_summaries.c.match_id)
)
_REWRITE_SUMMARY = update(match_summaries).where(match_summaries.c.match_id == bindparam("match"))
_REPLACEMENTS = (
    # A digest of a request could confirm a guess at a name that was in it.
    update(entries)
    .where(among(entries.c.match_id), entries.c.player_id == _old)
    .values(player_id=None, idempotency_key=None, request_digest=None),
    # Patched, not rebuilt: that takes no replay, and so also works on a match that is damaged.
    *(
        update(each.table)
        .where(among(each.table.c.match_id), column == _old)
        .values({column: _new})
        for each in INLINE_PROJECTIONS
        for column in each.table.c
        if column.type is Id and column.name != "match_id"
    ),
    delete(mentions).where(among(mentions.c.match_id), mentions.c.player_id == _old),
)


async def erase_from_matches(
    connection: AsyncConnection,
    match_ids: Sequence[str],
    old_id: str,
    new_id: str,
    left_at: Mapping[str, int],
) -> None:
    """`left_at` has, for each match that was not over, a version at which the player was out of it.

    One that the player has joined since is left for another round.
    """
    given: dict[str, Any] = {"match_ids": match_ids, "old": old_id, "new": new_id}
    await connection.execute(_REVISE, given)
    erased = [
        {"match": match_id, "number": version, **entry}
        for match_id, version, command, events in await connection.execute(_NAMING, given)
        if (entry := _erased(match_id, {"command": command, "events": events}, old_id, new_id))
    ]
    late = {
        row["match"] for row in erased if row["number"] > left_at.get(row["match"], row["number"])
    }
    given["match_ids"] = [each for each in match_ids if each not in late]
    if rows := [row for row in erased if row["match"] not in late]:
        await connection.execute(_REWRITE_ENTRY, rows)
    if rows := [
        {"match": match_id, "summary": _without_player(summary, old_id, new_id)}
        for match_id, summary in await connection.execute(_SUMMARIES, given)
    ]:
        await connection.execute(_REWRITE_SUMMARY, rows)
    for statement in _REPLACEMENTS:
        await connection.execute(statement, given)


def _erased(
    match_id: str, entry: dict[str, Any], old_id: str, new_id: str
) -> dict[str, Any] | None:
    try:
        return erase(entry, old_id, new_id)
    # One row that was edited out of shape must not keep the name in every other.
    except (LookupError, TypeError):
        log.error("entry_not_erased", match_id=match_id, advice="run tapete audit")
        return None


def _without_player(part: Any, old_id: str, new_id: str) -> Any:
    """A summary names a player in its seats, and in lists of ids. Its `tag` stays as it is."""
    if isinstance(part, list):
        return [
            new_id if each == old_id else _without_player(each, old_id, new_id) for each in part
        ]
    if not isinstance(part, dict):
        return part
    if part.get("player_id") == old_id:
        return part | {"player_id": new_id, "name": ERASED_NAME}
    return {name: _without_player(each, old_id, new_id) for name, each in part.items()}
