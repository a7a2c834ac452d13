"""Ratings and tournaments."""

from functools import partial

from app.ratings import consumer as ratings
from app.ratings import leaderboards, ledger
from app.ratings.routes import RatingRoutes
from app.server.parts import Parts
from app.tournaments import store
from app.tournaments.director import DIRECTING_SECONDS, Director
from app.tournaments.routes import TournamentRoutes
from app.tournaments.scoring import SCORING
from app.tournaments.service import Tournaments


def wire(parts: Parts) -> None:
    database, consumers = parts.database, parts.services["consumers"]
    feed, lobbies = parts.services["feed"], parts.services["lobbies"]
    director = Director(database, lobbies, parts.writer, feed, parts.background, parts.clock)
    tournaments = Tournaments(database, feed, director)

    parts.controllers += [RatingRoutes, TournamentRoutes]
    parts.services["tournaments"] = tournaments
    parts.services["pairer"].ratings = partial(leaderboards.ordinals, database)
    parts.erasers += [ratings.erase, store.erase]
    parts.withdrawals.append(tournaments.remove)
    parts.chores += [
        consumers.chore(ratings.RATINGS),
        (partial(ledger.work_off_backlog, database), ledger.BACKLOG_SECONDS),
        consumers.chore(SCORING),
        (director.look_for_work, DIRECTING_SECONDS),
    ]
