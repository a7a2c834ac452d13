from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, LargeBinary, Table, Text

from app.database.columns import Id, Time, metadata
from app.features.players.tables import players, tokens

push_key = Table(
    "push_key",
    metadata,
    Column("only_row", Boolean, primary_key=True),
    Column("private_key", LargeBinary, nullable=False),
)

subscriptions = Table(
    "push_subscriptions",
    metadata,
    Column("token_hash", LargeBinary, ForeignKey(tokens.c.token_hash), primary_key=True),
    # The key of its job. It is new for each endpoint, so none inherits another's back-off.
    Column("subscription_id", Id, nullable=False, unique=True),
    Column("player_id", Id, ForeignKey(players.c.player_id), nullable=False),
    Column("endpoint", Text, nullable=False),
    Column("p256dh", LargeBinary, nullable=False),
    Column("auth", LargeBinary, nullable=False),
    Column("language", Text, nullable=False),
    # The host name by which the device knows this server.
    Column("site", Text, nullable=False),
    Column("created_at", Time, nullable=False),
    Index("push_subscriptions_player", "player_id"),
    Index("push_subscriptions_auth", "auth"),
)

# The items of the feed that a subscription has yet to be sent.
pushes = Table(
    "pushes",
    metadata,
    Column(
        "subscription_id",
        Id,
        ForeignKey(subscriptions.c.subscription_id, ondelete="CASCADE"),
        primary_key=True,
    ),
    Column("position", BigInteger, primary_key=True, autoincrement=False),
    Column("at", Time, nullable=False),
    Column("type", Text, nullable=False),
    Column("match_id", Id, nullable=False),
)
