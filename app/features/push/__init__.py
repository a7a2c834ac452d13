"""Web Push: calls a player's devices when an invitation, a start or a turn waits for it."""

from app.feature import Base, Feature
from app.features.push import fan_out
from app.features.push.courier import Courier
from app.features.push.key import PushKey
from app.features.push.routes import PushRoutes
from app.features.push.subscriptions import SIGNED_OUT, Subscriptions
from app.features.push.tables import subscriptions
from app.jobs.batches import sweeping
from app.jobs.removal import deleting


def feature(base: Base) -> Feature:
    database, clock, origins = base.database, base.clock, base.settings.push_origins
    key = PushKey(database)
    return Feature(
        routes=[PushRoutes],
        services=[key, Subscriptions(database, clock, origins)],
        preparations=[key.load],
        jobs=[
            fan_out.CONSUMER.job(database, base.jobs),
            Courier(database, base.registry, clock, key, origins).job,
            sweeping(database, clock, subscriptions, lambda _: SIGNED_OUT),
        ],
        erasers=[deleting(subscriptions.c.player_id)],
    )
