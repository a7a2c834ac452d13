from typing import Annotated

from litestar import Controller, Response
from litestar.di import NamedDependency
from msgspec import Meta

from app.database.readiness import Readiness
from app.features.players.guards import operator_unless_nearby
from app.http.routing import encoded, get
from app.runtime import metrics
from domain.values import Value


class Health(Value, frozen=True):
    """The node is well."""

    status: Annotated[str, Meta(examples=["ok"])] = "ok"


class HealthRoutes(Controller):
    """For operators."""

    tags = ("health",)

    @get("/healthz")
    async def get_health(self) -> Health:
        """Check that the node is alive.

        It answers whether or not the database does.
        """
        return Health()

    @get("/readyz")
    async def get_readiness(self, readiness: NamedDependency[Readiness]) -> Health:
        """Check that the node can commit a move.

        A load balancer should send it no requests while this fails.
        """
        await readiness.check()
        return Health()

    @get("/metrics", guards=[operator_unless_nearby], media_type="text/plain")
    async def get_metrics(self) -> Response[str]:
        """Read the node's metrics.

        They are in the Prometheus text format, and cover all its workers. A request that comes
        through a proxy, or from a public address, needs the operator's key.
        """
        return encoded(metrics.report(), media_type="text/plain; version=0.0.4")
