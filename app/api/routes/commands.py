from app import metrics
from app.api.operations import Call, operation
from app.api.problems import problem_reply
from app.api.replies import Reply
from app.api.schemas import CommandRequest
from app.matches.commands import Order
from domain.match.commands import RemoveSeat, Start
from domain.match.views import Update
from domain.refusals import Code, InvalidInput, Refusal

_ACCEPTED = metrics.COMMANDS.labels("accepted")
_REPEATED = metrics.COMMANDS.labels("repeated")


def _count_and_refuse(refusal: Refusal) -> Reply:
    metrics.COMMANDS.labels(refusal.code.value).inc()
    return problem_reply(refusal)


@operation(
    "POST",
    "/v1/matches/{match_id}/commands",
    token="required",
    answer=Update,
    headers=("Idempotency-Key",),
    refuse=_count_and_refuse,
    errors=(
        Code.MATCH_NOT_FOUND,
        Code.IDEMPOTENCY_KEY_REUSED,
        Code.NOT_YOUR_SEAT,
        Code.VERSION_CONFLICT,
        Code.MATCH_NOT_STARTED,
        Code.MATCH_ALREADY_STARTED,
        Code.MATCH_OVER,
        Code.NOT_HOST,
        Code.NOT_YOUR_TURN,
        Code.ROOM_FULL,
        Code.NOT_ENOUGH_PLAYERS,
        Code.ILLEGAL_MOVE,
        Code.RATE_LIMITED,
    ),
)
async def send_command(call: Call[None, CommandRequest]) -> Reply:
    """Make a move, or give a lobby command.

    An accepted command makes one entry, and is answered only after PostgreSQL has committed it.
    A refused one changes nothing. Each item of a view's `legal_moves` can be sent as it is.

    With an `Idempotency-Key`, a repeat gets the first answer and has no second effect, on any
    node and at any later time. So after a 503 or a lost answer, send the same request again.
    """
    body, key, player_id = call.body, call.idempotency_key, call.caller.player.id
    if body.expected_version is None:
        _require_no_version_needed(body)
    commands, order = call.services.commands, Order(body.command, body.seat, body.expected_version)
    await call.services.limits.commands.spend_unless(
        player_id, lambda: commands.has_accepted(call.match_id, player_id, order, key)
    )
    answer = await commands.send(call.match_id, player_id, order, key)
    (_REPEATED if answer.repeated else _ACCEPTED).inc()
    return Reply(answer.update)


def _require_no_version_needed(body: CommandRequest) -> None:
    match body.command:
        case RemoveSeat():
            raise InvalidInput("expected_version", "required with remove_seat, since seats shift")
        case Start(entropy=str()):
            raise InvalidInput("expected_version", "required when start carries entropy")
