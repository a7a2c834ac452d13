"""The log. Every key starts with `match_id`, and nothing refers across matches, so it shards."""

from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Index,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
    any_,
    bindparam,
    false,
    literal_column,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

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
    # What else each move changes. None has an index, so the row is rewritten within its page.
    Column("at", Time),
    Column("deadline", Time),
    Column("awaiting", ARRAY(SmallInteger), nullable=False, server_default="{}"),
    # The players in those seats.
    Column("awaited", ARRAY(Id), nullable=False, server_default="{}"),
    # When the server must next look at the match.
    Column("due_at", Time),
    # Never after `due_at`. A move only brings it forward, and the timekeeper puts it back.
    Column("wake_at", Time),
    # Set by the operator once the match is over, which its log cannot say.
    Column("voided", Boolean, nullable=False, server_default=false()),
    # Rises with an erasure, or a void after the end, which change no hash. An append compares it.
    Column("revision", Integer, nullable=False, server_default="0"),
    Index("matches_wake", "wake_at", postgresql_where=text("wake_at IS NOT NULL")),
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
    # True once a player has been erased from it, and otherwise null.
    Column("erased", Boolean),
    # Set together, when the player signed the command. Only an export may show them.
    Column("seen", Integer),
    Column("signature", Text),
)

# Not sharded, since a code is unique across matches. A match is read together with its code.
room_leases = Table(
    "room_leases",
    metadata,
    Column("code", Text, primary_key=True),
    Column("match_id", Id, nullable=False, unique=True),
    Column("closed_at", Time),
)


def among(ids: ColumnElement[str]) -> ColumnElement[bool]:
    """Whether an id is one of the parameter `match_ids`."""
    # The range leaves none out. Without it, a plan made for a new, empty table reads all of it.
    any_id = ids.between(literal_column(f"'{'0' * 32}'"), literal_column(f"'{'f' * 32}'"))
    return (ids == any_(bindparam("match_ids", type_=ARRAY(Id)))) & any_id
