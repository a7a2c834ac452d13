"""How the whole server is doing."""

from typing import Annotated

from msgspec import Meta
from sqlalchemy import func, select

from app.database.engine import Database
from app.database.uptime import NodeUp, nodes_up
from app.eventstore.projections import PROJECTIONS
from app.eventstore.projections.match_summaries import match_summaries
from app.features.feed.consumers import Consumers
from app.features.players.tables import players
from app.features.webhooks.webhooks import Webhooks
from domain.values import Value

Behind = Annotated[int, Meta(description="How many items of the feed it has yet to pass.")]

_PLAYERS = select(func.count()).where(~players.c.erased)
_MATCHES = select(match_summaries.c.status, func.count().label("matches")).group_by(
    match_summaries.c.status
)


class MatchCounts(Value, frozen=True):
    """How many matches have each status."""

    lobby: int
    playing: int
    finished: int
    abandoned: int


class ProjectionLag(Value, frozen=True):
    """One that commits with each entry is never behind. The others follow the feed."""

    name: str
    behind: Behind


class WebhookLag(Value, frozen=True):
    """`GET /v1/admin/webhooks` tells more of it."""

    id: str
    behind: Behind


class ServerStatus(Value, frozen=True):
    """The whole server, whichever node is asked. Erased players are not counted."""

    players: int
    matches: MatchCounts
    nodes: list[NodeUp]
    projections: list[ProjectionLag]
    webhooks: list[WebhookLag]


async def status_of(database: Database, consumers: Consumers, webhooks: Webhooks) -> ServerStatus:
    [(player_count,)] = await database.rows(_PLAYERS)
    counts = {row.status: row.matches for row in await database.rows(_MATCHES)}
    lags = {each.table.name: 0 for each in PROJECTIONS} | await consumers.lags()
    return ServerStatus(
        players=player_count,
        matches=MatchCounts(*(counts.get(each, 0) for each in MatchCounts.__struct_fields__)),
        nodes=await nodes_up(database),
        projections=[ProjectionLag(*each) for each in lags.items()],
        webhooks=[WebhookLag(*each) for each in (await webhooks.lags()).items()],
    )
