from sqlalchemy import (
    Column,
    ColumnElement,
    ForeignKey,
    Index,
    Integer,
    SmallInteger,
    Subquery,
    Table,
    Text,
)

from app.database.columns import Id, Time, metadata
from app.features.players.tables import players

seeks = Table(
    "seeks",
    metadata,
    Column("seek_id", Id, primary_key=True),
    Column("player_id", Id, ForeignKey(players.c.player_id, ondelete="CASCADE"), nullable=False),
    Column("game", Text, nullable=False),
    Column("seats", SmallInteger, nullable=False),
    Column("turn_seconds", Integer, nullable=False),
    Column("bots_after", Integer),
    # Its place in the queue.
    Column("since", Time, nullable=False),
    Column("expires_at", Time, nullable=False),
    # The invitation that it was paired into, until that starts or fails.
    Column("match_id", Id),
    Index("seeks_player", "player_id", "game", unique=True),
    Index("seeks_match", "match_id"),
)

# No foreign key, since a row is written with an entry, which an erasure must not make fail.
seek_pauses = Table(
    "seek_pauses",
    metadata,
    Column("player_id", Id, primary_key=True),
    # Of the latest pause. The next is twice as long.
    Column("seconds", Integer, nullable=False),
    Column("began_at", Time, nullable=False),
)


def paired_as(rows: Subquery) -> ColumnElement[bool]:
    return (seeks.c.match_id == rows.c.match_id) & (seeks.c.player_id == rows.c.player_id)
