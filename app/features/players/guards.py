"""The guards that find out who is calling. They leave the answer in `request.auth`."""

import re
from typing import Any, ClassVar

from app.features.players import operator_keys as keys
from app.features.players.credentials import Credentials
from app.features.players.sessions import Operator, Session
from app.http.parameters import query_of
from app.http.request import ApiRequest
from app.http.routing import Guard
from domain.refusals import Code, Refusal

PlayerRequest = ApiRequest[Session]
# From a player, or from a spectator.
AnyoneRequest = ApiRequest[Session | None]
OperatorRequest = ApiRequest[Operator]
OperatorOrPlayerRequest = ApiRequest[Operator | Session]
OperatorOrAnyoneRequest = ApiRequest[Operator | Session | None]

_BEARER = re.compile(r"bearer +([!-~]+)", re.IGNORECASE)
_OPTIONAL: list[dict[str, list[str]]] = [{}, {"bearer": []}]


def token_of(request: ApiRequest[Any]) -> str | None:
    if (authorization := request.header(b"authorization")) is None:
        return None
    if found := _BEARER.fullmatch(authorization):
        return found[1]
    raise Refusal(Code.UNAUTHENTICATED, "The header must be `Authorization: Bearer TOKEN`.")


class _Identifying(Guard):
    errors: ClassVar[tuple[Code, ...]] = (Code.UNAUTHENTICATED, Code.BANNED)


class _OperatorOrAnyone(_Identifying):
    security: ClassVar = _OPTIONAL

    async def identify(self, request: ApiRequest[Any]) -> Operator | Session | None:
        return await _caller(request)


class _OperatorOrPlayer(_Identifying):
    async def identify(self, request: ApiRequest[Any]) -> Operator | Session:
        if caller := await _caller(request):
            return caller
        raise _not_a_player(None)


class _OperatorRequired(_Identifying):
    errors: ClassVar = (*_Identifying.errors, Code.OPERATOR_ONLY)

    async def identify(self, request: ApiRequest[Any]) -> Operator:
        if isinstance(caller := await _caller(request), Operator):
            return caller
        detail = "Send `Authorization: Bearer KEY`. `tapete operator-key` gives a key."
        raise Refusal(Code.OPERATOR_ONLY if caller else Code.UNAUTHENTICATED, detail)


class _OperatorUnlessNearby(_Identifying):
    """Whoever asks the node itself, from its machine or its private network, needs no key."""

    security: ClassVar = _OPTIONAL
    errors: ClassVar = _OperatorRequired.errors

    async def identify(self, request: ApiRequest[Any]) -> object:
        scope = request.scope
        nearby = request.limits.proxies.is_direct_and_private(scope["client"], scope["headers"])
        return await (operator_or_anyone if nearby else operator_required).identify(request)


class _TokenRequired(_Identifying):
    def __init__(self, *, afresh: bool) -> None:
        self._afresh = afresh

    async def identify(self, request: ApiRequest[Any]) -> Session:
        if isinstance(caller := await _caller(request, afresh=self._afresh), Session):
            return caller
        raise _not_a_player(caller)


class _TokenOptional(_Identifying):
    """The operator is a spectator here."""

    security: ClassVar = _OPTIONAL

    async def identify(self, request: ApiRequest[Any]) -> Session | None:
        return caller if isinstance(caller := await _caller(request), Session) else None


class _TokenOrTicket(_TokenOptional):
    """Leaves a ticket's grant in `request.state`, as `ticket`."""

    async def identify(self, request: ApiRequest[Any]) -> Session | None:
        session = await super().identify(request)
        if (ticket := dict(query_of(request.scope["query_string"])).get("ticket")) is not None:
            match_id = request.path_params.get("match_id", "").lower() or None
            session, request.state.ticket = await request.service(Credentials).by_ticket(
                ticket, match_id
            )
        return session


class _TokenOrTicketRequired(_TokenOrTicket):
    security: ClassVar = Guard.security

    async def identify(self, request: ApiRequest[Any]) -> Session:
        if session := await super().identify(request):
            return session
        raise _not_a_player(None)


async def _caller(request: ApiRequest[Any], *, afresh: bool = False) -> Operator | Session | None:
    """A wrong token is refused, never taken for a spectator."""
    if (token := token_of(request)) is None:
        return None
    if token.startswith(keys.PREFIX):
        return await request.service(Credentials).by_key(token)
    return await request.service(Credentials).by_token(token, afresh=afresh)


def _not_a_player(caller: Operator | None) -> Refusal:
    if caller:
        return Refusal(Code.UNAUTHENTICATED, "The operator's key holds no seat. Send a token.")
    detail = "Send `Authorization: Bearer TOKEN`. POST /v1/players gives a token."
    return Refusal(Code.UNAUTHENTICATED, detail)


token_required = _TokenRequired(afresh=False)
# Asks the database, for a route that writes the player's name or id: another node may have renamed,
# banned or erased the player within the last second.
fresh_token_required = _TokenRequired(afresh=True)
token_optional = _TokenOptional()
token_or_ticket = _TokenOrTicket()
token_or_ticket_required = _TokenOrTicketRequired()
operator_required = _OperatorRequired()
operator_unless_nearby = _OperatorUnlessNearby()
operator_or_player = _OperatorOrPlayer()
operator_or_anyone = _OperatorOrAnyone()
