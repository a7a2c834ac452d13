"""Tells the database from a copy of it that was dumped and loaded.

One row holds its own table's OID and its own `xmin`. Loading gives it others. A restart, a
failover, `VACUUM FULL`, a freeze and `pg_upgrade` keep both, and so does a copy of the files.
"""

from sqlalchemy import Text, cast, exists, func, insert, literal_column, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.tables import origin

IS_A_COPY = ~exists().where(
    origin.c.table_oid == cast(literal_column("origin.tableoid"), Text),
    origin.c.row_xmin == cast(literal_column("origin.xmin"), Text),
)
_MARK = insert(origin).from_select(
    ["table_oid", "row_xmin"],
    select(
        cast(text("'origin'::regclass::oid"), Text), cast(func.xid(func.pg_current_xact_id()), Text)
    ),
)


async def mark_as_a_copy(connection: AsyncConnection) -> None:
    await connection.execute(origin.delete())


async def mark_as_the_original(connection: AsyncConnection) -> None:
    await mark_as_a_copy(connection)
    await connection.execute(_MARK)
