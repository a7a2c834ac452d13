from sqlalchemy import BigInteger, Column, ForeignKey, Identity, Index, Integer, Table, Text

from app.database.columns import Id, Time, metadata
from app.features.players.tables import players

conversations = Table(
    "conversations",
    metadata,
    Column("match_id", Id, primary_key=True),
    # Kept here, so that no number is given again after an erasure.
    Column("last_number", Integer, nullable=False),
    # The match did not end before this.
    Column("since", Time, nullable=False),
    Index("conversations_since", "since"),
)

messages = Table(
    "messages",
    metadata,
    # Orders all that one player receives, across matches.
    Column("serial", BigInteger, Identity(always=True), primary_key=True),
    Column("match_id", Id, ForeignKey(conversations.c.match_id), nullable=False),
    Column("number", Integer, nullable=False),
    Column("at", Time, nullable=False),
    Column("player_id", Id, ForeignKey(players.c.player_id), nullable=False),
    Column("text", Text, nullable=False),
    Column("idempotency_key", Text),
    Index("messages_page", "match_id", "number", unique=True),
    Index("messages_player", "player_id", "match_id", "idempotency_key", unique=True),
)

# Those who were seated when a message was sent, for their streams.
recipients = Table(
    "recipients",
    metadata,
    Column("player_id", Id, ForeignKey(players.c.player_id), primary_key=True),
    Column(
        "serial", BigInteger, ForeignKey(messages.c.serial, ondelete="CASCADE"), primary_key=True
    ),
    Index("recipients_message", "serial"),
)

reports = Table(
    "reports",
    metadata,
    Column("report_id", Id, primary_key=True),
    Column("created_at", Time, nullable=False),
    Column("match_id", Id, nullable=False),
    Column("reporter_id", Id, ForeignKey(players.c.player_id), nullable=False),
    Column("player_id", Id, ForeignKey(players.c.player_id), nullable=False),
    Column("reason", Text, nullable=False),
    Index("reports_page", "created_at", "report_id"),
    Index("reports_reporter", "reporter_id"),
    Index("reports_player", "player_id"),
)
