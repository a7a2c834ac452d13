"""Reading ratings."""

import math
from collections.abc import Collection
from typing import Annotated, Any

from msgspec import Meta
from sqlalchemy import Double, Row, any_, bindparam, select, tuple_
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.columns import Id
from app.database.engine import Database
from app.database.paging import TOP
from app.features.players.tables import IN_GOOD_STANDING, players
from app.features.ratings.model import PROVISIONAL_UNDER
from app.features.ratings.tables import ratings
from app.runtime.ids import is_id
from domain.refusals import InvalidInput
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


_order = ratings.c.rating, ratings.c.player_id
_of_game = ratings.c.game == bindparam("game")
# A subquery and not a join, so that the only plan is to walk the index until the page is full.
_name = (
    select(players.c.name)
    .where(players.c.player_id == ratings.c.player_id, IN_GOOD_STANDING)
    .scalar_subquery()
)
PAGE = (
    select(ratings, _name.label("name"))
    .where(_of_game, _name.is_not(None))
    .where(tuple_(*_order) < tuple_(bindparam("rating", type_=Double), bindparam("id", type_=Id)))
    .order_by(*(each.desc() for each in _order))
    .limit(bindparam("n"))
)
_OF_PLAYER = (
    select(ratings).where(ratings.c.player_id == bindparam("player")).order_by(ratings.c.game)
)
_ORDINALS = select(ratings.c.player_id, ratings.c.rating).where(
    _of_game, ratings.c.player_id == any_(bindparam("ids", type_=ARRAY(Id)))
)


async def page(
    database: Database, game: str, cursor: str | None, limit: int
) -> tuple[list[RatedPlayer], str | None]:
    """The best first, and the cursor of the next page."""
    rating, player_id = (math.inf, TOP.match_id) if cursor is None else _place(cursor)
    given = {"game": game, "rating": rating, "id": player_id, "n": limit + 1}
    rows = await database.rows(PAGE, given)
    items = [RatedPlayer(*_numbers(row), row.player_id, row.name) for row in rows[:limit]]
    return items, f"{items[-1].rating}_{items[-1].player_id}" if len(rows) > limit else None


async def of_player(database: Database, player_id: str) -> list[GameRating]:
    rows = await database.rows(_OF_PLAYER, {"player": player_id})
    return [GameRating(*_numbers(row), row.game) for row in rows]


async def ordinals(database: Database, game: str, player_ids: Collection[str]) -> dict[str, float]:
    rows = await database.rows(_ORDINALS, {"game": game, "ids": list(player_ids)})
    return {row.player_id: row.rating for row in rows}


def _numbers(row: Row[*tuple[Any, ...]]) -> tuple[float, float, float, int, bool]:
    return row.rating, row.mu, row.sigma, row.matches, row.matches < PROVISIONAL_UNDER


def _place(cursor: str) -> tuple[float, str]:
    rating, _, player_id = cursor.partition("_")
    try:
        if is_id(player_id) and math.isfinite(float(rating)) and str(float(rating)) == rating:
            return float(rating), player_id
    except ValueError:
        pass
    raise InvalidInput(
        "cursor",
        "the `next` of an earlier page, unchanged",
        "el `next` de una página anterior, tal cual",
    )
