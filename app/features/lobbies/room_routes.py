"""Joining a lobby: by its room code, or as a rematch."""

import re
from typing import Annotated, Any

from litestar import Controller
from litestar.di import NamedDependency
from litestar.params import JSONBody, PathParameter

from app.features.lobbies.lobbies import Lobbies, Sitting, no_such_room, recorded_key
from app.features.lobbies.rematches import Rematches
from app.features.matches.live.live_match import LiveMatch
from app.features.players.guards import PlayerRequest, fresh_token_required, token_required
from app.http.parameters import MatchId
from app.http.request import ApiRequest
from app.http.routing import Input, get, post
from domain.match.commands import Key
from domain.match.views import RoomCode, Summary, View
from domain.refusals import Code, Refusal
from domain.text import Entropy
from domain.values import Value

TypedCode = Annotated[str, PathParameter(description="A room code: 4 to 8 letters, in any case.")]

JOINING = (
    Code.BARRED,
    Code.ROOM_FULL,
    Code.MATCH_ALREADY_STARTED,
    Code.MATCH_OVER,
    Code.RATE_LIMITED,
)
_CODE = re.compile(r"[A-Za-z]{4,8}")


class JoinRequest(Input, frozen=True):
    """What you bring to a seat. Both are public.

    `entropy` is your share of the deal's randomness: fresh random text in place of `RANDOM`.
    `key` lets you sign your commands, and a `signed` match needs it.
    """

    entropy: Entropy | None = None
    key: Key | None = None

    @property
    def sitting(self) -> Sitting:
        return Sitting(self.entropy, recorded_key(self.key))


class Room(Value, frozen=True):
    """An open lobby, with the `names` of those seated."""

    code: RoomCode
    game: str
    names: list[str]
    max_seats: int


EMPTY_HANDED = JoinRequest()


class RoomRoutes(Controller):
    """Getting a seat: in a new match, by a room code, or in a rematch."""

    path = "/v1"
    tags = ("lobbies",)

    @get("/rooms/{code:str}", errors=[Code.ROOM_NOT_FOUND, Code.RATE_LIMITED])
    async def get_room(
        self, request: ApiRequest[None], code: TypedCode, lobbies: NamedDependency[Lobbies]
    ) -> Room:
        """Look into a room before joining it.

        The code may be in any case, with spaces round it. Wrong codes are rate limited.
        """
        live, code = await _room(request, lobbies, code)
        live = await lobbies.cache.current(live.header.match_id)
        if live.open_code != code:
            raise _miss(request)
        names = [seat.name for seat in live.latest.seats]
        return Room(code, live.game.id, names, live.game.max_seats)

    @post(
        "/rooms/{code:str}/join",
        status_code=200,
        guards=[fresh_token_required],
        errors=[Code.ROOM_NOT_FOUND, *JOINING],
        example="lobby",
        bodies={"With entropy": {"entropy": "RANDOM"}},
    )
    async def join_room(
        self,
        request: PlayerRequest,
        code: TypedCode,
        lobbies: NamedDependency[Lobbies],
        data: JSONBody[JoinRequest] = EMPTY_HANDED,
    ) -> View:
        """Take a seat in a room.

        Joining again changes nothing and gives the same seat, for up to an hour after the lobby
        closes. Open your stream afterwards: one opened before joining stays a spectator's.
        """
        player = request.auth.player
        request.limits.commands.spend(player.id)
        live, code = await _room(request, lobbies, code)
        return await lobbies.join(live, player, data.sitting, code)

    @post(
        "/matches/{match_id:str}/rematch",
        status_code=200,
        guards=[fresh_token_required],
        errors=[Code.MATCH_NOT_FOUND, Code.NOT_YOUR_SEAT, Code.MATCH_NOT_OVER, *JOINING],
        example="lobby",
        bodies={"With entropy": {"entropy": "RANDOM"}},
    )
    async def request_rematch(
        self,
        request: PlayerRequest,
        match_id: MatchId,
        rematches: NamedDependency[Rematches],
        data: JSONBody[JoinRequest] = EMPTY_HANDED,
    ) -> View:
        """Play again.

        A match that is over has one follow-up: a lobby with a new seed and the same settings, bots
        and local players. The first former player to ask hosts it, and the others are invited and
        join it. One that is abandoned before it starts can be asked for again.
        """
        player = request.auth.player
        await request.limits.matches.spend_unless(
            player.id, lambda: rematches.has_joined(match_id, player)
        )
        return await rematches.join(match_id, player, data.sitting)

    @get(
        "/matches/{match_id:str}/rematch",
        guards=[token_required],
        errors=[Code.MATCH_NOT_FOUND, Code.NOT_YOUR_SEAT],
    )
    async def get_rematch(
        self, request: PlayerRequest, match_id: MatchId, rematches: NamedDependency[Rematches]
    ) -> Summary:
        """See whether there is a rematch, without joining it.

        For former players. The answer is `match_not_found` until one of them has asked for it.
        """
        return await rematches.summary(match_id, request.auth.player)


async def _room(request: ApiRequest[Any], lobbies: Lobbies, typed: str) -> tuple[LiveMatch, str]:
    """The match, and the code as it is kept."""
    request.limits.room_misses.require_some_left(request.address)
    code = typed.strip().upper()
    live = await lobbies.with_code(code) if _CODE.fullmatch(typed.strip()) else None
    # Asked again, or a burst of guesses would all be in before the first was counted.
    request.limits.room_misses.require_some_left(request.address)
    if live is None:
        raise _miss(request)
    return live, code


def _miss(request: ApiRequest[Any]) -> Refusal:
    request.limits.room_misses.spend(request.address)
    return no_such_room()
