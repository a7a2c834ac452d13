from litestar import Controller
from litestar.di import NamedDependency

from app.features.blocks.blocks import Block, Blocks
from app.features.players.guards import PlayerRequest, token_required
from app.http.pages import Page
from app.http.parameters import PlayerId
from app.http.routing import delete, get, put
from domain.refusals import Code


class BlockPage(Page[Block], frozen=True):
    """All whom you have blocked, the latest first."""


class BlockRoutes(Controller):
    path = "/v1/players/me/blocks"
    tags = ("talk",)

    @get(guards=[token_required])
    async def list_blocks(
        self, request: PlayerRequest, blocks: NamedDependency[Blocks]
    ) -> BlockPage:
        """List the players whom you have blocked.

        There are at most 100.
        """
        return BlockPage(await blocks.of(request.auth.player.id), None)

    @put(
        "/{id:str}",
        status_code=204,
        guards=[token_required],
        errors=[Code.INVALID_REQUEST, Code.PLAYER_NOT_FOUND, Code.TOO_MANY_BLOCKS],
    )
    async def block_player(
        self, request: PlayerRequest, id: PlayerId, blocks: NamedDependency[Blocks]
    ) -> None:
        """Block a player.

        You get none of its messages or invitations, and seeks do not pair you with it. It is not
        told.
        """
        await blocks.add(request.auth.player.id, id.lower())

    @delete("/{id:str}", guards=[token_required], errors=[Code.PLAYER_NOT_FOUND])
    async def unblock_player(
        self, request: PlayerRequest, id: PlayerId, blocks: NamedDependency[Blocks]
    ) -> None:
        """Unblock a player.

        Its messages can be read again. It is no error if it was not blocked.
        """
        await blocks.remove(request.auth.player.id, id.lower())
