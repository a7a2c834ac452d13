"""A shorter way into the two handlers that nearly all requests are for: commands and streams."""

from collections.abc import Awaitable, Callable
from typing import Any

from litestar.types import ASGIApp, Receive

from app.http.parameters import settled_query
from app.http.request import ApiRequest

# Gives a handler's body, headers and services, by the names of its parameters.
Inputs = Callable[[ApiRequest[Any]], Awaitable[dict[str, Any]]]


def shortcut(inputs: Inputs) -> Callable[[ASGIApp], ASGIApp]:
    """A middleware that runs a route's guards and its handler, but reads the request by itself.

    The handler gives a response, or JSON that is encoded already.
    """

    async def answer(scope: Any, receive: Receive, send: Any) -> None:
        request: ApiRequest[Any] = ApiRequest(scope, receive)
        route = scope["route_handler"]
        await route.authorize_connection(request)
        given = await inputs(request)
        query = settled_query(request)
        result = await route.fn(request, **scope["path_params"], **given, **query)
        if isinstance(result, bytes):
            length = b"%d" % len(result)
            headers = [(b"content-type", b"application/json"), (b"content-length", length)]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await send({"type": "http.response.body", "body": result})
        else:
            await result.to_asgi_response(None, request)(scope, receive, send)

    return lambda app: answer
