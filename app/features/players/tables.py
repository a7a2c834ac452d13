"""Who may do what. Of tokens, tickets and codes, only hashes are stored."""

from sqlalchemy import (
    Boolean,
    Column,
    Date,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    false,
    func,
    text,
)

from app.database.columns import Id, Time, metadata

players = Table(
    "players",
    metadata,
    Column("player_id", Id, primary_key=True),
    Column("name", Text, nullable=False),
    # Turns the Idempotency-Key of a new match into an id that nobody else can guess.
    Column("salt", LargeBinary, nullable=False),
    Column("created_at", Time, nullable=False),
    # What the operator's own site calls this player.
    Column("external_id", Text, unique=True),
    Column("banned", Boolean, nullable=False, server_default=false()),
    # True of a player who is being erased, and of the nameless one that takes its place.
    Column("erased", Boolean, nullable=False, server_default=false()),
    # When it was last renamed or banned, which every node must hear of.
    Column("changed_at", Time),
    Index("players_changed", "changed_at", postgresql_where=text("changed_at IS NOT NULL")),
    Index("players_page", "created_at", "player_id"),
)
IN_GOOD_STANDING = ~players.c.banned & ~players.c.erased

tokens = Table(
    "tokens",
    metadata,
    Column("token_hash", LargeBinary, primary_key=True),
    Column("player_id", Id, ForeignKey(players.c.player_id), nullable=False),
    # True from a rotation until the token's first use, which revokes the player's others.
    Column("pending", Boolean, nullable=False),
    Column("revoked_at", Time),
    Column("device_id", Id, nullable=False, server_default=func.gen_random_uuid()),
    Column("created_at", Time, nullable=False, server_default=func.now()),
    Column("by_operator", Boolean, nullable=False, server_default=false()),
    # The hash of the token that this one was made to replace.
    Column("asked_by", LargeBinary),
    # In UTC. Only the day is kept, so that a request need not write.
    Column("last_used_on", Date),
    Index("tokens_player", "player_id"),
    Index("tokens_revoked", "revoked_at", postgresql_where=text("revoked_at IS NOT NULL")),
)

tickets = Table(
    "tickets",
    metadata,
    Column("ticket_hash", LargeBinary, primary_key=True),
    Column("token_hash", LargeBinary, ForeignKey(tokens.c.token_hash), nullable=False),
    # Null for the player's own stream.
    Column("match_id", Id),
    Column("occupant", Integer),
    # With the token, it gives the ticket again.
    Column("nonce", Text, nullable=False),
    Column("expires_at", Time, nullable=False),
    Index("tickets_token", "token_hash"),
    Index("tickets_expiry", "expires_at"),
)

player_codes = Table(
    "player_codes",
    metadata,
    Column("code_hash", LargeBinary, primary_key=True),
    Column("player_id", Id, ForeignKey(players.c.player_id), nullable=False),
    # The hash of the token that asked for it, or null if the operator did.
    Column("asked_by", LargeBinary),
    # Null for a recovery code.
    Column("expires_at", Time),
    Column("created_at", Time, nullable=False, server_default=func.now()),
    # Set once a code was used with an Idempotency-Key. The hash is then of both, and with both
    # this gives again the token in `asked_by`.
    Column("nonce", Text),
    Index("player_codes_player", "player_id"),
    Index("player_codes_expiry", "expires_at"),
)
IS_RECOVERY_CODE = player_codes.c.expires_at.is_(None)
