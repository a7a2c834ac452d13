"""The routes under /v1/admin, which only the operator may use."""

from app.feature import Base, Feature
from app.features.admin.player_routes import AdminPlayerRoutes
from app.features.admin.roster import Roster
from app.features.admin.routes import AdminRoutes
from app.features.admin.status import Overview
from app.features.admin.voiding import Voiding
from app.features.feed import FeedFeature
from app.features.matches import MatchesFeature
from app.features.players import PlayersFeature
from app.features.webhooks import WebhooksFeature


def feature(
    base: Base,
    players: PlayersFeature,
    matches: MatchesFeature,
    feed: FeedFeature,
    webhooks: WebhooksFeature,
) -> Feature:
    database = base.database
    return Feature(
        routes=[AdminRoutes, AdminPlayerRoutes],
        services=[
            Roster(database, players.codes, players.removing),
            Voiding(database, matches.cache, matches.abandoning, feed.feed, base.hub, base.clock),
            Overview(database, base.from_all(lambda each: each.projections), webhooks.webhooks),
            matches.lists,
        ],
    )
