"""From a request that Litestar has routed to the handler of its operation."""

import asyncio
from collections.abc import Callable
from typing import Any

from litestar import HttpMethod, route
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Receive, Send

from app.api import inputs
from app.api.operations import Call, Operation
from app.api.replies import PRIVATE, Reply, empty_reply
from app.api.schemas import fitted_to
from app.api.services import Services
from app.store.database import Unavailable
from domain.reading import read_json
from domain.refusals import Refusal


def route_for(operation: Operation, services: Callable[[], Services]) -> HTTPRouteHandler:
    async def serve(scope: Any, receive: Receive, send: Send) -> None:
        reply = await _answer(operation, Call(services(), scope), scope["query_string"], receive)
        await reply(scope, receive, send)

    # An operation reads its own inputs, so it answers as the route's middleware, before Litestar
    # builds a request for a handler. Litestar's ASGI handlers cannot take path parameters.
    @route(
        _pattern(operation.path), http_method=_methods_of(operation), middleware=[lambda app: serve]
    )
    async def handle() -> ASGIApp:
        return serve

    return handle


def options_routes(operations: list[Operation]) -> list[HTTPRouteHandler]:
    """To register first: Litestar's own would list the methods of a path's first handler only."""

    def options_route(path: str) -> HTTPRouteHandler:
        methods = [m.value for each in operations if each.path == path for m in _methods_of(each)]
        allowed = ", ".join(sorted([*methods, "OPTIONS"])).encode()

        @route(_pattern(path), http_method=HttpMethod.OPTIONS)
        async def handle() -> ASGIApp:
            return empty_reply(204, [(b"allow", allowed)])

        return handle

    return [options_route(path) for path in {operation.path for operation in operations}]


def _pattern(path: str) -> str:
    return path.replace("}", ":str}")


def _methods_of(operation: Operation) -> list[HttpMethod]:
    has_head = operation.method == "GET" and not operation.takes_ticket
    return [HttpMethod(operation.method), *([HttpMethod.HEAD] if has_head else [])]


async def _answer(
    operation: Operation, call: Call[Any, Any], query_string: bytes, receive: Receive
) -> Reply:
    try:
        query = inputs.query_values(query_string) if operation.query else []
        if operation.token != "none":
            await _identify(call, dict(query).get("ticket") if operation.takes_ticket else None)
        if operation.token == "required":
            _ = call.caller
        if operation.query:
            call.query = inputs.read_query(query, operation.query)
        if operation.body:
            data = await inputs.whole_body(receive, call.headers.get(b"content-length"))
            if operation.body_optional and not data.strip():
                data = b"{}"
            call.body = read_json(data, fitted_to(call.services.shelf, operation.body))
        reply = await operation.handler(call)
    except Refusal as refusal:
        reply = operation.refuse(refusal)
    except asyncio.CancelledError:
        # The node is stopping and can wait no longer. uvicorn would answer 500.
        reply = operation.refuse(Unavailable("This node is stopping."))
    if operation.token != "none":
        reply.headers += PRIVATE
    return reply


async def _identify(call: Call[Any, Any], ticket: str | None) -> None:
    credentials = call.services.credentials
    if (authorization := call.headers.get(b"authorization")) is not None:
        call.token = inputs.bearer_token(authorization)
        call.session = await credentials.by_token(call.token)
    if ticket is not None:
        call.session, call.ticket_occupant = await credentials.by_ticket(ticket, call.match_id)
        call.by_ticket = True
