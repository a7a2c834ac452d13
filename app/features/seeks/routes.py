from typing import Annotated

from litestar import Controller
from litestar.di import NamedDependency
from litestar.params import JSONBody, PathParameter

from app.features.players.guards import PlayerRequest, fresh_token_required, token_required
from app.features.seeks.seeks import NewSeek, Seek, Seeks
from app.http.pages import Page
from app.http.routing import delete, get, post
from domain.match.decide import settle_options
from domain.refusals import Code, InvalidInput, Refusal
from domain.registry import GameRegistry

SeekId = Annotated[str, PathParameter(description="The `id` of one of your seeks.")]


class SeekPage(Page[Seek], frozen=True):
    """Your seeks that are waiting for rivals, the oldest first. They always fit in one page."""


class SeekRoutes(Controller):
    """Asking for any rival."""

    path = "/v1/seeks"
    tags = ("lobbies",)

    @post(
        guards=[fresh_token_required],
        errors=[Code.GAME_NOT_FOUND, Code.RATE_LIMITED],
        bodies={
            "One rival": {"game": "cazador", "seats": 2, "turn_seconds": 30},
            "Or else bots": {"game": "plaga", "seats": 4, "turn_seconds": 120, "bots_after": 20},
        },
    )
    async def create_seek(
        self,
        request: PlayerRequest,
        data: JSONBody[NewSeek],
        seeks: NamedDependency[Seeks],
        registry: NamedDependency[GameRegistry],
    ) -> Seek:
        """Ask for rivals.

        When they are found you get an invitation, and have 20 seconds to join it. You have one seek
        for each game, and a repeat renews it. It lasts 60 seconds, or while your stream is open.
        With a day for each move, it lasts 7 days and its invitation one. Other terms decline an
        open invitation, and whoever declines or ignores one must wait before the next seek.
        """
        game, player = registry.latest(data.game), request.auth.player
        if data.seats not in game.seats:
            counts = ", ".join(map(str, game.seats))
            raise InvalidInput(
                "seats", f"one of {counts} for {game.name}", f"uno de {counts} para {game.name}"
            )
        # A seek takes the default options, which a game may not have.
        settle_options(game, {})
        request.limits.commands.spend(player.id)
        return await seeks.place(player.id, data, request.limits.matches.spend)

    @get(guards=[token_required])
    async def list_my_seeks(
        self, request: PlayerRequest, seeks: NamedDependency[Seeks]
    ) -> SeekPage:
        """List your seeks.

        One that has been paired is among your invitations instead.
        """
        return SeekPage(await seeks.waiting(request.auth.player.id), None)

    @delete("/{seek_id:str}", status_code=204, guards=[token_required], errors=[Code.NOT_FOUND])
    async def cancel_seek(
        self, request: PlayerRequest, seek_id: SeekId, seeks: NamedDependency[Seeks]
    ) -> None:
        """Stop seeking.

        This declines an open invitation that the seek has led to, even one that you have joined.
        """
        if not await seeks.cancel(request.auth.player.id, seek_id.lower()):
            raise Refusal(Code.NOT_FOUND, "You have no such seek. It may have expired or been met.")
