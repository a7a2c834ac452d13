from sqlalchemy import Boolean, Column, Integer, Table, Text, false
from sqlalchemy.dialects.postgresql import JSONB

from app.database.columns import Id, Time, metadata

jobs = Table(
    "jobs",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("progress", JSONB(none_as_null=True)),
    # Not before this. Null for at once.
    Column("due_at", Time),
    # Since when it has had work to do. Null while it rests.
    Column("since", Time),
    # Names one claim, so that a node which has lost it can change nothing.
    Column("lease", Id),
    # Once this has passed, it says when the job last had a turn.
    Column("leased_until", Time),
    # It was enqueued during a run, which may not have seen why.
    Column("again", Boolean, nullable=False, server_default=false()),
    # In a row.
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("last_error", Text),
)
