"""A row for each player in a match, for that player's list."""

from sqlalchemy import Boolean, Column, Index, SmallInteger, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.columns import Id, Time, metadata
from app.projections.projection import Projection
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
    Column("my_turn", Boolean, nullable=False),
    Column("seats", ARRAY(SmallInteger), nullable=False),
    Column("changed_at", Time, nullable=False),
    Index(
        "player_matches_page", "player_id", "status", "game", "my_turn", "changed_at", "match_id"
    ),
)


class PlayerRow(Value, frozen=True):
    match_id: str
    player_id: str
    game: str
    status: str
    my_turn: bool
    seats: list[int]
    changed_at: Instant


def _rows(match: Match) -> list[PlayerRow]:
    held: dict[str, list[int]] = {}
    for seat in match.seats:
        if seat.player_id:
            held.setdefault(seat.player_id, []).append(seat.seat)
    awaited = {match.seats[seat].player_id for seat in match.awaiting}
    match_id, game = match.id, match.game.id
    return [
        PlayerRow(match_id, player_id, game, match.status, player_id in awaited, seats, match.at)
        for player_id, seats in held.items()
    ]


PLAYER_MATCHES = Projection(player_matches, _rows)
