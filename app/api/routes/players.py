from app.api.operations import Call, operation
from app.api.replies import PRIVATE, Reply, json_reply
from app.api.schemas import NewPlayer, NewToken, RegisteredPlayer
from domain.match.commands import Player
from domain.refusals import Code
from domain.text import clean_name


@operation("POST", "/v1/players", answer=RegisteredPlayer, status=201, errors=(Code.RATE_LIMITED,))
async def create_player(call: Call[None, NewPlayer]) -> Reply:
    """Become a player.

    There is no sign-up. The token is shown once and stored hashed, so keep it.
    """
    name = clean_name(call.body.name, "name")
    call.services.limits.players.spend(call.address)
    player, token = await call.services.credentials.register(name)
    return json_reply(RegisteredPlayer(player.id, player.name, token), 201, PRIVATE)


@operation("GET", "/v1/players/me", token="required", answer=Player)
async def get_me(call: Call[None, None]) -> Reply:
    """Find out whose token this is.

    It is also the simplest first use of a new token, which stops the player's others.
    """
    return json_reply(call.caller.player)


@operation(
    "POST",
    "/v1/players/me/token",
    token="required",
    answer=NewToken,
    status=201,
    errors=(Code.RATE_LIMITED,),
)
async def rotate_token(call: Call[None, None]) -> Reply:
    """Replace your token.

    Every other token of yours, with its tickets and streams, stops within 5 seconds of the new
    one's first use. Until then the old one works, so a lost answer locks nobody out.
    """
    call.services.limits.players.spend(call.caller.player.id)
    return json_reply(NewToken(await call.services.credentials.rotate(call.caller)), 201)
