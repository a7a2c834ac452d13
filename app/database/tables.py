from sqlalchemy import Boolean, Column, Integer, Table, Text

from app.database.columns import Id, Time, metadata

# One row for each process that serves, renewed by its heartbeat.
nodes = Table(
    "nodes",
    metadata,
    Column("node_id", Id, primary_key=True),
    Column("host", Text, nullable=False),
    Column("pid", Integer, nullable=False),
    Column("started_at", Time, nullable=False),
    # From then until `seen_at`, some node could always take a move.
    Column("up_since", Time, nullable=False),
    Column("seen_at", Time, nullable=False),
)

# One row, unless a restore is yet to be made safe. See `origin.py`, and never alter the table.
origin = Table(
    "origin",
    metadata,
    Column("only_row", Boolean, primary_key=True),
    Column("table_oid", Text, nullable=False),
    Column("row_xmin", Text, nullable=False),
)
