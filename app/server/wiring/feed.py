"""The feed, webhooks and the player's stream."""

from app.feed import outbox
from app.feed.consumers import Consumers
from app.feed.feed import RELAY_SECONDS, Feed
from app.server.parts import Parts
from app.webhooks import tables  # noqa: F401


def wire(parts: Parts) -> None:
    feed = Feed(parts.database)
    parts.services |= {"feed": feed, "consumers": Consumers(parts.database, feed)}
    parts.inline_writes.append(outbox.STARTS_AND_ENDS)
    parts.erasers.append(outbox.erase_player)
    parts.preparations.append(feed.load)
    parts.chores.append((feed.keep_up, RELAY_SECONDS))
