"""Playing and watching a match: commands, views, bots and the clock."""

from dataclasses import dataclass

from app.eventstore.group_commit import GroupCommit
from app.eventstore.projections import INLINE_PROJECTIONS
from app.eventstore.projections.rebuild import of_matches
from app.feature import Base, Feature
from app.features.matches.abandoning import Abandoning
from app.features.matches.bots import Bots
from app.features.matches.command_routes import CommandRoutes
from app.features.matches.commands import CommandService
from app.features.matches.lists import MatchLists
from app.features.matches.live.followers import Followers
from app.features.matches.live.following import Following
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.respites import Respites
from app.features.matches.timekeeper import Timekeeper
from app.features.matches.topics import MATCH_CHANGED
from app.features.matches.view_routes import ViewRoutes
from app.features.matches.writer import Writer
from app.features.players import PlayersFeature


@dataclass(frozen=True, kw_only=True)
class MatchesFeature(Feature):
    cache: MatchCache
    following: Following
    writer: Writer
    abandoning: Abandoning
    lists: MatchLists


def feature(base: Base, players: PlayersFeature) -> MatchesFeature:
    database, registry, hub, clock = base.database, base.registry, base.hub, base.clock
    most_bytes = base.settings.cache_megabytes * 2**20
    following = Following(hub, base.uptime.node_id)
    cache = MatchCache(database, registry, hub, following, base.background, most_bytes)
    respites = Respites(database, cache, base.jobs, base.background)
    inline_writes = base.from_all(lambda each: each.inline_writes)
    group_commit = GroupCommit(database, inline_writes, respites.grant_to_slow)
    followers = Followers(cache, hub, base.notifications)
    alarms = base.from_all(lambda each: each.alarms)
    writer = Writer(cache, group_commit, followers, hub, clock, alarms)
    bots = Bots(writer, hub, base.background, delay=base.settings.bot_delay)
    timekeeper = Timekeeper(
        database, writer, bots, respites, hub, base.background, base.uptime, clock
    )
    return MatchesFeature(
        routes=[CommandRoutes, ViewRoutes],
        services=[cache, CommandService(cache, writer, respites, registry), players.tickets],
        inline_writes=[write for each in INLINE_PROJECTIONS for write in each.writes],
        alarms=[bots],
        preparations=[group_commit.detect_citus],
        jobs=[respites.job],
        chores=[timekeeper.chore, following.chore, hub.resync(MATCH_CHANGED, cache.check_watched)],
        projections=[of_matches(registry)],
        cache=cache,
        following=following,
        writer=writer,
        abandoning=Abandoning(database, writer, group_commit, clock),
        lists=MatchLists(database, registry),
    )
