"""Ratings and tournaments."""

from functools import partial

from sqlalchemy import select

from app.features.feed.consumers import Consumers
from app.features.feed.feed import Feed
from app.features.lobbies.lobbies import Lobbies
from app.features.ratings import consumer as ratings
from app.features.ratings import leaderboards, ledger
from app.features.ratings.routes import RatingRoutes
from app.features.removals.tables import removals
from app.features.seeks.pairer import Pairer
from app.features.tournaments import store
from app.features.tournaments.director import DIRECTING_SECONDS, Director
from app.features.tournaments.routes import TournamentRoutes
from app.features.tournaments.scoring import SCORING
from app.features.tournaments.service import Tournaments
from app.server.parts import Parts


def wire(parts: Parts, feed: Feed, consumers: Consumers, lobbies: Lobbies, pairer: Pairer) -> None:
    database = parts.database
    director = Director(database, lobbies, parts.writer, feed, parts.background)
    tournaments = Tournaments(database, feed, director)

    async def withdraw(player_id: str) -> None:
        removal = select(removals.c.by_operator).where(removals.c.player_id == player_id)
        for (by_operator,) in await database.rows(removal):
            await tournaments.remove(player_id, by_operator)

    parts.controllers += [RatingRoutes, TournamentRoutes]
    parts.services["tournaments"] = tournaments
    pairer.ratings = partial(leaderboards.ordinals, database)
    parts.erasers += [ratings.erase, store.erase]
    parts.withdrawals.append(withdraw)
    parts.chores += [
        consumers.chore(ratings.RATINGS),
        (partial(ledger.work_off_backlog, database), ledger.BACKLOG_SECONDS),
        consumers.chore(SCORING),
        (director.look_for_work, DIRECTING_SECONDS),
    ]
