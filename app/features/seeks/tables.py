from sqlalchemy import Column, ForeignKey, Index, Integer, SmallInteger, Table, Text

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
