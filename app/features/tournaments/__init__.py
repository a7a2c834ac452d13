"""Tournaments: their logs, their routes, and the work that makes their rounds."""

from app.feature import Base, Feature
from app.features.feed import FeedFeature
from app.features.lobbies import LobbiesFeature
from app.features.matches import MatchesFeature
from app.features.tournaments import removal, store
from app.features.tournaments.director import Director
from app.features.tournaments.list_routes import TournamentListRoutes
from app.features.tournaments.rebuild import PROJECTION
from app.features.tournaments.routes import TournamentRoutes
from app.features.tournaments.scoring import SCORING
from app.features.tournaments.service import Tournaments
from app.jobs import Job


def feature(
    base: Base, matches: MatchesFeature, lobbies: LobbiesFeature, feed: FeedFeature
) -> Feature:
    director = Director(base.database, lobbies.lobbies, matches.writer, feed.feed)
    return Feature(
        routes=[TournamentRoutes, TournamentListRoutes],
        services=[Tournaments(base.database, feed.feed, base.jobs)],
        jobs=[
            SCORING.job(base.database, base.jobs),
            Job(store.DIRECT, director.run, at_once=8, urgent=True),
        ],
        projections=[PROJECTION],
        withdrawals=[removal.withdraw],
        pardons=[removal.reinstate],
        erasers=[removal.erase],
    )
