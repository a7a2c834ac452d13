"""Putting items in the outbox, in the same commit as whatever they tell of."""

from datetime import datetime

from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.eventstore.append import Append, InlineWrite
from app.features.feed.tables import FACTS, outbox
from app.features.lobbies.rematch_offers import asked_to
from domain.match.events import MatchStarted
from domain.match.views import Summary
from domain.record.chain import player_hash


def _items(append: Append) -> list[dict[str, object]]:
    entry, match = append.step
    facts = {
        "at": entry.at,
        "public": match.settings.public,
        "match_id": match.id,
        "version": entry.version,
        "entry_hash": entry.hash,
    }
    if match.status == (append.before.status if append.before else "lobby"):
        invited = facts | {"type": "invited", "public": False}
        return [invited | {"player_id": each} for each in asked_to(append.header, match)]
    started = any(isinstance(event, MatchStarted) for event in entry.events)
    types = ["match_started"] * started + ["match_ended"] * match.over
    return [facts | {"type": each} for each in types]


OF_ENTRIES = InlineWrite(
    "new_items",
    outbox.c[FACTS],
    _items,
    lambda rows: insert(outbox).from_select(FACTS, select(rows)),
)


async def add_match_voided(connection: AsyncConnection, match: Summary, at: datetime) -> None:
    """For the one transaction that marks the match as voided, once it is over."""
    facts = {"at": at, "public": match.public, "match_id": match.id, "version": match.version}
    voided = insert(outbox).values(type="match_voided", entry_hash=match.hash, **facts)
    await connection.execute(voided)


async def add_player_erased(connection: AsyncConnection, old_id: str, at: datetime) -> None:
    """For the one transaction that completes the erasure."""
    facts = {"at": at, "public": True, "player_hash": player_hash(old_id)}
    await connection.execute(insert(outbox).values(type="player_erased", **facts))
