"""Each game's pictures: those of its package, and Tapete's two decks."""

from collections.abc import Callable
from functools import partial

from litestar import Controller, Response
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from app.features.games.decks import CARDS
from app.http.etags import IfNoneMatch
from app.http.files import File
from app.http.routing import get
from domain.registry import GameRegistry
from tapete._pictures import PICTURE_TYPES, pictures_of

# An SVG that is opened by itself is a page of this server, where the players' tokens are kept.
_INERT = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"


def _encoded(draw: Callable[[], str]) -> bytes:
    return draw().encode()


class Pictures:
    """All are listed at the start, so no path from a request is ever looked up on disk."""

    def __init__(self, registry: GameRegistry) -> None:
        decks = {
            name: File(partial(_encoded, draw), PICTURE_TYPES[".svg"], _INERT)
            for name, draw in CARDS.items()
        }
        self.by_game = {game.id: dict(decks) for game in registry}
        for game in sorted(registry.all_versions, key=lambda each: each.rules_version):
            self.by_game[game.id] |= {
                name: File(path.read_bytes, PICTURE_TYPES[path.suffix.lower()], _INERT)
                for name, path in pictures_of(game).items()
            }


class PictureRoutes(Controller):
    @get("/v1/games/{game:str}/pictures/{name:path}", include_in_schema=False)
    async def get_picture(
        self,
        game: FromPath[str],
        name: FromPath[str],
        pictures: NamedDependency[Pictures],
        if_none_match: IfNoneMatch = None,
    ) -> Response[bytes]:
        if not (file := pictures.by_game.get(game, {}).get(name.removeprefix("/"))):
            raise NotFoundException
        return await file.answer(if_none_match)
