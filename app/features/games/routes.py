from typing import Annotated, Any

from litestar import Controller
from litestar.di import NamedDependency
from litestar.params import PathParameter
from msgspec import Meta

from app.http.routing import get
from domain.refusals import Code
from domain.registry import GameRegistry
from domain.rules import AnyGame
from domain.values import Value, Words

GameId = Annotated[str, PathParameter(description="The `id` of a game.")]


class GameInfo(Value, frozen=True):
    """A game. `catalog` is what a client needs to draw its cards.

    `seat_counts` lists each number of seats that can play. `description` says how to play.
    `teams` has, for each of `seat_counts`, the team of each seat, or `null` if there are none.
    """

    id: str
    name: str
    min_seats: int
    max_seats: int
    rules_version: int
    catalog: Annotated[Any, Meta(title="Catalog")]
    seat_counts: tuple[int, ...]
    description: Words | None
    teams: tuple[tuple[int, ...] | None, ...]


class GameList(Value, frozen=True):
    """Every game that this server plays."""

    items: list[GameInfo]


class GameRoutes(Controller):
    """The games, and their cards."""

    path = "/v1/games"
    tags = ("games",)

    @get()
    async def list_games(self, registry: NamedDependency[GameRegistry]) -> GameList:
        """List the games.

        Each comes with its catalogue: the cards, with names and help in Spanish and English.
        """
        return GameList([_info(game) for game in registry])

    @get("/{game:str}", errors=[Code.GAME_NOT_FOUND])
    async def get_game(self, game: GameId, registry: NamedDependency[GameRegistry]) -> GameInfo:
        """Read one game.

        For `cazador`, `catalog.deck` is the built-in deck, in the form that `options.deck` takes.
        """
        return _info(registry.latest(game))


def _info(game: AnyGame) -> GameInfo:
    text = game.description
    return GameInfo(
        game.id,
        game.name,
        game.min_seats,
        game.max_seats,
        game.rules_version,
        game.catalog,
        tuple(game.seats),
        Words(text, text) if isinstance(text, str) else text,
        tuple(tuple(game.teams(count) or ()) or None for count in game.seats),
    )
