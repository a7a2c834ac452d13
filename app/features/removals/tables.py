"""Where each player is named, and who is being removed."""

from sqlalchemy import Boolean, Column, ForeignKey, Table

from app.database.columns import Id, Time, metadata
from app.features.players.tables import players

# Every match whose log names a player, even one that it left or only was invited to. Because of the
# foreign key, an erasure cannot end while one is left, and none can be added once it has ended.
mentions = Table(
    "mentions",
    metadata,
    Column("player_id", Id, ForeignKey(players.c.player_id), primary_key=True),
    Column("match_id", Id, primary_key=True),
)

# Bans and erasures that are not finished. Any node takes up one that has been left.
removals = Table(
    "removals",
    metadata,
    Column("player_id", Id, ForeignKey(players.c.player_id), primary_key=True),
    # What replaces the id. Null for a ban.
    Column("new_id", Id),
    Column("by_operator", Boolean, nullable=False),
    Column("asked_at", Time, nullable=False),
    Column("worked_at", Time, nullable=False),
)
