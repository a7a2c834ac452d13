"""How the whole server is doing."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from sqlalchemy import func, select

from app.database.engine import Database
from app.database.uptime import NodeUp, nodes_up
from app.eventstore.projections.match_summaries import match_summaries
from app.eventstore.projections.projection import Projection
from app.features.players.tables import players
from app.features.webhooks.webhooks import Webhooks
from app.jobs.troubles import TroubledJob, troubled_jobs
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
    """One that commits with each entry is never behind. The others follow the feed.

    For `ratings`, a match that is to be rated again, as after a void, counts as an item.
    """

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
    jobs: Annotated[
        list[TroubledJob], Meta(description="The 100 oldest. It is empty while all is well.")
    ]


class Overview:
    def __init__(
        self, database: Database, projections: Iterable[Projection], webhooks: Webhooks
    ) -> None:
        self._database = database
        self._projections = projections
        self._webhooks = webhooks

    async def status(self) -> ServerStatus:
        database = self._database
        [(player_count,)] = await database.rows(_PLAYERS)
        counts = {row.status: row.matches for row in await database.rows(_MATCHES)}
        lags = [await each.lags(database) for each in self._projections]
        return ServerStatus(
            players=player_count,
            matches=MatchCounts(*(counts.get(each, 0) for each in MatchCounts.__struct_fields__)),
            nodes=await nodes_up(database),
            projections=[ProjectionLag(*each) for some in lags for each in some.items()],
            webhooks=[WebhookLag(*each) for each in (await self._webhooks.lags()).items()],
            jobs=await troubled_jobs(database),
        )
