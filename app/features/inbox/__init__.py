"""All of a player's matches and invitations: as lists to wait on, and as one stream."""

from app.feature import Base, Feature
from app.features.feed import FeedFeature
from app.features.inbox.endings import ENDINGS_SECONDS, Endings
from app.features.inbox.inboxes import INBOX_CHANGED, Inboxes
from app.features.inbox.list_routes import ListRoutes
from app.features.inbox.stream import Sources
from app.features.inbox.stream_routes import PlayerStreamRoutes
from app.features.matches import MatchesFeature
from app.features.players import PlayersFeature
from app.runtime.background import Chore


def feature(
    base: Base, players: PlayersFeature, matches: MatchesFeature, feed: FeedFeature
) -> Feature:
    database, hub = base.database, base.hub
    inboxes = Inboxes(database, hub, matches.following)
    endings = Endings(database, hub, feed.feed)
    sources = Sources(database, matches.cache, inboxes, endings)
    return Feature(
        routes=[ListRoutes, PlayerStreamRoutes],
        services=[inboxes, sources, matches.lists, feed.feed, players.tickets],
        chores=[
            inboxes.chore,
            hub.resync(INBOX_CHANGED, inboxes.read_all),
            Chore("endings", endings.keep_up, ENDINGS_SECONDS),
        ],
    )
