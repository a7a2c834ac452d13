"""What routes are declared with, and the Litestar application that serves them.

Besides Litestar's own arguments, a route takes some for the OpenAPI document: `errors`, the codes
that its handler can raise; `example`, the name of a sample answer; `bodies`, sample bodies; and
`also`, the meaning of each other status that comes with the same answer.
All the methods of one path go in one controller, or Litestar refuses to start.
"""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from inspect import get_annotations
from typing import Any, ClassVar, get_args

from litestar import Controller, HttpMethod, Litestar, Response
from litestar.connection import ASGIConnection
from litestar.di import Dependency, Provide
from litestar.exceptions import HTTPException
from litestar.handlers import BaseRouteHandler, HTTPRouteHandler
from litestar.plugins import PluginProtocol
from litestar.types import ControllerRouterHandler, ExceptionHandlersMap

from app.http.parameters import settle_parameters
from app.http.problems import answer_exception
from app.http.request import ApiRequest
from domain.refusals import Code
from domain.values import Value


class Route(HTTPRouteHandler):
    async def authorize_connection(self, connection: ASGIConnection[Any, Any, Any, Any]) -> None:
        # Litestar gives each guard a copy of the handler, which is 4% of a move's CPU.
        for guard in self.resolve_guards():
            await guard(connection, self)  # type: ignore[misc]

    @cache  # noqa: B019 (a route lives as long as its process)
    def resolve_exception_handlers(self) -> ExceptionHandlersMap:
        # Litestar works them out again for each request.
        return super().resolve_exception_handlers()


get = partial(Route, http_method=[HttpMethod.GET, HttpMethod.HEAD])
post = partial(Route, http_method=HttpMethod.POST)
put = partial(Route, http_method=HttpMethod.PUT)
patch = partial(Route, http_method=HttpMethod.PATCH)
delete = partial(Route, http_method=HttpMethod.DELETE)


class Input(Value, frozen=True, forbid_unknown_fields=True):
    """A request's body."""


class Guard:
    """A Litestar guard that says what the OpenAPI document should tell of it.

    It sets the scope's `auth` before anything else, which also keeps the answer out of caches.
    """

    security: ClassVar[list[dict[str, list[str]]]] = [{"bearer": []}]
    errors: ClassVar[tuple[Code, ...]] = (Code.UNAUTHENTICATED,)

    async def __call__(self, request: Any, _: BaseRouteHandler) -> None:
        request.scope["auth"] = None
        request.scope["auth"] = await self.identify(request)

    async def identify(self, request: ApiRequest[Any]) -> object:
        """The caller, or a `Refusal`."""
        return None


def encoded(content: bytes, **details: Any) -> Response[Any]:
    """An answer whose content is encoded already, for a handler that declares its type."""
    return Response(content, **details)


class _Application(Litestar):
    @staticmethod
    def _get_default_plugins(plugins: list[PluginProtocol]) -> list[PluginProtocol]:
        # Litestar would load pydantic wherever it is installed, at a cost of 8 MB.
        return plugins


def application(routes: Sequence[ControllerRouterHandler], **details: Any) -> Litestar:
    return _Application(
        routes,
        request_class=ApiRequest,
        before_request=settle_parameters,
        exception_handlers={HTTPException: answer_exception, Exception: answer_exception},
        logging_config=None,
        debug=False,
        **details,
    )


def supplied(controller: type[Controller], services: Mapping[type, object]) -> type[Controller]:
    """Each `NamedDependency` of its handlers gets the service of that type, whatever its name."""
    dependencies: dict[str, object] = {}
    for handler in vars(controller).values():
        hints = get_annotations(handler.fn) if isinstance(handler, HTTPRouteHandler) else {}
        for name, hint in hints.items():
            kind, *marks = get_args(hint) or (hint,)
            if any(isinstance(mark, Dependency) for mark in marks):
                if kind not in services:
                    raise TypeError(f"{handler} needs a {kind.__name__} in its feature's services")
                if dependencies.setdefault(name, services[kind]) is not services[kind]:
                    raise TypeError(f"{controller.__name__} calls two services `{name}`")
    provided = {name: _provide(service) for name, service in dependencies.items()}
    return type(
        controller.__name__,
        (controller,),
        {"dependencies": provided, "__doc__": controller.__doc__},
    )


def _provide(service: object) -> Provide:
    return Provide(lambda: service, sync_to_thread=False)
