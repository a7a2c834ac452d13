"""Spreads the per-match tables over Citus's shards, where that extension is installed."""

from sqlalchemy import Connection, text

from app.store.tables import PER_MATCH, matches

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


def distribute(connection: Connection) -> None:
    if connection.scalar(INSTALLED):
        for table in PER_MATCH:
            beside = "default" if table is matches else matches.name
            connection.execute(_DISTRIBUTE, {"name": table.name, "beside": beside})
