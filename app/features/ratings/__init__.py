"""Ratings and leaderboards, computed from the feed. Every table here can be thrown away."""

from functools import partial

from app.feature import Base, Feature
from app.features.ratings import ledger
from app.features.ratings.consumer import RATINGS, erase_seats
from app.features.ratings.rebuild import PROJECTION
from app.features.ratings.routes import RatingRoutes
from app.jobs import Job


def feature(base: Base) -> Feature:
    return Feature(
        routes=[RatingRoutes],
        jobs=[
            RATINGS.job(base.database, base.jobs),
            Job(ledger.RATE_AGAIN, partial(ledger.rate_again, base.database), at_once=1),
        ],
        projections=[PROJECTION],
        erasers=[erase_seats],
    )
