"""An item waits in `outbox` until it is given its position in `feed`. It holds ids, never names."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKeyConstraint,
    Identity,
    Index,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
    text,
)

from app.database.columns import Id, Time, metadata
from app.features.players.tables import players


def _facts() -> list[Column[Any]]:
    return [
        Column("at", Time, nullable=False),
        Column("type", Text, nullable=False),
        # Whether anyone may see it, or only the operator.
        Column("public", Boolean, nullable=False),
        Column("match_id", Id),
        Column("version", Integer),
        Column("player_id", Id),
        Column("player_hash", Text),
        Column("entry_hash", Text),
    ]


FACTS = tuple(each.name for each in _facts())

outbox = Table(
    "outbox",
    metadata,
    # Orders one match's rows. It is no position, since a higher one can commit first.
    Column("id", BigInteger, Identity(always=True), primary_key=True),
    *_facts(),
    # So that no reminder can slip in behind an erasure.
    ForeignKeyConstraint(["player_id"], [players.c.player_id]),
)

feed = Table(
    "feed",
    metadata,
    Column("position", BigInteger, primary_key=True, autoincrement=False),
    *_facts(),
    # Of a `restored` item: the last position that the backup held.
    Column("back_to", BigInteger),
    # Of a public item: its link in the chain.
    Column("hash", Text),
    Index("feed_page", "type", "public", "position"),
    Index("feed_match", "match_id"),
    Index("feed_player", "player_id", postgresql_where=text("player_id IS NOT NULL")),
)

feed_head = Table(
    "feed_head",
    metadata,
    Column("only_row", Boolean, primary_key=True),
    Column("position", BigInteger, nullable=False),
    # That of the last public item.
    Column("hash", Text, nullable=False),
    Column("secret", LargeBinary, nullable=False),
)

# The last turn for which each seat has had each type of item, by the version at which it began.
reminders = Table(
    "reminders",
    metadata,
    Column("match_id", Id, primary_key=True),
    Column("seat", SmallInteger, primary_key=True, autoincrement=False),
    Column("type", Text, primary_key=True),
    Column("version", Integer, nullable=False),
)

consumers = Table(
    "consumers",
    metadata,
    Column("name", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
)
