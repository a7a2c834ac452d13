from sqlalchemy import Column, ColumnElement, ForeignKey, Index, Table, exists

from app.database.columns import Id, Time, metadata
from app.features.players.tables import players

blocks = Table(
    "blocks",
    metadata,
    Column("player_id", Id, ForeignKey(players.c.player_id), primary_key=True),
    Column("blocked_id", Id, ForeignKey(players.c.player_id), primary_key=True),
    Column("created_at", Time, nullable=False),
    Index("blocks_blocked", "blocked_id"),
)

Someone = ColumnElement[str] | str


def has_blocked(player_id: Someone, other_id: Someone) -> ColumnElement[bool]:
    block = exists().where(blocks.c.player_id == player_id, blocks.c.blocked_id == other_id)
    return block.correlate_except(blocks)
