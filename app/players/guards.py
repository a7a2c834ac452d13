"""The guards that find out which player is calling. They leave its session in `request.auth`."""

import re
from typing import Any, ClassVar

from app.http.parameters import query_of
from app.http.request import ApiRequest
from app.http.routing import Guard
from app.players.credentials import Credentials
from app.players.sessions import Session
from domain.refusals import Code, Refusal

PlayerRequest = ApiRequest[Session]
# From a player, or from a spectator with no token.
AnyoneRequest = ApiRequest[Session | None]

_BEARER = re.compile(r"bearer +([!-~]+)", re.IGNORECASE)


def token_of(request: ApiRequest[Any]) -> str | None:
    if (authorization := request.header(b"authorization")) is None:
        return None
    if found := _BEARER.fullmatch(authorization):
        return found[1]
    raise Refusal(Code.UNAUTHENTICATED, "The header must be `Authorization: Bearer TOKEN`.")


class _TokenRequired(Guard):
    async def identify(self, request: ApiRequest[Any]) -> Session:
        if token := token_of(request):
            return await _credentials(request).by_token(token)
        detail = "Send `Authorization: Bearer TOKEN`. POST /v1/players gives a token."
        raise Refusal(Code.UNAUTHENTICATED, detail)


class _TokenOptional(Guard):
    """A wrong token is refused, never taken for a spectator."""

    security: ClassVar = [{}, {"bearer": []}]

    async def identify(self, request: ApiRequest[Any]) -> Session | None:
        token = token_of(request)
        return await _credentials(request).by_token(token) if token else None


class _TokenOrTicket(_TokenOptional):
    """Leaves a ticket's grant in `request.state`, as `ticket`."""

    async def identify(self, request: ApiRequest[Any]) -> Session | None:
        session = await super().identify(request)
        if (ticket := dict(query_of(request.scope["query_string"])).get("ticket")) is not None:
            match_id = request.path_params["match_id"].lower()
            session, request.state.ticket = await _credentials(request).by_ticket(ticket, match_id)
        return session


def _credentials(request: ApiRequest[Any]) -> Credentials:
    credentials: Credentials = request.app.state.credentials
    return credentials


token_required = _TokenRequired()
token_optional = _TokenOptional()
token_or_ticket = _TokenOrTicket()
