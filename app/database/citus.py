"""Spreads the per-match tables over Citus's shards, where that extension is installed."""

from collections.abc import Sequence

from sqlalchemy import Connection, Table, text

INSTALLED = text("SELECT 1 FROM pg_extension WHERE extname = 'citus'")

_DISTRIBUTE = text("""
    SELECT create_distributed_table(
        CAST(CAST(:name AS text) AS regclass), 'match_id', colocate_with => :beside
    )
    WHERE NOT EXISTS (
        SELECT FROM pg_dist_partition
        WHERE logicalrelid = CAST(CAST(:name AS text) AS regclass) AND partmethod = 'h'
    )
""")


def distribute(connection: Connection, tables: Sequence[Table]) -> None:
    """Each match's rows go to the worker that has its row of the first table."""
    if connection.scalar(INSTALLED):
        for table in tables:
            beside = "default" if table is tables[0] else tables[0].name
            connection.execute(_DISTRIBUTE, {"name": table.name, "beside": beside})
