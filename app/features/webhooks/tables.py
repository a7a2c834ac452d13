from datetime import timedelta

from sqlalchemy import BigInteger, Column, Integer, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.columns import Id, Time, metadata

# For how long a courier has a webhook to itself, unless it renews `due_at`.
LEASE = timedelta(seconds=5)

webhooks = Table(
    "webhooks",
    metadata,
    Column("webhook_id", Id, primary_key=True),
    Column("url", Text, nullable=False),
    Column("types", ARRAY(Text), nullable=False),
    # Not a hash, since signing takes the secret itself.
    Column("secret", Text, nullable=False),
    Column("created_at", Time, nullable=False),
    # All items up to here have been delivered.
    Column("position", BigInteger, nullable=False),
    # No node takes it up before this: the end of a back-off, or of a lease. Null once it is off.
    Column("due_at", Time),
    # Names the lease, so that a node which has lost it can change nothing.
    Column("courier", Id),
    Column("failures", Integer, nullable=False),
    Column("failing_since", Time),
    Column("last_error", Text),
    # Of the request that made it, if that had an Idempotency-Key.
    Column("request_digest", Text),
)
