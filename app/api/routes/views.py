import asyncio

from app.api.operations import Call, operation
from app.api.replies import Reply, empty_reply, has_tag, json_reply
from app.api.schemas import Log, LogQuery, TranscriptQuery, ViewQuery
from app.api.watching import hold, occupant_for
from app.live.history import History
from domain.match.entries import Entry, seen_by
from domain.match.views import View
from domain.refusals import Code
from domain.transcript.sentences import tell

READING = (Code.MATCH_NOT_FOUND, Code.NOT_YOUR_SEAT, Code.VERSION_AHEAD)
_ENTRIES_BETWEEN_PAUSES = 100


@operation(
    "GET",
    "/v1/matches/{match_id}",
    token="optional",
    answer=View,
    headers=("If-None-Match",),
    errors=(*READING, Code.RATE_LIMITED),
)
async def get_match(call: Call[ViewQuery, None]) -> Reply:
    """Read your view of a match, or wait for it to change.

    With `after` and `wait`, the request is held until the version passes `after`, the match is
    over or the time is up, and then gives the current view. Without a seat you are a spectator.
    """
    query = call.query
    history = await call.services.histories.current(call.match_id)
    occupant = occupant_for(call, history, query.seat)
    if query.version is not None:
        history.require_version(query.version, "version")
    if query.after is not None:
        await hold(call, history, query.after, query.wait)
    view = history.view(query.version or history.version, occupant)
    etag = f'"{view.version}-{view.hash[:12]}-{view.you}-{view.code is not None}"'.lower()
    headers = [(b"etag", etag.encode())]
    if has_tag(call.header(b"if-none-match"), etag):
        return empty_reply(304, headers)
    return json_reply(view, 200, headers)


@operation(
    "GET",
    "/v1/matches/{match_id}/log",
    token="optional",
    answer=Log,
    errors=(*READING, Code.RATE_LIMITED),
)
async def get_log(call: Call[LogQuery, None]) -> Reply:
    """Read a match's entries, or wait for the next.

    Everyone gets every entry and every event, with the secrets of others as `null`. Folding
    them gives your view at each version, apart from `code` and `legal_moves`, without knowing
    the rules.
    """
    query = call.query
    history = await call.services.histories.current(call.match_id)
    occupant = occupant_for(call, history, query.seat)
    await hold(call, history, query.after, query.wait)
    versions = range(query.after + 1, history.version + 1)[: query.limit]
    return json_reply(Log([_entry(history, each, occupant) for each in versions], history.version))


@operation(
    "GET",
    "/v1/matches/{match_id}/transcript",
    token="optional",
    media_type="text/plain",
    errors=READING,
)
async def get_transcript(call: Call[TranscriptQuery, None]) -> Reply:
    """Read a match as plain sentences.

    It tells only what you may see. Each line is a version, a full stop, and one sentence.
    """
    query = call.query
    history = await call.services.histories.current(call.match_id)
    occupant = occupant_for(call, history, query.seat)
    history.require_version(query.after, "after")
    lines: list[str] = []
    for version in range(query.after + 1, history.version + 1):
        before = history.at(version - 1).match if version > 1 else None
        after = history.at(version).match
        lines += tell(_entry(history, version, occupant), before, after, query.lang)
        if version % _ENTRIES_BETWEEN_PAUSES == 0:
            await asyncio.sleep(0)
    text = "".join(f"{line}\n" for line in lines).encode()
    headers = [(b"x-content-type-options", b"nosniff")]
    return Reply(text, "text/plain; charset=utf-8", headers=headers)


def _entry(history: History, version: int, occupant: int | None) -> Entry:
    entry, match = history.at(version)
    return seen_by(entry, match.seat_of(occupant))
