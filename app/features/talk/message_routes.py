from typing import Annotated

from litestar import Controller
from litestar.di import NamedDependency
from litestar.params import JSONBody

from app.features.players.guards import (
    OperatorOrPlayerRequest,
    PlayerRequest,
    fresh_token_required,
    operator_or_player,
)
from app.features.talk.listening import NextMessages
from app.features.talk.messages import Message, Messages
from app.http.pages import Limit
from app.http.parameters import IdempotencyKey, MatchId, between, key_in, version_parameter
from app.http.routing import Input, get, post
from app.http.watch import long_poll
from domain.refusals import Code
from domain.text import clean_name, line_of
from domain.values import Value

LONGEST_MESSAGE = 280

After = Annotated[int, version_parameter("Only the messages after this `number`.")]
Wait = Annotated[float, between(0, 60, "Seconds to hold the request while there is no message.")]


class NewMessage(Input, frozen=True):
    """What to say."""

    text: Annotated[str, line_of(LONGEST_MESSAGE)]


class MessagePage(Value, frozen=True):
    """Messages, oldest first. `next` is the number to send as `after`."""

    items: list[Message]
    next: int


class MessageRoutes(Controller):
    """Messages between the players of a match, blocks and reports."""

    path = "/v1/matches/{match_id:str}/messages"
    tags = ("talk",)

    @post(
        guards=[fresh_token_required],
        errors=[
            Code.MATCH_NOT_FOUND,
            Code.NOT_YOUR_SEAT,
            Code.MATCH_OVER,
            Code.IDEMPOTENCY_KEY_REUSED,
            Code.RATE_LIMITED,
        ],
        bodies={"Back in a moment": {"text": "Wait for me"}},
    )
    async def send_message(
        self,
        request: PlayerRequest,
        match_id: MatchId,
        data: JSONBody[NewMessage],
        talk: NamedDependency[Messages],
        idempotency_key: IdempotencyKey = None,
    ) -> Message:
        """Say something to those seated in a match.

        It works in the lobby, in play, and for 30 days after the end, when all its messages are
        removed. A player may send 20 a minute. With an `Idempotency-Key`, a repeat gets the first
        answer and says nothing.
        """
        text = clean_name(data.text, "text", LONGEST_MESSAGE)
        return await talk.send(match_id, request.auth.player.id, text, key_in(idempotency_key))

    @get(
        guards=[operator_or_player],
        errors=[Code.MATCH_NOT_FOUND, Code.NOT_YOUR_SEAT, Code.VERSION_AHEAD, Code.RATE_LIMITED],
    )
    async def list_messages(
        self,
        request: OperatorOrPlayerRequest,
        match_id: MatchId,
        talk: NamedDependency[Messages],
        after: After = 0,
        limit: Limit = 200,
        wait: Wait = 0,
    ) -> MessagePage:
        """Read a match's messages, or wait for the next.

        For those seated, and for the operator. You get none from a player whom you have blocked.
        """
        items = await long_poll(NextMessages(request, talk, match_id, after, limit), wait) or []
        return MessagePage(items, items[-1].number if items else after)
