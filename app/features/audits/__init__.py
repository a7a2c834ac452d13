"""Signs receipts, exports matches from the stored rows, and audits them."""

from functools import partial

from app.feature import Base, Feature
from app.features.audits.notary import Notary
from app.features.audits.routes import AuditRoutes
from app.features.feed import FeedFeature
from app.features.matches import MatchesFeature


def feature(base: Base, matches: MatchesFeature, feed: FeedFeature) -> Feature:
    notary = Notary(base.database, matches.cache, feed.feed, base.registry, base.clock)
    return Feature(
        routes=[AuditRoutes],
        services=[notary],
        preparations=[partial(notary.load_key, base.settings.signing_key_file)],
    )
