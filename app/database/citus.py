"""What is asked of Citus, where that extension is installed."""

from sqlalchemy import Connection, Table, text

INSTALLED = text("SELECT 1 FROM pg_extension WHERE extname = 'citus'")

_table = "CAST(CAST(:name AS text) AS regclass)"
_IS_SHARDED = text(
    f"SELECT 1 FROM pg_dist_partition WHERE logicalrelid = {_table} AND partmethod = 'h'"
)
_SHARD = text(f"SELECT create_distributed_table({_table}, 'match_id', colocate_with => :beside)")
_GATHER = text(f"SELECT undistribute_table({_table})")
_DELEGATE = text("""
    SELECT create_distributed_function(
        CAST(CAST(:name AS text) AS regproc), '$1', colocate_with => :beside
    )
""")


def shard(connection: Connection, table: Table, beside: Table) -> None:
    """Each match's rows go to the worker that has its row of `beside`."""
    if not connection.scalar(_IS_SHARDED, {"name": table.name}):
        other = "default" if table is beside else beside.name
        connection.execute(_SHARD, {"name": table.name, "beside": other})


def keep_on_coordinator(connection: Connection, table: Table) -> None:
    if connection.scalar(_IS_SHARDED, {"name": table.name}):
        connection.execute(_GATHER, {"name": table.name})


def delegate(connection: Connection, function: str, beside: Table) -> None:
    """A call then goes whole to the worker that has the match whose id is its first argument."""
    connection.execute(_DELEGATE, {"name": function, "beside": beside.name})
