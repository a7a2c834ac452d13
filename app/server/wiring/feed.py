"""The feed, webhooks and the player's stream."""

from app.features.feed import outbox
from app.features.feed.consumers import Consumers
from app.features.feed.feed import RELAY_SECONDS, Feed
from app.features.feed.following import Readers
from app.features.feed.reminders import Reminders
from app.features.feed.routes import FeedRoutes
from app.features.inbox.changes import Changes
from app.features.inbox.endings import ENDINGS_SECONDS, Endings
from app.features.inbox.stream import Sources
from app.features.inbox.stream_routes import PlayerStreamRoutes
from app.features.matches.live.notifications import RECONNECT_SECONDS
from app.features.webhooks.delivery import DISPATCH_SECONDS, Dispatcher
from app.features.webhooks.routes import WebhookRoutes
from app.features.webhooks.webhooks import Webhooks
from app.server.parts import Parts


def wire(parts: Parts) -> tuple[Changes, Consumers, Feed]:
    database, feed = parts.database, Feed(parts.database)
    changes, endings = Changes(database, parts.news), Endings(database, feed)
    consumers = Consumers(database, feed)
    dispatcher = Dispatcher(database, feed, parts.background, parts.clock)

    parts.controllers += [FeedRoutes, WebhookRoutes, PlayerStreamRoutes]
    parts.services |= {
        "changes": changes,
        "consumers": consumers,
        "feed": feed,
        "feed_readers": Readers(database, feed),
        "stream_sources": Sources(database, parts.cache, changes, endings),
        "webhooks": Webhooks(database, feed, parts.clock),
    }
    parts.inline_writes.append(outbox.STARTS_AND_ENDS)
    parts.timekeeper.alarms.append(Reminders(database, parts.settings.remind_seconds))
    parts.writer.listeners.append(changes)
    parts.news.hearers.append(changes)
    parts.erasers.append(outbox.erase_player)
    parts.preparations.append(feed.load)
    parts.chores += [
        (feed.keep_up, RELAY_SECONDS),
        (dispatcher.make_round, DISPATCH_SECONDS),
        (changes.keep_up, RECONNECT_SECONDS),
        (endings.keep_up, ENDINGS_SECONDS),
    ]
    return changes, consumers, feed
