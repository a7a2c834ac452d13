"""The ordered list of items across matches, and the consumers that follow it."""

from dataclasses import dataclass

from app.feature import Base, Feature
from app.features.feed import outbox, reminders, tables
from app.features.feed.feed import FEED_GREW, Feed
from app.features.feed.following import Readers
from app.features.feed.routes import FeedRoutes
from app.jobs.batches import sweeping
from app.jobs.removal import replacing


@dataclass(frozen=True, kw_only=True)
class FeedFeature(Feature):
    feed: Feed


def feature(base: Base) -> FeedFeature:
    database = base.database
    feed = Feed(database, base.hub, base.notifications, base.jobs)
    return FeedFeature(
        routes=[FeedRoutes],
        services=[Readers(database, feed)],
        inline_writes=[outbox.OF_ENTRIES],
        alarms=[reminders.Reminders(database, feed, base.settings.remind_seconds)],
        preparations=[feed.load],
        chores=[feed.chore, base.hub.resync(FEED_GREW, feed.refresh)],
        jobs=[
            feed.job,
            sweeping(database, base.clock, tables.reminders, lambda _: reminders.SPENT),
        ],
        # In this order, so that a row which the relay is moving is met in one table or the other.
        erasers=[replacing(tables.outbox.c.player_id), replacing(tables.feed.c.player_id)],
        feed=feed,
    )
