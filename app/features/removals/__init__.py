"""Taking a banned or erased player out of play, and erasing one from every table."""

from app.feature import Base, Feature
from app.features.feed import FeedFeature
from app.features.matches import MatchesFeature
from app.features.players.removing import REMOVE
from app.features.removals.mentions import MENTIONS
from app.features.removals.remover import Remover
from app.features.removals.unseating import Unseating
from app.jobs import Job


def feature(base: Base, matches: MatchesFeature, feed: FeedFeature) -> Feature:
    remover = Remover(
        base.database,
        Unseating(base.database, matches.cache, matches.writer),
        feed.feed,
        base.hub,
        base.clock,
        withdrawals=base.from_all(lambda each: each.withdrawals),
        pardons=base.from_all(lambda each: each.pardons),
        erasers=base.from_all(lambda each: each.erasers),
    )
    return Feature(inline_writes=[MENTIONS], jobs=[Job(REMOVE, remover.run)])
