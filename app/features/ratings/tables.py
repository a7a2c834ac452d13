from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    Index,
    Integer,
    SmallInteger,
    Table,
    Text,
)

from app.database.columns import Id, metadata

# Each seat of each match that counts, with its player's rating after that match. So a void needs
# only the later matches to be rated again, and the leaderboard stays up meanwhile.
rated_seats = Table(
    "rated_seats",
    metadata,
    # Of the match's end, in the feed.
    Column("position", BigInteger, primary_key=True),
    Column("seat", SmallInteger, primary_key=True),
    Column("game", Text, nullable=False),
    Column("player_id", Id, nullable=False),
    # Partners have the same.
    Column("side", SmallInteger, nullable=False),
    Column("rank", SmallInteger, nullable=False),
    Column("mu", Double),
    Column("sigma", Double),
    Column("matches", Integer),
    Index("rated_seats_game", "game", "position"),
    Index("rated_seats_player", "player_id", "game", "position"),
)

# The latest of those, for each player who is not erased.
ratings = Table(
    "ratings",
    metadata,
    Column("player_id", Id, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("matches", Integer, nullable=False),
    Index("ratings_leaderboard", "game", "rating", "player_id"),
)
