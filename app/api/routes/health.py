from sqlalchemy import select

from app import metrics
from app.api.operations import Call, operation
from app.api.replies import Reply, json_reply
from app.api.schemas import Health

_PING = select(1)


@operation("GET", "/healthz", answer=Health)
async def get_health(call: Call[None, None]) -> Reply:
    """Check that the node is alive.

    It answers whether or not the database does.
    """
    return json_reply(Health())


@operation("GET", "/readyz", answer=Health)
async def get_readiness(call: Call[None, None]) -> Reply:
    """Check that the node can reach its database.

    A load balancer should send it no requests while this fails.
    """
    await call.services.database.rows(_PING)
    return json_reply(Health())


@operation("GET", "/metrics", media_type="text/plain")
async def get_metrics(call: Call[None, None]) -> Reply:
    """Read the node's metrics.

    They are in the Prometheus text format, and cover all its workers.
    """
    return Reply(metrics.report(), "text/plain; version=0.0.4; charset=utf-8")
