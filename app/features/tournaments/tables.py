"""`tournament_events` is the truth, and the other tables are computed from it."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, SmallInteger, Table, Text
from sqlalchemy.dialects.postgresql import JSONB

from app.database.columns import Id, Time, metadata
from app.features.players.tables import players

tournament_events = Table(
    "tournament_events",
    metadata,
    Column("tournament_id", Id, primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("at", Time, nullable=False),
    Column("event", JSONB, nullable=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("tournament_id", Id, primary_key=True),
    Column("created_at", Time, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("entrants", SmallInteger, nullable=False),
    # The log folded, as JSON, since a round robin's can have over 30,000 events.
    Column("state", Text, nullable=False),
    # That of `state`. Scores are not folded in until some other event is.
    Column("version", Integer, nullable=False),
    Index("tournaments_page", "public", "created_at", "tournament_id"),
)

tournament_matches = Table(
    "tournament_matches",
    metadata,
    Column("match_id", Id, primary_key=True),
    Column("tournament_id", Id, nullable=False),
    Column("round", SmallInteger, nullable=False),
    Column("number", SmallInteger, nullable=False),
    Index("tournament_matches_page", "tournament_id", "round", "number"),
)

# Every log that names a player. The foreign key keeps one from slipping in behind an erasure.
tournament_players = Table(
    "tournament_players",
    metadata,
    Column("player_id", Id, ForeignKey(players.c.player_id), primary_key=True),
    Column("tournament_id", Id, primary_key=True),
    Index("tournament_players_tournament", "tournament_id"),
)
