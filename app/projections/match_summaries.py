"""A row for each match: what lists show of it, and when the server must next act on it."""

from sqlalchemy import Boolean, Column, Index, Integer, Table, Text, text
from sqlalchemy.dialects.postgresql import JSONB

from app.database.columns import Id, Time, metadata
from app.projections.projection import Projection
from domain.instants import Instant
from domain.match.bots import awaits_bot
from domain.match.clock import due_at
from domain.match.state import Match
from domain.match.views import Summary, summary
from domain.values import Value

match_summaries = Table(
    "match_summaries",
    metadata,
    Column("match_id", Id, primary_key=True),
    Column("game", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("created_at", Time, nullable=False),
    Column("due_at", Time),
    Column("bot_awaited_at", Time),
    Column("summary", JSONB, nullable=False),
    Index(
        "match_summaries_public",
        "status",
        "game",
        "created_at",
        "match_id",
        postgresql_where=text("public"),
    ),
    Index("match_summaries_due", "due_at", postgresql_where=text("due_at IS NOT NULL")),
    Index(
        "match_summaries_bots",
        "bot_awaited_at",
        postgresql_where=text("bot_awaited_at IS NOT NULL"),
    ),
)


class SummaryRow(Value, frozen=True):
    match_id: str
    game: str
    status: str
    public: bool
    version: int
    created_at: Instant
    due_at: Instant | None
    bot_awaited_at: Instant | None
    summary: Summary


def _rows(match: Match) -> list[SummaryRow]:
    row = SummaryRow(
        match_id=match.id,
        game=match.game.id,
        status=match.status,
        public=match.settings.public,
        version=match.version,
        created_at=match.created_at,
        due_at=due_at(match),
        bot_awaited_at=match.at if awaits_bot(match) else None,
        summary=summary(match),
    )
    return [row]


MATCH_SUMMARIES = Projection(match_summaries, _rows)
