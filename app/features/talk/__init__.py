"""What the players of a match say to each other, and their reports. It is no part of the log."""

from datetime import timedelta
from functools import partial

from app.feature import Base, Feature
from app.features.feed import FeedFeature
from app.features.matches import MatchesFeature
from app.features.talk import expiry, listening
from app.features.talk.message_routes import MessageRoutes
from app.features.talk.messages import Messages
from app.features.talk.report_routes import ReportRoutes
from app.features.talk.reports import Reports
from app.features.talk.tables import conversations, messages, recipients, reports
from app.http.limits import Allowance
from app.jobs.batches import sweeping
from app.jobs.removal import deleting

MESSAGES_A_MINUTE = 20
REPORTS_AN_HOUR = 20


def feature(base: Base, matches: MatchesFeature, feed: FeedFeature) -> Feature:
    database, hub, clock = base.database, base.hub, base.clock
    allowance = partial(Allowance, enforced=base.settings.rate_limits)
    to_say = allowance("messages", MESSAGES_A_MINUTE, timedelta(minutes=1))
    to_report = allowance("reports", REPORTS_AN_HOUR, timedelta(hours=1))
    return Feature(
        routes=[MessageRoutes, ReportRoutes],
        services=[
            Messages(database, matches.cache, hub, clock, to_say),
            Reports(database, matches.cache, feed.feed, clock, to_report),
        ],
        chores=listening.resyncs(database, hub),
        jobs=[
            sweeping(database, clock, messages, expiry.of_messages),
            sweeping(database, clock, conversations, expiry.of_conversations),
        ],
        erasers=[
            deleting(recipients.c.player_id),
            deleting(messages.c.player_id),
            deleting(reports.c.reporter_id),
            deleting(reports.c.player_id),
        ],
    )
