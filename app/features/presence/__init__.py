"""Who is at the table. It is no part of the log."""

from app.feature import Base, Feature
from app.features.matches import MatchesFeature
from app.features.players import PlayersFeature
from app.features.presence import tables
from app.features.presence.presence import PUBLISH_SECONDS, Presence
from app.features.presence.routes import PresenceRoutes
from app.jobs.removal import deleting
from app.runtime.background import Chore


def feature(base: Base, players: PlayersFeature, matches: MatchesFeature) -> Feature:
    presence = Presence(base.database, players.sessions, base.uptime.node_id)
    return Feature(
        routes=[PresenceRoutes],
        services=[presence, matches.cache],
        chores=[Chore("presence", presence.publish, PUBLISH_SECONDS)],
        erasers=[deleting(tables.presence.c.player_id)],
    )
