from sqlalchemy import Column, Table, Text

from app.database.columns import Id, metadata

# Where each node has players present. A node's rows count only while it has a heartbeat.
presence = Table(
    "presence",
    metadata,
    Column("player_id", Id, primary_key=True),
    # `anywhere`, or what the player waits on, such as a match's id or `stream`.
    Column("place", Text, primary_key=True),
    Column("node_id", Id, primary_key=True),
)
