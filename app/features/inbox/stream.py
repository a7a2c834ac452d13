"""A player's matches, invitations and messages as server-sent events."""

from collections import deque
from functools import partial
from typing import NamedTuple

import msgspec
from cachetools import FIFOCache

from app.database.engine import Database
from app.eventstore.projections.player_matches import players_of
from app.features.feed.items import Position
from app.features.inbox.endings import MATCH_ENDED, Ending, Endings
from app.features.inbox.inboxes import INBOX_CHANGED, Inboxes, Moved
from app.features.lobbies.open_invitations import shown_to_invitees
from app.features.matches.live.live_match import LiveMatch
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.live.updates import one_line
from app.features.matches.seats import occupant_seen
from app.features.players.guards import PlayerRequest
from app.features.talk.listening import Listener, TalkMessage
from app.http.long_work import ClientLane
from app.http.sse import Source, message
from app.runtime.logs import failure, log
from domain.match.views import Summary, View
from domain.refusals import Code, Refusal
from domain.values import Language, Value

# An end is heard of in several ways within seconds. Remembering the latest ones saves repeats.
_MOST_CLOSED = 500
# With more views than this to send, they are made as long work.
_SENT_AT_ONCE = 16
# No position is as long, so an id that is longer has both.
SERIAL_DIGITS = 18


class MatchMessage(Value, frozen=True, tag="match"):
    """Your view of a match that is yours, or a spectator's of one in which you lost your seat."""

    view: View


class InvitationMessage(Value, frozen=True, tag="invitation"):
    """An invitation that waits for your answer, or with `open` false, one that no longer does."""

    match: Summary
    open: bool


PlayerMessage = MatchMessage | InvitationMessage | TalkMessage


class Sources(NamedTuple):
    database: Database
    cache: MatchCache
    inboxes: Inboxes
    endings: Endings


class PlayerStream(Source):
    """Keeps ids and versions, and no match: a slow reader skips versions, and nothing queues up."""

    def __init__(
        self,
        request: PlayerRequest,
        sources: Sources,
        lang: Language | None,
        after: Position,
        now: Position,
        listener: Listener | None,
    ) -> None:
        self._player_id = request.auth.player.id
        super().__init__(request, INBOX_CHANGED, self._player_id, "stream")
        self._database, self._cache, self._inboxes, self._endings = sources
        self._lang = lang
        self._listener = listener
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
        # The matches of the round that is being sent, and the id that its last message gets.
        self._round: deque[str] | None = None
        self._reached = after

    def event_id(self, serial: int | None = None) -> int | str:
        """A position of the feed, and with messages, the serial of the last that was sent."""
        if not self._listener:
            return self._id
        return f"{self._id}{serial or self._listener.serial:0{SERIAL_DIGITS}}"

    def opened(self) -> None:
        self.request.limits.workload.require_some_left(self.request.address)
        self._inbox = self._inboxes.open(self._player_id, self)
        self._first_reading: int | None = self._inbox.asked
        self.subscribe(MATCH_ENDED, self._player_id, self._match_ended)
        self._began = max(self._began, self._endings.feed.latest)
        if self._listener:
            self._listener.attend(self)

    def heard(self, key: str, message: Moved | None) -> None:
        if message:
            match_id, version = message
            known = self._due.get(match_id, 0)
            self._due[match_id] = None if known is None or version is None else max(known, version)
        self.wake()

    async def read(self) -> bytes | None:
        """A round is each match that is due, then the invitations, and then what was said."""
        if self._first_reading:
            while self._inbox.answered < self._first_reading and not self.ended:
                await self.sleep()
            self._due, self._first_reading = self._due | dict.fromkeys(self._inbox.matches), None
        if self._round is None:
            self._round = await self._next_round()
        view = await self._view_of(self._round.popleft()) if self._round else None
        if not self._round:
            # An id says that nothing up to there is unsent, so only the last gets the new one.
            self._id = self._reached
        found = message(self.event_id(), b'{"type":"match","view":%b}' % view) if view else b""
        if self._round:
            return found
        self._round = None
        found += await self._invitation_messages()
        if self._listener and self._listener.behind:
            said = await self._listener.take()
            return found + b"".join(_encoded(self.event_id(serial), it) for serial, it in said)
        return found if found or self._due or self._id < self._began else None

    def _match_ended(self, player_id: str, ending: Ending) -> None:
        if ending.position > self._began:
            self.heard(player_id, Moved(ending.match_id))

    async def _next_round(self) -> deque[str]:
        if self._id < self._began:
            look_back = self._endings.look_back
            endings, self._reached = await look_back(self._player_id, self._id, self._began)
            self._due |= dict.fromkeys(each.match_id for each in endings)
        else:
            self._reached = max(self._id, self._endings.position)
        return deque(self._due)

    async def _view_of(self, match_id: str) -> bytes | None:
        in_turn = len(self._due) > _SENT_AT_ONCE
        try:
            live = await self._at_least(match_id, self._due.pop(match_id))
            make = partial(self._unsent_view, live)
            return await ClientLane(self.request).run(make) if in_turn or live.bulky else make()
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
        mine = self._player_id in players_of(match)
        sent = self._going.get(match.id) or self._closed.get(match.id, (0, 0))
        now = match.version, live.header.revision
        if now <= sent or (not mine and match.id in self._closed):
            return None
        self._going.pop(match.id, None)
        self._closed.pop(match.id, None)
        (self._going if mine and not match.over else self._closed)[match.id] = now
        occupant = occupant_seen(match, self._player_id, None)
        return live.encoded_view(match.version, occupant, self._lang)

    async def _invitation_messages(self) -> bytes:
        now_open = set(self._inbox.invitations)
        changed, self._invitations = now_open ^ self._invitations, now_open
        told = [
            InvitationMessage(match, open=match.id in now_open)
            for match in await shown_to_invitees(self._database, changed)
        ]
        return b"".join(_encoded(self.event_id(), each) for each in told)


def _encoded(event_id: int | str, told: PlayerMessage) -> bytes:
    return message(event_id, one_line(msgspec.json.encode(told)))
