"""Where each player is named."""

from sqlalchemy import Column, ForeignKey, Table

from app.database.columns import Id, metadata
from app.features.players.tables import players

# Every match whose log names a player, even one that it left or only was invited to. Because of the
# foreign key, an erasure cannot end while one is left, and none can be added once it has ended.
mentions = Table(
    "mentions",
    metadata,
    Column("player_id", Id, ForeignKey(players.c.player_id), primary_key=True),
    Column("match_id", Id, primary_key=True),
)
