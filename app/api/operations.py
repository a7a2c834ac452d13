"""A route is declared once, both to read its requests and to describe it in OpenAPI."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, get_args, get_type_hints

from app.api import inputs
from app.api.link import Link
from app.api.problems import problem_reply
from app.api.replies import JSON, Reply
from app.api.services import Services
from app.players.sessions import Session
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
