"""What is kept about invitations outside the log."""

from sqlalchemy import Column, ForeignKey, Index, Table, Text

from app.database.columns import Id, Time, metadata
from app.features.players.tables import players

# A rematch is an ordinary room, whose log knows nothing of the rivals who are asked to come.
rematch_offers = Table(
    "rematch_offers",
    metadata,
    Column("match_id", Id, primary_key=True),
    Column("player_id", Id, ForeignKey(players.c.player_id, ondelete="CASCADE"), primary_key=True),
    Column("created_at", Time, nullable=False),
    # `open`, `declined`, or `closed` once the player has joined or the lobby has closed.
    Column("state", Text, nullable=False),
    Index("rematch_offers_player", "player_id", "state"),
)

# Invitations that are within the limits and about to be made, so that other nodes count them.
invitation_claims = Table(
    "invitation_claims",
    metadata,
    Column("player_id", Id, primary_key=True),
    Column("match_id", Id, primary_key=True),
    Column("inviter_id", Id, nullable=False),
    Column("claimed_at", Time, nullable=False),
)
