"""A row for each player who has yet to answer an invitation, or who declined another player's."""

from sqlalchemy import Column, Index, Table

from app.database.columns import Id, Time, metadata
from app.eventstore.projections.inline import InlineProjection
from domain.instants import Instant
from domain.match.state import Match
from domain.values import Value

invitations = Table(
    "invitations",
    metadata,
    Column("match_id", Id, primary_key=True),
    Column("player_id", Id, primary_key=True),
    # Null for a seek's or a tournament's.
    Column("inviter_id", Id),
    Column("created_at", Time, nullable=False),
    Column("declined_at", Time),
    Index("invitations_player", "player_id", "declined_at"),
)


class InvitationRow(Value, frozen=True):
    match_id: str
    player_id: str
    inviter_id: str | None
    created_at: Instant
    declined_at: Instant | None = None


def _rows(match: Match) -> list[InvitationRow]:
    inviter, declined_by = match.creator_id, match.declined_by
    if inviter and declined_by and declined_by != inviter:
        return [InvitationRow(match.id, declined_by, inviter, match.created_at, match.at)]
    return [InvitationRow(match.id, each, inviter, match.created_at) for each in match.invited]


INVITATIONS = InlineProjection(invitations, _rows, sharded=False)
