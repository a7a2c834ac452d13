"""Who may do what. Of tokens and tickets, only hashes are stored."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, LargeBinary, Table, Text, text

from app.database.columns import Id, Time, metadata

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
