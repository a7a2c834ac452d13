from litestar import Controller
from litestar.di import NamedDependency
from litestar.params import JSONBody

from app.http.edge import PRIVATE
from app.http.request import ApiRequest
from app.http.routing import Input, get, post
from app.players.credentials import Credentials
from app.players.guards import PlayerRequest, token_required
from domain.match.commands import Player
from domain.refusals import Code
from domain.text import Name, clean_name
from domain.values import Value


class NewPlayer(Input, frozen=True):
    """The name that others see at the table. It need not be unique."""

    name: Name


class RegisteredPlayer(Value, frozen=True):
    """A new player. Keep the `token`: it is shown only this once."""

    id: str
    name: str
    token: str


class NewToken(Value, frozen=True):
    """A token that replaces all the player's others once it is used."""

    token: str


class PlayerRoutes(Controller):
    """Who you are: a name and a token."""

    path = "/v1/players"
    tags = ("players",)

    @post(response_headers=PRIVATE, errors=[Code.RATE_LIMITED])
    async def create_player(
        self,
        request: ApiRequest[None],
        data: JSONBody[NewPlayer],
        credentials: NamedDependency[Credentials],
    ) -> RegisteredPlayer:
        """Become a player.

        There is no sign-up. The token is shown once and stored hashed, so keep it.
        """
        name = clean_name(data.name, "name")
        request.limits.players.spend(request.address)
        player, token = await credentials.register(name)
        return RegisteredPlayer(player.id, player.name, token)

    @get("/me", guards=[token_required])
    async def get_me(self, request: PlayerRequest) -> Player:
        """Find out whose token this is.

        It is also the simplest first use of a new token, which stops the player's others.
        """
        return request.auth.player

    @post("/me/token", guards=[token_required], errors=[Code.RATE_LIMITED])
    async def rotate_token(
        self, request: PlayerRequest, credentials: NamedDependency[Credentials]
    ) -> NewToken:
        """Replace your token.

        Every other token of yours, with its tickets and streams, stops within 5 seconds of the new
        one's first use. Until then the old one works, so a lost answer locks nobody out.
        """
        request.limits.players.spend(request.auth.player.id)
        return NewToken(await credentials.rotate(request.auth))
