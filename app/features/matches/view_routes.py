"""Reading a match: as a view, a log, a transcript or a stream."""

import re
from collections.abc import AsyncGenerator, Iterator
from itertools import islice
from typing import Annotated

import msgspec
from litestar import Controller, Response
from litestar.di import NamedDependency
from litestar.params import JSONBody, QueryParameter
from msgspec import Meta

from app.features.matches import seats
from app.features.matches.live.live_match import LiveMatch
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.watching import MatchStream, hold
from app.features.players.guards import (
    AnyoneRequest,
    PlayerRequest,
    token_of,
    token_optional,
    token_or_ticket,
    token_required,
)
from app.features.players.tickets import Tickets
from app.http.etags import IfNoneMatch, tagged
from app.http.long_work import LongAnswer
from app.http.parameters import Lang, MatchId, between, version_parameter
from app.http.routing import Input, encoded, get, post
from app.http.shortcut import shortcut
from app.http.sse import EventStream, LastEventId, resume_point, stream
from app.runtime.pacing import Lane
from domain.match.entries import Entry, seen_by
from domain.match.views import Update, View
from domain.refusals import Code, InvalidInput
from domain.transcript.sentences import tell
from domain.values import Language, Occupant, SeatNumber, Value

_ONE_OF_YOURS = "One of your seats. Needed only to see a hand when you hold several."
AsSeat = Annotated[int | None, between(0, 255, _ONE_OF_YOURS)]
AsOf = Annotated[int | None, version_parameter("The view as it was at this version.", 1)]
Known = Annotated[int | None, version_parameter("With `wait`: the version that you have.")]
After = Annotated[int, version_parameter("Only the entries after this version.")]
From = Annotated[
    int | None, version_parameter("Send every later version. `Last-Event-ID` goes before this.")
]
Wait = Annotated[float, between(0, 60, "Seconds to hold the request for a version past `after`.")]
Limit = Annotated[int, between(1, 1000, "The most entries to give.")]
ToldIn = Annotated[Language, QueryParameter(description="Spanish or English.")]
AfterHash = Annotated[
    str | None,
    QueryParameter(
        description="The `hash` of the version that you go on from. If it has another here, as "
        "after a restore, the answer is 409 `history_changed`."
    ),
]
Ticket = Annotated[str | None, QueryParameter(description="Stands in for the token.")]

_READING = (Code.MATCH_NOT_FOUND, Code.NOT_YOUR_SEAT, Code.VERSION_AHEAD, Code.HISTORY_CHANGED)
# A longer page of the log is long work.
_ENTRIES_AT_ONCE = 64
_HASH = re.compile(r"[0-9a-f]{64}")


class Log(Value, frozen=True):
    """Entries in order. There are more when the last is below `latest_version`."""

    entries: list[Entry]
    latest_version: int


class NewTicket(Value, frozen=True):
    """For `?ticket=` on this match's stream. It lapses after 24 hours with no stream open."""

    ticket: str


class TicketRequest(Input, frozen=True):
    """Whose view the ticket shows."""

    seat: Annotated[SeatNumber | None, Meta(description=_ONE_OF_YOURS)] = None


_NO_BODY = TicketRequest()


class ViewRoutes(Controller):
    path = "/v1/matches/{match_id:str}"
    tags = ("matches",)

    @get(guards=[token_optional], errors=[*_READING, Code.RATE_LIMITED])
    async def get_match(
        self,
        request: AnyoneRequest,
        match_id: MatchId,
        cache: NamedDependency[MatchCache],
        seat: AsSeat = None,
        version: AsOf = None,
        after: Known = None,
        wait: Wait = 0,
        if_none_match: IfNoneMatch = None,
        after_hash: AfterHash = None,
        lang: Lang = None,
    ) -> Response[View]:
        """Read your view of a match, or wait for it to change.

        With `after` and `wait`, the request is held until the version passes `after`, the match is
        over or the time is up, and then gives the current view. Without a seat you are a spectator.
        """
        live = await cache.current(match_id)
        occupant = _occupant(request, live, seat)
        _require_history(live, after_hash, after)
        live.require_version(version or 0, "version")
        if after is not None:
            await hold(request, cache, live, after, wait)
        view = await live.shown(
            request.address, lambda: live.encoded_view(version or live.version, occupant, lang)
        )
        return tagged(view, if_none_match)

    @get("/log", guards=[token_optional], errors=[*_READING, Code.RATE_LIMITED])
    async def get_log(
        self,
        request: AnyoneRequest,
        match_id: MatchId,
        cache: NamedDependency[MatchCache],
        seat: AsSeat = None,
        after: After = 0,
        limit: Limit = 200,
        wait: Wait = 0,
        after_hash: AfterHash = None,
    ) -> Response[Log]:
        """Read a match's entries, or wait for the next.

        Everyone gets every entry and every event, with the secrets of others as `null`. Folding
        them gives your view at each version, without knowing the rules, apart from `code`,
        `legal_moves`, `words`, and a void after the end.
        """
        live = await cache.current(match_id)
        occupant = _occupant(request, live, seat)
        _require_history(live, after_hash, after)
        await hold(request, cache, live, after, wait)
        latest = live.version
        count = min(limit, latest - after)
        steps = islice(live.steps_after(after), count)
        entries = (seen_by(entry, match.seat_of(occupant)) for entry, match in steps)
        if count <= _ENTRIES_AT_ONCE:
            return Response(Log(list(entries), latest))

        async def make(lane: Lane) -> AsyncGenerator[bytes, None]:
            before = b'{"entries":['
            async for batch in lane.batches(map(msgspec.json.encode, entries)):
                yield before + b",".join(batch)
                before = b","
            yield b'],"latest_version":%d}' % latest

        return LongAnswer(request, make, {"Content-Type": "application/json"})

    @get(
        "/transcript",
        guards=[token_optional],
        errors=_READING,
        example="transcript",
        media_type="text/plain",
    )
    async def get_transcript(
        self,
        request: AnyoneRequest,
        match_id: MatchId,
        cache: NamedDependency[MatchCache],
        seat: AsSeat = None,
        lang: ToldIn = "en",
        after: After = 0,
        after_hash: AfterHash = None,
    ) -> Response[str]:
        """Read a match as plain sentences.

        It tells only what you may see. Each line is a version, a full stop, and one sentence.
        """
        live = await cache.current(match_id)
        occupant = _occupant(request, live, seat)
        _require_history(live, after_hash, after)
        live.require_version(after, "after")

        async def make(lane: Lane) -> AsyncGenerator[bytes, None]:
            async for lines in lane.batches(_told(live, after, occupant, lang)):
                yield b"".join(lines)

        headers = {"Content-Type": "text/plain; charset=utf-8", "X-Content-Type-Options": "nosniff"}
        return LongAnswer(request, make, headers)

    @stream(
        "/stream",
        guards=[token_or_ticket],
        middleware=[shortcut],
        errors=_READING,
        response_description="The `data` of each is an `Update`, as JSON.",
        ending="The match is over, and you have its last entry.",
    )
    async def stream_match(
        self,
        request: AnyoneRequest,
        match_id: MatchId,
        cache: NamedDependency[MatchCache],
        seat: AsSeat = None,
        after: From = None,
        ticket: Ticket = None,
        last_event_id: LastEventId = None,
        after_hash: AfterHash = None,
        lang: Lang = None,
    ) -> Response[Update]:
        """Follow a match as server-sent events.

        Each message has the version as its `id` and an update as its `data`. A new stream opens
        with the current update; with `Last-Event-ID` or `after`, it sends every later version once
        and in order. It closes after the last entry, and a reconnect from there gets 204. A stream
        that cannot be served just now answers 200 with a `retry:` line, and closes.
        """
        resumed, name = resume_point(last_event_id, after)
        live = await cache.current(match_id)
        if ticket is None:
            occupant = _occupant(request, live, seat)
        else:
            occupant = seats.occupant_granted(live.latest, request.state.ticket.occupant, seat)
        _require_history(live, after_hash, resumed, after)
        after = live.version - 1 if resumed is None else resumed
        live.require_version(after, name)
        if live.latest.over and after == live.version:
            return encoded(b"", status_code=204)
        return EventStream(MatchStream(request, cache, live, after, occupant, lang))

    @post(
        "/tickets",
        guards=[token_required],
        errors=[Code.MATCH_NOT_FOUND, Code.NOT_YOUR_SEAT, Code.RATE_LIMITED],
    )
    async def create_ticket(
        self,
        request: PlayerRequest,
        match_id: MatchId,
        cache: NamedDependency[MatchCache],
        tickets: NamedDependency[Tickets],
        data: JSONBody[TicketRequest] = _NO_BODY,
    ) -> NewTicket:
        """Get a ticket for the stream.

        A browser's `EventSource` sends no headers, so it passes `?ticket=` instead. A ticket only
        reads, only this match's stream, and shows the view that you have now.
        """
        player_id, token = request.auth.player.id, token_of(request)
        assert token
        request.limits.commands.spend(player_id)
        occupant = seats.occupant_seen((await cache.current(match_id)).latest, player_id, data.seat)
        return NewTicket(await tickets.issue(token, match_id, occupant))


def _occupant(request: AnyoneRequest, live: LiveMatch, seat: int | None) -> Occupant | None:
    """Whose view this request gets. It is settled once, and followed however the seats shift."""
    return seats.occupant_seen(live.latest, request.auth.player.id if request.auth else None, seat)


def _require_history(
    live: LiveMatch, after_hash: str | None, version: int | None, first: int | None = None
) -> None:
    """An `EventSource` moves on in `Last-Event-ID`, but keeps the `first` version and its hash."""
    if after_hash is None:
        return
    if not (version and _HASH.fullmatch(after_hash)):
        raise InvalidInput(
            "after_hash",
            "the `hash` of the version that `after` or `Last-Event-ID` names",
            "el `hash` de la versión que indica `after` o `Last-Event-ID`",
        )
    if not (first and version <= live.version and live.has(first, after_hash)):
        live.require_hash(version, after_hash)


def _told(
    live: LiveMatch, after: int, occupant: Occupant | None, lang: Language
) -> Iterator[bytes]:
    before = live.at(after).match if after else None
    for entry, match in islice(live.steps_after(after), live.version - after):
        lines = tell(seen_by(entry, match.seat_of(occupant)), before, match, lang)
        yield "".join(f"{line}\n" for line in lines).encode()
        before = match
