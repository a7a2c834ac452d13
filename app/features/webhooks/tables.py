from sqlalchemy import BigInteger, Boolean, Column, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.columns import Id, Time, metadata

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
    Column("active", Boolean, nullable=False),
    Column("failing_since", Time),
    Column("last_error", Text),
    # Of the request that made it, if that had an Idempotency-Key.
    Column("request_digest", Text),
)
