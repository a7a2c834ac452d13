"""A shorter way into the two handlers that nearly all requests are for: commands and streams.

It reads the handler's own signature, so a parameter that is added there is given too.
"""

from functools import cache
from typing import Any

from litestar.handlers import HTTPRouteHandler
from litestar.params import HeaderParameter
from litestar.types import ASGIApp, Receive

from app.http.parameters import settled_query
from app.http.request import ApiRequest


def shortcut(app: ASGIApp) -> ASGIApp:
    """A middleware that answers in Litestar's place. The handler gives a response, or JSON."""

    async def answer(scope: Any, receive: Receive, send: Any) -> None:
        request: ApiRequest[Any] = ApiRequest(scope, receive)
        route = scope["route_handler"]
        await route.authorize_connection(request)
        services, headers, has_body = _inputs(route)
        given = {"data": await request.json()} if has_body else {}
        for name, header in headers:
            given[name] = request.header(header)
        query = settled_query(request)
        result = await route.fn(request, **scope["path_params"], **services, **given, **query)
        if isinstance(result, bytes):
            about = [
                (b"content-type", b"application/json"),
                (b"content-length", b"%d" % len(result)),
            ]
            await send({"type": "http.response.start", "status": 200, "headers": about})
            await send({"type": "http.response.body", "body": result})
        else:
            await result.to_asgi_response(None, request)(scope, receive, send)

    return answer


@cache
def _inputs(route: HTTPRouteHandler) -> tuple[dict[str, Any], list[tuple[str, bytes]], bool]:
    """The handler's services and headers, by the names of its parameters, and if it has a body."""
    fields, provided = route.parsed_fn_signature.parameters, route.resolve_dependencies()
    services = {name: each.dependency() for name, each in provided.items() if name in fields}
    headers = [
        (name, (header.name or name).lower().encode())
        for name, field in fields.items()
        if isinstance(header := field.kwarg_definition, HeaderParameter)
    ]
    return services, headers, "data" in fields
