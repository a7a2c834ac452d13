"""A row for each match: what lists show of it, less what its head holds."""

from typing import Any

from msgspec.structs import asdict
from sqlalchemy import Boolean, Column, Index, Table, Text
from sqlalchemy.dialects.postgresql import JSONB

from app.database.columns import Id, Time, metadata
from app.eventstore.projections.inline import InlineProjection
from domain.instants import Instant
from domain.match.state import Match
from domain.match.views import summary
from domain.values import Value

# The fields of a summary that change with each move.
IN_THE_HEAD = ("version", "hash", "deadline", "awaiting")

match_summaries = Table(
    "match_summaries",
    metadata,
    Column("match_id", Id, primary_key=True),
    Column("game", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("created_at", Time, nullable=False),
    Column("summary", JSONB, nullable=False),
    Index("match_summaries_page", "public", "status", "game", "created_at", "match_id"),
)


class SummaryRow(Value, frozen=True):
    match_id: str
    game: str
    status: str
    public: bool
    created_at: Instant
    summary: dict[str, Any]


def _rows(match: Match) -> list[SummaryRow]:
    kept = {name: each for name, each in asdict(summary(match)).items() if name not in IN_THE_HEAD}
    public = match.settings.public
    return [SummaryRow(match.id, match.game.id, match.status, public, match.created_at, kept)]


MATCH_SUMMARIES = InlineProjection(match_summaries, _rows)
