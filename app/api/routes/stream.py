from app.api import inputs
from app.api.operations import Call, operation
from app.api.problems import problem_reply
from app.api.replies import Reply, empty_reply, json_reply
from app.api.routes.views import READING
from app.api.schemas import NewTicket, StreamQuery, TicketRequest
from app.api.streams import Stream, come_back_later
from app.api.watching import occupant_for
from domain.match.views import Update
from domain.refusals import Code, Refusal

EVENT_STREAM = "text/event-stream"


def _refuse(refusal: Refusal) -> Reply:
    return come_back_later() if refusal.code is Code.UNAVAILABLE else problem_reply(refusal)


@operation(
    "GET",
    "/v1/matches/{match_id}/stream",
    token="optional",
    takes_ticket=True,
    answer=Update,
    media_type=EVENT_STREAM,
    headers=("Last-Event-ID",),
    errors=READING,
    refuse=_refuse,
)
async def stream_match(call: Call[StreamQuery, None]) -> Reply:
    """Follow a match as server-sent events.

    Each message has the version as its `id` and an update as its `data`. A new stream opens with
    the current update; with `Last-Event-ID` or `after`, it sends every later version once and in
    order. It closes after the last entry, and a reconnect from there gets 204. A stream that
    cannot be served just now answers 200 with a `retry:` line, and closes.
    """
    last_seen = inputs.last_event_id(call.headers.get(b"last-event-id"))
    after, name = (call.query.after, "after") if last_seen is None else (last_seen, "Last-Event-ID")
    history = await call.services.histories.current(call.match_id)
    occupant = occupant_for(call, history, call.query.seat)
    if after is None:
        after = history.version - 1
    history.require_version(after, name)
    if history.latest.over and after == history.version:
        return empty_reply(204)
    return Stream(call, history, occupant, after)


@operation(
    "POST",
    "/v1/matches/{match_id}/tickets",
    token="required",
    body_optional=True,
    answer=NewTicket,
    status=201,
    errors=(Code.MATCH_NOT_FOUND, Code.NOT_YOUR_SEAT, Code.RATE_LIMITED),
)
async def create_ticket(call: Call[None, TicketRequest]) -> Reply:
    """Get a ticket for the stream.

    A browser's `EventSource` sends no headers, so it passes `?ticket=` instead. A ticket only
    reads, only this match's stream, and shows the view that you have now.
    """
    assert call.token
    call.services.limits.commands.spend(call.caller.player.id)
    history = await call.services.histories.current(call.match_id)
    occupant = occupant_for(call, history, call.body.seat)
    ticket = await call.services.credentials.issue_ticket(call.token, call.match_id, occupant)
    return json_reply(NewTicket(ticket), 201)
