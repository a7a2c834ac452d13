from app.api.operations import Call, operation
from app.api.replies import Reply, json_reply
from app.api.schemas import GameInfo, GameList
from domain.refusals import Code
from domain.rules import AnyGame


@operation("GET", "/v1/games", answer=GameList)
async def list_games(call: Call[None, None]) -> Reply:
    """List the games.

    Each comes with its catalogue: the cards, with names and help in Spanish and English.
    """
    return json_reply(GameList([info_of(game) for game in call.services.shelf]))


@operation("GET", "/v1/games/{game}", answer=GameInfo, errors=(Code.GAME_NOT_FOUND,))
async def get_game(call: Call[None, None]) -> Reply:
    """Read one game.

    For `cazador`, `catalog.deck` is the built-in deck, in the form that `options.deck` takes.
    """
    return json_reply(info_of(call.services.shelf.latest(call.path["game"])))


def info_of(game: AnyGame) -> GameInfo:
    return GameInfo(
        game.id, game.name, game.min_seats, game.max_seats, game.rules_version, game.catalog
    )
