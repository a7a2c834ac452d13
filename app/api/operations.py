"""A route is declared once, both to read its requests and to describe it in OpenAPI."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, get_args, get_type_hints

from litestar import HttpMethod, Request, route
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp

from app.api import inputs
from app.api.link import Link
from app.api.problems import problem_reply
from app.api.replies import JSON, PRIVATE, Reply, empty_reply
from app.api.schemas import fitted_to
from app.api.services import Services
from app.players.sessions import Session
from domain.reading import read_json
from domain.refusals import Code, Refusal

Query = TypeVar("Query")
Body = TypeVar("Body")


class Call(Generic[Query, Body]):
    """A request whose token, query and body have been read, in that order."""

    query: Query
    body: Body

    def __init__(self, services: Services, scope: Any) -> None:
        self.services = services
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        self.path: dict[str, str] = scope["path_params"]
        self.link: Link = scope["state"]["link"]
        self.token: str | None = None
        self.session: Session | None = None
        # Set when a ticket stands in for the token: whose view it shows.
        self.by_ticket = False
        self.ticket_occupant: int | None = None
        self._client = scope["client"]

    @property
    def caller(self) -> Session:
        if self.session is None:
            raise Refusal(
                Code.UNAUTHENTICATED,
                "Send `Authorization: Bearer TOKEN`. POST /v1/players gives a token.",
            )
        return self.session

    @property
    def player_id(self) -> str | None:
        return self.session.player.id if self.session else None

    @property
    def match_id(self) -> str:
        return self.path["match_id"].lower()

    @property
    def address(self) -> str:
        return inputs.address_of(self._client)

    @property
    def idempotency_key(self) -> str | None:
        return inputs.idempotency_key(self.headers.get(b"idempotency-key"))

    def header(self, name: bytes) -> str | None:
        value = self.headers.get(name)
        return None if value is None else value.decode("latin-1")


Handler = Callable[[Call[Any, Any]], Awaitable[Reply]]


@dataclass(frozen=True, kw_only=True)
class Operation:
    """The handler's name is the operation's id, and its docstring the description."""

    handler: Handler
    method: Literal["GET", "POST"]
    path: str
    # From the handler's `Call[Query, Body]`.
    query: type | None
    body: type | None
    answer: type | None = None
    status: int = 200
    media_type: str = JSON
    token: Literal["none", "optional", "required"] = "none"
    takes_ticket: bool = False
    body_optional: bool = False
    # Request headers that it reads, besides Authorization.
    headers: tuple[str, ...] = ()
    # Besides those that follow from the token, the query and the body.
    errors: tuple[Code, ...] = ()
    refuse: Callable[[Refusal], Reply] = problem_reply


def operation(
    method: Literal["GET", "POST"], path: str, **details: Any
) -> Callable[[Handler], Operation]:
    def declare(handler: Handler) -> Operation:
        query, body = (
            None if part is type(None) else part
            for part in get_args(get_type_hints(handler)["call"])
        )
        return Operation(
            handler=handler, method=method, path=path, query=query, body=body, **details
        )

    return declare


def _methods_of(operation: Operation) -> list[HttpMethod]:
    has_head = operation.method == "GET" and not operation.takes_ticket
    return [HttpMethod(operation.method), *([HttpMethod.HEAD] if has_head else [])]


def options_routes(operations: list[Operation]) -> list[HTTPRouteHandler]:
    """To register first: Litestar's own would list the methods of a path's first handler only."""

    def options_route(path: str) -> HTTPRouteHandler:
        methods = [m.value for each in operations if each.path == path for m in _methods_of(each)]
        allowed = ", ".join(sorted([*methods, "OPTIONS"])).encode()

        @route(path.replace("}", ":str}"), http_method=HttpMethod.OPTIONS)
        async def handle() -> ASGIApp:
            return empty_reply(204, [(b"allow", allowed)])

        return handle

    return [options_route(path) for path in {operation.path for operation in operations}]


def route_for(operation: Operation, services: Callable[[], Services]) -> HTTPRouteHandler:
    @route(operation.path.replace("}", ":str}"), http_method=_methods_of(operation))
    async def handle(request: Request[Any, Any, Any]) -> ASGIApp:
        call: Call[Any, Any] = Call(services(), request.scope)
        try:
            await _read(operation, call, request)
            reply = await operation.handler(call)
        except Refusal as refusal:
            reply = operation.refuse(refusal)
        if operation.token != "none":
            reply.headers += PRIVATE
        return reply

    return handle


async def _read(
    operation: Operation, call: Call[Any, Any], request: Request[Any, Any, Any]
) -> None:
    query = inputs.query_values(request.scope["query_string"]) if operation.query else []
    if operation.token != "none":
        await _identify(call, dict(query).get("ticket") if operation.takes_ticket else None)
    if operation.token == "required":
        _ = call.caller
    if operation.query:
        call.query = inputs.read_query(query, operation.query)
    if operation.body:
        data = await inputs.whole_body(request.receive, call.headers.get(b"content-length"))
        if operation.body_optional and not data.strip():
            data = b"{}"
        call.body = read_json(data, fitted_to(call.services.shelf, operation.body))


async def _identify(call: Call[Any, Any], ticket: str | None) -> None:
    credentials = call.services.credentials
    if (authorization := call.headers.get(b"authorization")) is not None:
        call.token = inputs.bearer_token(authorization)
        call.session = await credentials.by_token(call.token)
    if ticket is not None:
        call.session, call.ticket_occupant = await credentials.by_ticket(ticket, call.match_id)
        call.by_ticket = True
