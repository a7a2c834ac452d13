"""A shorter way into the handler that nearly all requests are for: that of commands.

Litestar's reading of parameters and building of a response take a fifth of a move's CPU.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from litestar.handlers import HTTPRouteHandler
from litestar.params import HeaderParameter
from litestar.types import ASGIApp, Receive

from app.http.parameters import settled_query
from app.http.request import ApiRequest


def shortcut(app: ASGIApp) -> ASGIApp:
    """A middleware that answers in Litestar's place. The handler gives JSON, encoded already."""

    async def answer(scope: Any, receive: Receive, send: Any) -> None:
        request: ApiRequest[Any] = ApiRequest(scope, receive)
        route = scope["route_handler"]
        await route.authorize_connection(request)
        data, query = await request.json(), settled_query(request)
        others = {name: read(request) for name, read in _readers(route).items()}
        body = await route.fn(request, data=data, **scope["path_params"], **query, **others)
        headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    return answer


@cache
def _readers(route: HTTPRouteHandler) -> dict[str, Callable[..., object]]:
    """For each service and header in the handler's signature, the way to get it from a request."""
    readers: dict[str, Callable[..., object]] = {}
    for name, field in route.parsed_fn_signature.parameters.items():
        if provider := route.resolve_dependencies().get(name):
            readers[name] = lambda _, provide=provider.dependency: provide()
        elif isinstance(header := field.kwarg_definition, HeaderParameter):
            spelled = (header.name or name).lower().encode()
            readers[name] = lambda request, spelled=spelled: request.header(spelled)
    return readers
