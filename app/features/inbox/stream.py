"""A player's matches and invitations as server-sent events."""

from functools import partial
from typing import NamedTuple, Self

import msgspec
from cachetools import FIFOCache

from app.database.engine import Database
from app.features.inbox.changes import Changes, players_of
from app.features.inbox.endings import Ending, Endings
from app.features.inbox.player_watch import PlayerWatch
from app.features.lobbies.open_invitations import shown_to_invitees
from app.features.matches.live.live_match import LiveMatch
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.live.updates import one_line
from app.features.matches.seats import occupant_seen
from app.features.players.guards import PlayerRequest
from app.http.long_work import ClientLane
from app.http.sse import HEARTBEAT, HEARTBEAT_SECONDS, Write, message, place
from app.runtime import metrics
from app.runtime.logs import failure, log
from domain.match.views import Summary, View
from domain.refusals import Code, Refusal
from domain.values import Language, Value

# An end is heard of in several ways within seconds. Remembering the latest ones saves repeats.
_MOST_CLOSED = 500
# With more views than this to send, they are made as long work.
_SENT_AT_ONCE = 16


class MatchMessage(Value, frozen=True, tag="match"):
    """Your view of a match that is yours, or a spectator's of one in which you lost your seat."""

    view: View


class InvitationMessage(Value, frozen=True, tag="invitation"):
    """An invitation that waits for your answer, or with `open` false, one that no longer does."""

    match: Summary
    open: bool


PlayerMessage = MatchMessage | InvitationMessage


class Sources(NamedTuple):
    database: Database
    cache: MatchCache
    changes: Changes
    endings: Endings


class PlayerStream(PlayerWatch):
    """Keeps ids and versions, and no match: a slow reader skips versions, and nothing queues up."""

    def __init__(
        self, request: PlayerRequest, sources: Sources, lang: Language | None, after: int, now: int
    ) -> None:
        """`after` and `now` are positions of the feed."""
        super().__init__(request, metrics.OPEN_STREAMS, sources.changes, "stream")
        self._database, self._cache, _, self._endings = sources
        self._lang = lang
        # The matches to look at, each with a version that it has reached, if one is known.
        self._due: dict[str, int | None] = {}
        # The version and revision last sent, of matches that go on and of those that ended or were
        # left. An erasure or a void changes only the revision.
        self._going: dict[str, tuple[int, int]] = {}
        self._closed: FIFOCache[str, tuple[int, int]] = FIFOCache(_MOST_CLOSED)
        self._invitations: set[str] = set()
        self._id = after
        # It looks for itself for what ended up to here, and is told of all that ends later.
        self._began = now

    def __enter__(self) -> Self:
        super().__enter__()
        self._endings.add(self)
        self._began = max(self._began, self._endings.position)
        return self

    def __exit__(self, *_: object) -> None:
        self._endings.remove(self)
        super().__exit__()

    def match_changed(self, match_id: str, version: int | None) -> None:
        known = self._due.get(match_id, 0)
        self._due[match_id] = None if known is None or version is None else max(known, version)
        self.wake()

    def match_ended(self, ending: Ending) -> None:
        if ending.position > self._began:
            self.match_changed(ending.match_id, None)

    async def follow(self, write: Write) -> bool:
        self._request.limits.workload.require_some_left(self._address)
        if self._ticket:
            # Its `EventSource` may be sent no message, and must still resume from here.
            await write(place(self._id))
        with self:
            while not (self.ended or self in self._holdings.waiters):
                await self.until_stirred()
            self.rang = True
            while not self.ended:
                if self.rang:
                    self.set_alarm(HEARTBEAT_SECONDS)
                    await write(HEARTBEAT)
                await self._send_matches(write)
                await self._send_invitations(write)
                if self._id >= self._began:
                    await self.until_stirred()
        return False

    async def _send_matches(self, write: Write) -> None:
        if self._id < self._began:
            endings, reached = await self._endings.look_back(self.player_id, self._id, self._began)
            self._due |= dict.fromkeys(each.match_id for each in endings)
        else:
            reached = max(self._id, self._endings.position)
        match_ids = [*self._due]
        for match_id in match_ids:
            # Waits until the client has read enough, so that nothing is made only to be held.
            await write(b"")
            if self.ended:
                return
            view = await self._news_of(match_id, in_turn=len(match_ids) > _SENT_AT_ONCE)
            if match_id is match_ids[-1]:
                # An id says that nothing up to there is unsent, so only the last gets the new one.
                self._id = reached
            if view:
                await self._send(write, b'{"type":"match","view":%b}' % view)
        self._id = reached

    async def _news_of(self, match_id: str, *, in_turn: bool) -> bytes | None:
        try:
            live = await self._at_least(match_id, self._due.pop(match_id))
            make = partial(self._unsent_view, live)
            return await ClientLane(self._request).run(make) if in_turn or live.bulky else make()
        except Exception as error:
            if isinstance(error, Refusal) and error.code is Code.UNAVAILABLE:
                raise
            # One damaged match must not cost the player all the others.
            log.error("match_left_out_of_stream", match_id=match_id, **failure(error))
            return None

    async def _at_least(self, match_id: str, version: int | None) -> LiveMatch:
        if version and (live := await self._cache.get_maybe_stale(match_id)).version >= version:
            return live
        return await self._cache.current(match_id)

    def _unsent_view(self, live: LiveMatch) -> bytes | None:
        match = live.latest
        mine = self.player_id in players_of(match)
        sent = self._going.get(match.id) or self._closed.get(match.id, (0, 0))
        now = match.version, live.header.revision
        if now <= sent or (not mine and match.id in self._closed):
            return None
        self._going.pop(match.id, None)
        self._closed.pop(match.id, None)
        (self._going if mine and not match.over else self._closed)[match.id] = now
        occupant = occupant_seen(match, self.player_id, None)
        return live.encoded_view(match.version, occupant, self._lang)

    async def _send_invitations(self, write: Write) -> None:
        now_open = set(self._holdings.invitations)
        changed, self._invitations = now_open ^ self._invitations, now_open
        for match in await shown_to_invitees(self._database, changed):
            told = InvitationMessage(match, open=match.id in now_open)
            await self._send(write, one_line(msgspec.json.encode(told)))

    async def _send(self, write: Write, data: bytes) -> None:
        await self.confirm_token()
        await write(message(self._id, data))
