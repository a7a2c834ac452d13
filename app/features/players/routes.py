from litestar import Controller
from litestar.di import NamedDependency
from litestar.params import JSONBody

from app.features.players.codes import Codes
from app.features.players.credentials import Credentials, RegisteredPlayer
from app.features.players.guards import PlayerRequest, fresh_token_required, token_required
from app.features.players.removing import Removing
from app.http.edge import PRIVATE
from app.http.request import ApiRequest
from app.http.routing import Input, delete, get, patch, post
from app.runtime.settings import Settings
from domain.instants import Instant
from domain.match.commands import Player
from domain.refusals import Code, Refusal
from domain.text import Name, clean_name
from domain.values import Value


class NewPlayer(Input, frozen=True):
    """The name that others see at the table. It need not be unique."""

    name: Name


class NameChange(Input, frozen=True):
    """The name for the seats that you take from now on."""

    name: Name


class Me(Value, frozen=True):
    """You. `recovery_code_at` is when your recovery code was made, or `null` if you have none."""

    id: str
    name: str
    recovery_code_at: Instant | None


class NewToken(Value, frozen=True):
    """A token that replaces all the player's others once it is used."""

    token: str


class PlayerRoutes(Controller):
    """Who you are: a name and a token."""

    path = "/v1/players"
    tags = ("players",)

    @post(response_headers=PRIVATE, errors=[Code.SIGNUP_CLOSED, Code.RATE_LIMITED])
    async def create_player(
        self,
        request: ApiRequest[None],
        data: JSONBody[NewPlayer],
        credentials: NamedDependency[Credentials],
        settings: NamedDependency[Settings],
    ) -> RegisteredPlayer:
        """Become a player.

        A name is all that it takes, unless the operator has closed sign-up. The token is shown once
        and stored hashed, so keep it.
        """
        if settings.signup == "closed":
            raise Refusal(Code.SIGNUP_CLOSED, "Ask the operator of this server for a link code.")
        name = clean_name(data.name, "name")
        request.limits.players.spend(request.address)
        player, token = await credentials.register(name)
        return RegisteredPlayer(player.id, player.name, token)

    @get("/me", guards=[fresh_token_required])
    async def get_me(self, request: PlayerRequest, codes: NamedDependency[Codes]) -> Me:
        """Find out whose token this is.

        It is also the simplest first use of a new token, which stops the player's others.
        """
        player = request.auth.player
        return Me(player.id, player.name, await codes.recovery_code_at(player.id))

    @patch(
        "/me",
        guards=[token_required],
        errors=[Code.RATE_LIMITED],
        bodies={"A new name": {"name": "Ana María"}},
    )
    async def rename_me(
        self,
        request: PlayerRequest,
        data: JSONBody[NameChange],
        credentials: NamedDependency[Credentials],
    ) -> Player:
        """Change your name.

        The seats that you have already taken keep the old one.
        """
        name = clean_name(data.name, "name")
        request.limits.players.spend(request.auth.player.id)
        return await credentials.rename(request.auth, name)

    @delete("/me", guards=[token_required])
    async def erase_me(self, request: PlayerRequest, removing: NamedDependency[Removing]) -> None:
        """Erase yourself. This cannot be undone.

        You leave your lobbies and resign your matches. Your names and your id then go from the
        database and from every answer: within 5 seconds, unless you have played over 1,000
        matches. Your matches still verify.
        """
        await removing.erase(request.auth)

    @post("/me/token", guards=[token_required], errors=[Code.RATE_LIMITED])
    async def rotate_token(
        self, request: PlayerRequest, credentials: NamedDependency[Credentials]
    ) -> NewToken:
        """Replace your token.

        Every other token of yours, with its tickets and streams, stops within 5 seconds of the new
        one's first use, and so does every link and recovery code. Until then the old one works, so
        a lost answer locks nobody out.
        """
        request.limits.players.spend(request.auth.player.id)
        return NewToken(await credentials.rotate(request.auth))
