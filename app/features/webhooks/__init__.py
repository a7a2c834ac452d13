"""Pushes the operator's feed to URLs, by the Standard Webhooks specification."""

from dataclasses import dataclass

from app.feature import Base, Feature
from app.features.feed import FeedFeature
from app.features.webhooks.courier import Courier
from app.features.webhooks.routes import WebhookRoutes
from app.features.webhooks.webhooks import Webhooks


@dataclass(frozen=True, kw_only=True)
class WebhooksFeature(Feature):
    webhooks: Webhooks


def feature(base: Base, feed: FeedFeature) -> WebhooksFeature:
    webhooks = Webhooks(base.database, feed.feed, base.jobs, base.clock)
    return WebhooksFeature(
        routes=[WebhookRoutes],
        services=[webhooks],
        jobs=[Courier(base.database, feed.feed, base.clock).job],
        webhooks=webhooks,
    )
