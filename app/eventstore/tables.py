"""The log. Every key starts with `match_id`, and nothing refers across matches, so it shards."""

from sqlalchemy import Column, Integer, LargeBinary, SmallInteger, Table, Text
from sqlalchemy.dialects.postgresql import JSONB

from app.database.columns import Id, Time, metadata

matches = Table(
    "matches",
    metadata,
    Column("match_id", Id, primary_key=True),
    Column("game", Text, nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("seed", LargeBinary, nullable=False),
    # Drawn in advance, so that racing rematches all try to create the same match.
    Column("rematch_id", Id, nullable=False),
    # The head: an append is a compare-and-set on these two.
    Column("version", Integer, nullable=False),
    Column("hash", Text, nullable=False),
)

entries = Table(
    "entries",
    metadata,
    Column("match_id", Id, primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("at", Time, nullable=False),
    Column("by", Text, nullable=False),
    Column("seat", SmallInteger),
    Column("command", JSONB, nullable=False),
    Column("events", JSONB, nullable=False),
    Column("hash", Text, nullable=False),
    # Set together, when the request came with an Idempotency-Key.
    Column("player_id", Id),
    Column("idempotency_key", Text),
    Column("request_digest", Text),
)

# Not sharded, since a code is unique across matches. A match is read together with its code.
room_leases = Table(
    "room_leases",
    metadata,
    Column("code", Text, primary_key=True),
    Column("match_id", Id, nullable=False, unique=True),
    Column("closed_at", Time),
)
