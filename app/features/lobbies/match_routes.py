"""`/v1/matches`: opening a lobby, and finding a public one."""

from typing import Annotated

import msgspec
from litestar import Controller, Response
from litestar.datastructures import ResponseHeader
from litestar.di import NamedDependency
from litestar.params import JSONBody
from msgspec import UNSET, Meta

from app.features.lobbies.lobbies import Lobbies, MatchTerms, recorded_key
from app.features.matches.lists import MatchLists, OfGame, Selection, WithStatus
from app.features.players.guards import PlayerRequest, fresh_token_required
from app.http.pages import Cursor, Limit, Page
from app.http.parameters import IdempotencyKey, key_in
from app.http.routing import Input, get, post
from domain.match.commands import Key, LobbySeconds, Options, Tag, TurnSeconds
from domain.match.decide import settle_options
from domain.match.views import Summary, View
from domain.refusals import Code, InvalidInput
from domain.rules import AnyGame, BotLevel
from domain.text import Name, clean_name


class NewMatch(Input, frozen=True):
    """A lobby to open. Its creator takes seat 0 and is the host, unless it is an invitation."""

    game: Annotated[str, Meta(description="A game's `id`, such as `plaga` or `cazador`.")]
    options: Options = msgspec.field(default_factory=dict)
    turn_seconds: Annotated[
        TurnSeconds | None,
        Meta(description="Seconds for each move, after which the server makes one."),
    ] = None
    public: Annotated[
        bool, Meta(description="Lists the match, with its room code, for anyone.")
    ] = False
    local_players: Annotated[
        Annotated[tuple[Name, ...], Meta(min_length=1)] | None,
        Meta(description="Play on one device: a seat of yours for each name, and no room code."),
    ] = None
    invite: Annotated[
        Annotated[tuple[str, ...], Meta(min_length=1, max_length=255)] | None,
        Meta(description="Players' ids. Only they may join, and it starts when the last has."),
    ] = None
    seated: Annotated[
        bool, Meta(description="If false, with `invite`, you arrange the match and take no seat.")
    ] = True
    bots: Annotated[
        tuple[BotLevel, ...], Meta(max_length=255, description="The levels of bots to seat.")
    ] = ()
    lobby_seconds: Annotated[
        LobbySeconds | None,
        Meta(
            description="How long a room may lie idle (7200 by default), "
            "or an invitation wait in all (86400)."
        ),
    ] = None
    tag: Annotated[Tag | None, Meta(description="A label of your own, which anyone can see.")] = (
        None
    )
    key: Key | None = None
    signed: Annotated[
        bool,
        Meta(description="Each player needs a `key`, and must sign its moves, start and resign."),
    ] = False


class MatchPage(Page[Summary], frozen=True):
    """Public matches, the newest first."""


class MatchRoutes(Controller):
    path = "/v1/matches"

    @post(
        tags=["lobbies"],
        guards=[fresh_token_required],
        response_headers=[ResponseHeader(name="Location", documentation_only=True)],
        errors=[
            Code.GAME_NOT_FOUND,
            Code.PLAYER_NOT_FOUND,
            Code.CANNOT_INVITE,
            Code.IDEMPOTENCY_KEY_REUSED,
            Code.RATE_LIMITED,
        ],
        example="lobby",
        bodies={
            "A public lobby": {"game": "plaga", "public": True},
            "With a clock": {"game": "cazador", "turn_seconds": 60},
            "On one device": {"game": "plaga", "local_players": ["Ana", "Beto"]},
            "With bots": {"game": "plaga", "bots": ["easy", "hard"], "tag": "practice"},
        },
    )
    async def create_match(
        self,
        request: PlayerRequest,
        data: JSONBody[NewMatch],
        lobbies: NamedDependency[Lobbies],
        idempotency_key: IdempotencyKey = None,
    ) -> Response[View]:
        """Open a lobby.

        You take seat 0 and are the host. Give the view's `code` to the others, or add bots, and
        then send `start`. With `invite` there is no code and no host, and the match starts by
        itself. With an `Idempotency-Key`, a repeat gets the first answer and opens nothing.
        """
        caller, key, game = (
            request.auth,
            key_in(idempotency_key),
            lobbies.registry.latest(data.game),
        )
        terms = MatchTerms(
            options=settle_options(game, data.options),
            turn_seconds=data.turn_seconds,
            public=data.public,
            local_players=_local_names(game, data.local_players) if data.local_players else None,
            bots=data.bots,
            invite=data.invite and tuple(each.lower() for each in data.invite),
            seated=data.seated,
            lobby_seconds=data.lobby_seconds,
            tag=clean_name(data.tag, "tag", len(data.tag)) if data.tag else None,
            key=recorded_key(data.key),
            signed=data.signed or UNSET,
        )
        await request.limits.matches.spend_unless(
            caller.player.id, lambda: lobbies.has_created(caller, key)
        )
        view = await lobbies.create(caller, game, terms, key)
        return Response(view, headers={"Location": f"/v1/matches/{view.id}"})

    @get(tags=["matches"])
    async def list_public_matches(
        self,
        lists: NamedDependency[MatchLists],
        status: WithStatus = None,
        game: OfGame = None,
        limit: Limit = 50,
        cursor: Cursor = None,
    ) -> MatchPage:
        """List the public matches, the newest first.

        With `status=lobby`, each has the `code` to join it with, unless it is an invitation or is
        played on one device.
        """
        found, cursor = await lists.page(Selection(lists.games(game), status), cursor, limit)
        return MatchPage([row.summary for row in found], cursor)


def _local_names(game: AnyGame, typed: tuple[str, ...]) -> tuple[str, ...]:
    if len(typed) > game.max_seats:
        raise InvalidInput("local_players", f"1 to {game.max_seats} names for {game.name}")
    return tuple(clean_name(name, f"local_players[{i}]") for i, name in enumerate(typed))
