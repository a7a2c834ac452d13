"""The schema. `docs/database.md` says which tables are the truth and which can be thrown away."""

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    Uuid,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB, TIMESTAMP

metadata = MetaData()

Id = Uuid(as_uuid=False)
Time = TIMESTAMP(timezone=True, precision=3)

# The log. Every key starts with match_id, and nothing refers across matches, so it can be sharded.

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

# The read models.

match_summaries = Table(
    "match_summaries",
    metadata,
    Column("match_id", Id, primary_key=True),
    Column("game", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("created_at", Time, nullable=False),
    Column("due_at", Time),
    Column("bot_awaited_at", Time),
    Column("summary", JSONB, nullable=False),
    Index(
        "match_summaries_public",
        "status",
        "game",
        "created_at",
        "match_id",
        postgresql_where=text("public"),
    ),
    Index("match_summaries_due", "due_at", postgresql_where=text("due_at IS NOT NULL")),
    Index(
        "match_summaries_bots",
        "bot_awaited_at",
        postgresql_where=text("bot_awaited_at IS NOT NULL"),
    ),
)

player_matches = Table(
    "player_matches",
    metadata,
    Column("match_id", Id, primary_key=True),
    Column("player_id", Id, primary_key=True),
    Column("game", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("my_turn", Boolean, nullable=False),
    Column("seats", ARRAY(SmallInteger), nullable=False),
    Column("changed_at", Time, nullable=False),
    Index(
        "player_matches_page", "player_id", "status", "game", "my_turn", "changed_at", "match_id"
    ),
)

PER_MATCH = (matches, entries, match_summaries, player_matches)

# Who may do what.

players = Table(
    "players",
    metadata,
    Column("player_id", Id, primary_key=True),
    Column("name", Text, nullable=False),
    # Turns the Idempotency-Key of a new match into an id that nobody else can guess.
    Column("salt", LargeBinary, nullable=False),
    Column("created_at", Time, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("token_hash", LargeBinary, primary_key=True),
    Column("player_id", Id, ForeignKey(players.c.player_id), nullable=False),
    # True from a rotation until the token's first use, which revokes the player's others.
    Column("pending", Boolean, nullable=False),
    Column("revoked_at", Time),
    Index("tokens_player", "player_id"),
    Index("tokens_revoked", "revoked_at", postgresql_where=text("revoked_at IS NOT NULL")),
)

tickets = Table(
    "tickets",
    metadata,
    Column("ticket_hash", LargeBinary, primary_key=True),
    Column("token_hash", LargeBinary, ForeignKey(tokens.c.token_hash), nullable=False),
    Column("match_id", Id, nullable=False),
    Column("occupant", Integer),
)

room_leases = Table(
    "room_leases",
    metadata,
    Column("code", Text, primary_key=True),
    Column("match_id", Id, nullable=False, unique=True),
    Column("closed_at", Time),
)

signing_keys = Table(
    "signing_keys",
    metadata,
    Column("public_key", Text, primary_key=True),
    # Null for a key that is kept in a file.
    Column("private_key", LargeBinary),
    Column("created_at", Time, nullable=False),
    Column("retired", Boolean, nullable=False),
)
