"""Reading ratings."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta
from sqlalchemy import any_, bindparam, select
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.columns import Id
from app.database.engine import Database
from app.database.paging import AnyRow, Found, Pager
from app.features.players.tables import IN_GOOD_STANDING, players
from app.features.ratings.tables import ratings
from domain.ratings import PROVISIONAL_UNDER
from domain.values import Value


class _Numbers(Value, frozen=True):
    rating: Annotated[float, Meta(description="`mu` less three times `sigma`.")]
    mu: Annotated[float, Meta(description="The estimate of the player's skill.")]
    sigma: Annotated[float, Meta(description="How uncertain that estimate is.")]
    matches: int
    provisional: Annotated[bool, Meta(description=f"True under {PROVISIONAL_UNDER} matches.")]


class GameRating(_Numbers, frozen=True):
    """A player's rating in one game."""

    game: str


class RatedPlayer(_Numbers, frozen=True):
    """A line of a leaderboard."""

    player_id: str
    name: str


_BEST = Pager(*ratings.c["rating", "player_id"])
_of_game = ratings.c.game == bindparam("game")
# A subquery and not a join, so that the only plan is to walk the index until the page is full.
_name = (
    select(players.c.name)
    .where(players.c.player_id == ratings.c.player_id, IN_GOOD_STANDING)
    .scalar_subquery()
)
_PAGE = _BEST.select(*ratings.c["mu", "sigma", "matches"], _name.label("name")).where(
    _name.is_not(None)
)
_OF_PLAYER = (
    select(ratings).where(ratings.c.player_id == bindparam("player")).order_by(ratings.c.game)
)
_ORDINALS = select(ratings.c.player_id, ratings.c.rating).where(
    _of_game, ratings.c.player_id == any_(bindparam("ids", type_=ARRAY(Id)))
)


async def page(database: Database, game: str, cursor: str | None, limit: int) -> Found[RatedPlayer]:
    rows, following = await _BEST.page(database, _PAGE.where(ratings.c.game == game), cursor, limit)
    return Found([RatedPlayer(*_numbers(row), row.player_id, row.name) for row in rows], following)


async def of_player(database: Database, player_id: str) -> list[GameRating]:
    rows = await database.rows(_OF_PLAYER, {"player": player_id})
    return [GameRating(*_numbers(row), row.game) for row in rows]


async def ordinals(database: Database, game: str, player_ids: Collection[str]) -> dict[str, float]:
    rows = await database.rows(_ORDINALS, {"game": game, "ids": list(player_ids)})
    return {row.player_id: row.rating for row in rows}


def _numbers(row: AnyRow) -> tuple[float, float, float, int, bool]:
    return row.rating, row.mu, row.sigma, row.matches, row.matches < PROVISIONAL_UNDER
