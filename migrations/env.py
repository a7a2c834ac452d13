"""Alembic's entry point. `tapete migrate` hands it a connection that holds the migration lock."""

from alembic import context

from app.database.columns import metadata
from app.server.schema import VERSION_TABLE

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    version_table=VERSION_TABLE,
)
with context.begin_transaction():
    context.run_migrations()
