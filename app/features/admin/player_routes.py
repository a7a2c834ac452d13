"""What the operator can do about players."""

from typing import Annotated

from litestar import Controller, Response
from litestar.di import NamedDependency
from litestar.params import JSONBody, QueryParameter
from msgspec import Meta

from app.features.admin.roster import Account, Roster
from app.features.players.codes import Link
from app.features.players.credentials import RegisteredPlayer
from app.features.players.guards import OperatorRequest, operator_required
from app.http.pages import Cursor, Limit, Page
from app.http.parameters import PlayerId
from app.http.routing import Input, delete, get, patch, post
from domain.refusals import Code
from domain.text import Name, clean_name

Search = Annotated[
    str,
    QueryParameter(
        max_length=255,
        pattern=r"^[^\x00]*$",
        description="Part of a name, in any case and with any accents; the start of an `id`; or a "
        "whole `external_id`, or `player_hash` of a `player_erased` item.",
    ),
]
ExternalId = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=255,
        # A look-ahead instead of `$`, which in Python lets a trailing newline through.
        pattern=r"^[^\x00-\x1f\x7f-\x9f]+(?![\s\S])",
        description="What your own site calls this user: 1 to 255 characters without control "
        "characters. Only the operator sees it.",
    ),
]


class NewAccount(Input, frozen=True):
    """A player to make, or to find by its `external_id`. One that is found keeps its name."""

    name: Name
    external_id: ExternalId | None = None


class AccountChange(Input, frozen=True):
    """What is left out stays as it is."""

    name: Name | None = None
    banned: bool | None = None


class AccountPage(Page[Account], frozen=True):
    """Players, the newest first."""


class AdminPlayerRoutes(Controller):
    path = "/v1/admin/players"
    tags = ("operator",)
    guards = (operator_required,)

    @post(
        also={200: "The `external_id` is known: the same player, with a further token."},
        bodies={"A user of your site": {"name": "Ana", "external_id": "user-1042"}},
    )
    async def admit_player(
        self, request: OperatorRequest, data: JSONBody[NewAccount], roster: NamedDependency[Roster]
    ) -> Response[RegisteredPlayer]:
        """Make a player, or get a token for a user of your own site.

        It works when sign-up is closed. The token shows among the player's devices, as yours.
        """
        name = clean_name(data.name, "name")
        player, is_new = await roster.admit(request.auth, name, data.external_id)
        return Response(player, status_code=201 if is_new else 200)

    @get()
    async def find_players(
        self,
        roster: NamedDependency[Roster],
        q: Search = "",
        limit: Limit = 50,
        cursor: Cursor = None,
    ) -> AccountPage:
        """Find players.

        The newest comes first.
        """
        return AccountPage(*await roster.find(q.strip(), cursor, limit))

    @patch("/{id:str}", errors=[Code.PLAYER_NOT_FOUND], bodies={"Ban": {"banned": True}})
    async def change_player(
        self,
        request: OperatorRequest,
        id: PlayerId,
        data: JSONBody[AccountChange],
        roster: NamedDependency[Roster],
    ) -> Account:
        """Rename a player, ban it, or lift its ban.

        A banned player is resigned from its matches and left off the leaderboards, and its tokens
        get 403 `banned`. A new name is for the seats that it takes from now on.
        """
        name = None if data.name is None else clean_name(data.name, "name")
        return await roster.change(request.auth, id.lower(), name, data.banned)

    @delete("/{id:str}", errors=[Code.PLAYER_NOT_FOUND])
    async def erase_player(
        self, request: OperatorRequest, id: PlayerId, roster: NamedDependency[Roster]
    ) -> None:
        """Erase a player, as it could itself.

        This cannot be undone.
        """
        await roster.erase(request.auth, id.lower())

    @post("/{id:str}/links", errors=[Code.PLAYER_NOT_FOUND])
    async def create_link_for_player(
        self, request: OperatorRequest, id: PlayerId, roster: NamedDependency[Roster]
    ) -> Link:
        """Get a link code for a player.

        For someone who has lost their device, or to hand a user of your site to the browser client.
        """
        return await roster.link(request.auth, id.lower())
