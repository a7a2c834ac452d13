"""Of a key, only the hash is stored. An action holds ids, never a name."""

from sqlalchemy import BigInteger, Column, ForeignKey, Identity, Index, LargeBinary, Table, Text

from app.database.columns import Id, Time, metadata

operator_keys = Table(
    "operator_keys",
    metadata,
    Column("key_id", Id, primary_key=True),
    Column("key_hash", LargeBinary, nullable=False, unique=True),
    Column("created_at", Time, nullable=False),
    Column("revoked_at", Time),
)

operator_actions = Table(
    "operator_actions",
    metadata,
    Column("number", BigInteger, Identity(), primary_key=True),
    Column("at", Time, nullable=False),
    Column("key_id", Id, ForeignKey(operator_keys.c.key_id), nullable=False),
    Column("action", Text, nullable=False),
    # The player, match, webhook or tournament that it was done to.
    Column("target", Id),
    Column("reason", Text),
    Index("operator_actions_target", "target"),
)
