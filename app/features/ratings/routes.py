from typing import Annotated

from litestar import Controller
from litestar.di import NamedDependency
from litestar.params import PathParameter

from app.database.engine import Database
from app.features.players.store import names_of
from app.features.ratings import leaderboards
from app.features.ratings.leaderboards import GameRating, RatedPlayer
from app.http.pages import Cursor, Limit, Page
from app.http.parameters import PlayerId
from app.http.routing import get
from domain.refusals import Code, Refusal
from domain.registry import GameRegistry
from domain.values import Value

GameId = Annotated[str, PathParameter(description="The `id` of a game.")]


class PlayerProfile(Value, frozen=True):
    """A player as anyone may see it, with a rating for each game in which it has a rated match."""

    id: str
    name: str
    ratings: list[GameRating]


class LeaderboardPage(Page[RatedPlayer], frozen=True):
    """A game's rated players, the best first."""


class RatingRoutes(Controller):
    @get("/v1/players/{player_id:str}", tags=["players"], errors=[Code.PLAYER_NOT_FOUND])
    async def get_player(
        self, player_id: PlayerId, database: NamedDependency[Database]
    ) -> PlayerProfile:
        """Read a player's name and ratings.

        A banned or erased player is not found.
        """
        player_id = player_id.lower()
        if (name := (await names_of(database, [player_id])).get(player_id)) is None:
            raise Refusal(Code.PLAYER_NOT_FOUND, "No player has that id.")
        return PlayerProfile(player_id, name, await leaderboards.of_player(database, player_id))

    @get("/v1/games/{game:str}/leaderboard", tags=["games"], errors=[Code.GAME_NOT_FOUND])
    async def get_leaderboard(
        self,
        game: GameId,
        database: NamedDependency[Database],
        registry: NamedDependency[GameRegistry],
        limit: Limit = 50,
        cursor: Cursor = None,
    ) -> LeaderboardPage:
        """List a game's rated players, the best first.

        Anyone can compute the same numbers from the feed. Banned and erased players are left out.
        """
        found = await leaderboards.page(database, registry.latest(game).id, cursor, limit)
        return LeaderboardPage(*found)
