"""A row for each player in a match, for that player's list."""

from sqlalchemy import Column, Index, Table, Text

from app.database.columns import Id, Time, metadata
from app.eventstore.projections.inline import InlineProjection
from domain.instants import Instant
from domain.match.state import Match
from domain.values import Value

player_matches = Table(
    "player_matches",
    metadata,
    Column("match_id", Id, primary_key=True),
    Column("player_id", Id, primary_key=True),
    Column("game", Text, nullable=False),
    Column("status", Text, nullable=False),
    # Null while it is being played, when the head has the time of the last move.
    Column("changed_at", Time),
    Index("player_matches_page", "player_id", "status", "game", "changed_at", "match_id"),
)


class PlayerRow(Value, frozen=True):
    match_id: str
    player_id: str
    game: str
    status: str
    changed_at: Instant | None


def players_of(match: Match) -> set[str]:
    """Those who have the match in their lists."""
    players = {seat.player_id for seat in match.seats if seat.player_id}
    if match.invite and match.creator_id:
        players.add(match.creator_id)  # It may have arranged the match, and taken no seat.
    return players


def _rows(match: Match) -> list[PlayerRow]:
    at = None if match.status == "playing" else match.at
    return [
        PlayerRow(match.id, each, match.game.id, match.status, at)
        for each in sorted(players_of(match))
    ]


PLAYER_MATCHES = InlineProjection(player_matches, _rows, sharded=False)
