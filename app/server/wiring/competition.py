"""Ratings and tournaments."""

from functools import partial

from app.ratings import consumer as ratings
from app.ratings import leaderboards, ledger
from app.ratings.routes import RatingRoutes
from app.server.parts import Parts


def wire(parts: Parts) -> None:
    database, consumers = parts.database, parts.services["consumers"]

    parts.controllers += [RatingRoutes]
    parts.services["pairer"].ratings = partial(leaderboards.ordinals, database)
    parts.erasers += [ratings.erase]
    parts.chores += [
        consumers.chore(ratings.RATINGS),
        (partial(ledger.work_off_backlog, database), ledger.BACKLOG_SECONDS),
    ]
