from typing import Any

from app.api.operations import Call, operation
from app.api.replies import Reply, json_reply
from app.api.schemas import JoinRequest, NewMatch, Room
from app.matches.lobbies import Terms
from domain.match.decide import settle_options
from domain.match.views import Summary, View
from domain.refusals import Code, InvalidInput, Refusal
from domain.rules import AnyGame
from domain.text import clean_name

_JOINING = (Code.ROOM_FULL, Code.MATCH_ALREADY_STARTED, Code.MATCH_OVER, Code.RATE_LIMITED)


@operation(
    "POST",
    "/v1/matches",
    token="required",
    answer=View,
    status=201,
    headers=("Idempotency-Key",),
    errors=(Code.GAME_NOT_FOUND, Code.IDEMPOTENCY_KEY_REUSED, Code.RATE_LIMITED),
)
async def create_match(call: Call[None, NewMatch]) -> Reply:
    """Open a lobby.

    You take seat 0 and are the host. Give the view's `code` to the others, or add bots, and then
    send `start`. With an `Idempotency-Key`, a repeat gets the first answer and opens nothing.
    """
    body, caller, key = call.body, call.caller, call.idempotency_key
    game = call.services.shelf.latest(body.game)
    terms = Terms(
        options=settle_options(game, body.options),
        turn_seconds=body.turn_seconds,
        public=body.public,
        local_players=_local_names(game, body.local_players) if body.local_players else None,
    )
    lobbies = call.services.lobbies
    await call.services.limits.matches.spend_unless(
        caller.player.id, lambda: lobbies.has_created(caller.salt, key)
    )
    view = await lobbies.create(caller.player, caller.salt, game, terms, key)
    return json_reply(view, 201, [(b"location", f"/v1/matches/{view.id}".encode())])


@operation("GET", "/v1/rooms/{code}", answer=Room, errors=(Code.ROOM_NOT_FOUND, Code.RATE_LIMITED))
async def get_room(call: Call[None, None]) -> Reply:
    """Look into a room before joining it.

    The code may be in any case, with spaces round it. Wrong codes are rate limited.
    """
    history = await call.services.histories.current(await _match_with_code(call))
    if history.open_code is None:
        raise _miss(call)
    names = [seat.name for seat in history.latest.seats]
    return json_reply(Room(history.open_code, history.game.id, names, history.game.max_seats))


@operation(
    "POST",
    "/v1/rooms/{code}/join",
    token="required",
    body_optional=True,
    answer=View,
    errors=(Code.ROOM_NOT_FOUND, *_JOINING),
)
async def join_room(call: Call[None, JoinRequest]) -> Reply:
    """Take a seat in a room.

    Joining again changes nothing and gives the same seat, for up to an hour after the lobby
    closes. Open your stream afterwards: one opened before joining stays a spectator's.
    """
    player = call.caller.player
    call.services.limits.commands.spend(player.id)
    match_id = await _match_with_code(call)
    return json_reply(await call.services.lobbies.join(match_id, player, call.body.entropy))


@operation(
    "POST",
    "/v1/matches/{match_id}/rematch",
    token="required",
    body_optional=True,
    answer=View,
    errors=(Code.MATCH_NOT_FOUND, Code.NOT_YOUR_SEAT, Code.MATCH_NOT_OVER, *_JOINING),
)
async def request_rematch(call: Call[None, JoinRequest]) -> Reply:
    """Play again.

    A match that is over has one follow-up: a lobby with a new seed and the same settings, bots
    and local players. The first former player to ask hosts it, and later ones join it.
    """
    player, lobbies = call.caller.player, call.services.lobbies
    await call.services.limits.matches.spend_unless(
        player.id, lambda: lobbies.has_rematched(call.match_id, player)
    )
    return json_reply(await lobbies.rematch(call.match_id, player, call.body.entropy))


@operation(
    "GET",
    "/v1/matches/{match_id}/rematch",
    token="required",
    answer=Summary,
    errors=(Code.MATCH_NOT_FOUND, Code.NOT_YOUR_SEAT),
)
async def get_rematch(call: Call[None, None]) -> Reply:
    """See whether there is a rematch, without joining it.

    For former players. The answer is `match_not_found` until one of them has asked for it.
    """
    return json_reply(await call.services.lobbies.find_rematch(call.match_id, call.caller.player))


def _local_names(game: AnyGame, typed: tuple[str, ...]) -> tuple[str, ...]:
    if len(typed) > game.max_seats:
        raise InvalidInput("local_players", f"1 to {game.max_seats} names for {game.name}")
    return tuple(clean_name(name, f"local_players[{i}]") for i, name in enumerate(typed))


async def _match_with_code(call: Call[Any, Any]) -> str:
    misses = call.services.limits.room_misses
    misses.require_some_left(call.address)
    match_id = await call.services.lobbies.leased_to(call.path["code"])
    # Asked again, or a burst of guesses would all be in before the first was counted.
    misses.require_some_left(call.address)
    if match_id is None:
        raise _miss(call)
    return match_id


def _miss(call: Call[Any, Any]) -> Refusal:
    call.services.limits.room_misses.spend(call.address)
    return Refusal(Code.ROOM_NOT_FOUND, "No open room has that code. A code is 4 to 8 letters.")
