"""From a request that Litestar has routed to the handler of its operation."""

from collections.abc import Callable
from typing import Any

from litestar import HttpMethod, route
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Receive, Send

from app.api import inputs
from app.api.operations import Call, Operation
from app.api.replies import PRIVATE, Reply
from app.api.schemas import fitted_to
from app.api.services import Services
from domain.reading import read_json
from domain.refusals import Refusal


def route_for(operation: Operation, services: Callable[[], Services]) -> HTTPRouteHandler:
    methods = [HttpMethod(operation.method)]
    if operation.method == "GET" and not operation.takes_ticket:
        methods.append(HttpMethod.HEAD)

    async def serve(scope: Any, receive: Receive, send: Send) -> None:
        reply = await _answer(operation, Call(services(), scope), scope["query_string"], receive)
        await reply(scope, receive, send)

    # An operation reads its own inputs, so it answers as the route's middleware, before Litestar
    # builds a request for a handler. Litestar's ASGI handlers cannot take path parameters.
    @route(
        operation.path.replace("}", ":str}"), http_method=methods, middleware=[lambda app: serve]
    )
    async def handle() -> ASGIApp:
        return serve

    return handle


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
