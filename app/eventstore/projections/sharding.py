"""Where the log and the projections lie on Citus. On plain PostgreSQL there is nothing to do."""

from sqlalchemy import Connection

from app.database import citus
from app.eventstore import worker_append
from app.eventstore.projections import INLINE_PROJECTIONS
from app.eventstore.tables import entries, matches


def spread(connection: Connection) -> None:
    if not connection.scalar(citus.INSTALLED):
        return
    for table in (matches, entries, *(each.table for each in INLINE_PROJECTIONS if each.sharded)):
        citus.shard(connection, table, beside=matches)
    for table in (each.table for each in INLINE_PROJECTIONS if not each.sharded):
        citus.keep_on_coordinator(connection, table)
    connection.exec_driver_sql(worker_append.DEFINITION)
    citus.delegate(connection, worker_append.NAME, beside=matches)
