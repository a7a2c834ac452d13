"""The one route through which a player changes a match."""

from typing import Annotated, Any, cast

from litestar import Controller, Request, Response
from litestar.di import NamedDependency
from litestar.params import JSONBody
from msgspec import Meta

from app.features.matches.commands import CommandService, SentCommand
from app.features.players.guards import PlayerRequest, token_required
from app.http.parameters import IdempotencyKey, Lang, MatchId, key_in
from app.http.problems import answer_exception
from app.http.routing import Input, post
from app.http.shortcut import shortcut
from app.runtime import metrics
from domain.match.commands import RemoveSeat, Resign, Start
from domain.match.signing import SIGNABLE, Signature, Signed
from domain.match.views import Update
from domain.refusals import Code, InvalidInput, Refusal
from domain.rules import Command
from domain.values import Hex, SeatNumber, Version


class CommandRequest(Input, frozen=True):
    """A command, and the conditions under which it holds."""

    # Which commands there are depends on the games, and on the version of the match's rules.
    command: Annotated[dict[str, Any], Meta(title="Command")]
    seat: Annotated[
        SeatNumber | None,
        Meta(
            description="The seat that acts. If you hold several, only host commands may omit it."
        ),
    ] = None
    expected_version: Annotated[
        Version | None,
        Meta(
            description="At any other version, the command is refused. A seat that is awaited "
            "together with others may give any version since its wait began."
        ),
    ] = None
    expected_hash: Annotated[
        Hex | None,
        Meta(description="The `hash` of `expected_version`. With another, the command is refused."),
    ] = None
    signature: Annotated[
        Signature | None,
        Meta(
            description="For a move, `start` or `resign`, by the seat's `key`, over "
            "`tapete-command-v1:` and the RFC 8785 JSON of `{match_id, seat, version, hash, "
            "command}`: `expected_version`, its hash, and the command less its `null` fields."
        ),
    ] = None


def _count_and_refuse(request: Request[Any, Any, Any], refusal: Refusal) -> Response[Any]:
    metrics.COMMANDS.labels(refusal.code.value).inc()
    return answer_exception(request, refusal)


class CommandRoutes(Controller):
    """Playing and watching."""

    tags = ("matches",)

    @post(
        "/v1/matches/{match_id:str}/commands",
        status_code=200,
        guards=[token_required],
        middleware=[shortcut],
        exception_handlers={Refusal: _count_and_refuse},
        errors=[
            *(Code.MATCH_NOT_FOUND, Code.IDEMPOTENCY_KEY_REUSED, Code.RATE_LIMITED),
            *(Code.NOT_YOUR_SEAT, Code.NOT_HOST, Code.NOT_YOUR_TURN, Code.VERSION_CONFLICT),
            *(Code.MATCH_NOT_STARTED, Code.MATCH_ALREADY_STARTED, Code.MATCH_OVER),
            *(Code.ROOM_FULL, Code.NOT_ENOUGH_PLAYERS, Code.ILLEGAL_MOVE, Code.HISTORY_CHANGED),
            Code.BAD_SIGNATURE,
        ],
        bodies={
            "A move": {"command": {"type": "plaga.play", "card": "tomate"}, "expected_version": 3},
            "Add a bot": {"command": {"type": "add_bot", "level": "easy"}},
            "Start": {"command": {"type": "start", "entropy": "RANDOM"}, "expected_version": 2},
            "Resign": {"command": {"type": "resign"}},
        },
    )
    async def send_command(
        self,
        request: PlayerRequest,
        match_id: MatchId,
        data: JSONBody[CommandRequest],
        commands: NamedDependency[CommandService],
        idempotency_key: IdempotencyKey = None,
        lang: Lang = None,
    ) -> Update:
        """Make a move, or give a lobby command.

        An accepted command makes one entry, and is answered only after PostgreSQL has committed it.
        A refused one changes nothing. Each item of a view's `legal_moves` can be sent as it is.

        With an `Idempotency-Key`, a repeat gets the first answer and has no second effect, on any
        node and at any later time. So after a 503 or a lost answer, send the same request again.
        """
        command, player_id = commands.reader.read(data.command), request.auth.player.id
        key = key_in(idempotency_key)
        sent = SentCommand(
            player_id,
            data.command,
            command,
            data.seat,
            data.expected_version,
            key,
            data.expected_hash,
            _signed(data, command) if data.signature else None,
        )
        if isinstance(command, Resign) and isinstance(command.cause, str):
            raise InvalidInput("command.cause", "unknown field", "campo desconocido")
        if data.expected_version is None:
            _require_no_version_needed(sent)
        await request.limits.commands.spend_unless(
            player_id, lambda: commands.has_accepted(match_id, sent)
        )
        # It is encoded already, and the shortcut sends it as it is.
        return cast(Update, await commands.send(match_id, sent, lang, request.address))


def _signed(data: CommandRequest, command: Command) -> Signed:
    if not isinstance(command, SIGNABLE):
        raise InvalidInput(
            "signature", "only with a move, start or resign", "solo con una jugada, start o resign"
        )
    if data.expected_version is None:
        raise InvalidInput(
            "expected_version", "required with signature", "obligatorio con signature"
        )
    return Signed(data.expected_version, str(data.signature).lower())


def _require_no_version_needed(sent: SentCommand) -> None:
    if sent.expected_hash is not None:
        raise InvalidInput(
            "expected_version", "required with expected_hash", "obligatorio con expected_hash"
        )
    match sent.command:
        case RemoveSeat():
            raise InvalidInput(
                "expected_version",
                "required with remove_seat, since seats shift",
                "obligatorio con remove_seat, porque los asientos se corren",
            )
        case Start(partner=int()):
            raise InvalidInput(
                "expected_version",
                "required when start names a partner, since seats shift",
                "obligatorio si start nombra una pareja, porque los asientos se corren",
            )
        case Start(entropy=str()):
            raise InvalidInput(
                "expected_version",
                "required when start carries entropy",
                "obligatorio si start lleva entropy",
            )
