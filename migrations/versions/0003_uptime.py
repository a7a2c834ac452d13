"""The nodes that serve, and since when moves could be taken."""

from alembic import op
from sqlalchemy import Column, Integer, Text, Uuid
from sqlalchemy.dialects.postgresql import TIMESTAMP

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    time = TIMESTAMP(timezone=True, precision=3)
    op.create_table(
        "nodes",
        Column("node_id", Uuid, primary_key=True),
        Column("host", Text, nullable=False),
        Column("pid", Integer, nullable=False),
        Column("started_at", time, nullable=False),
        Column("up_since", time, nullable=False),
        Column("seen_at", time, nullable=False),
    )
