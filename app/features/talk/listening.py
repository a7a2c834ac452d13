"""Waiting for messages: those of one match, and all that come for a player."""

from functools import partial

from sqlalchemy import Column, bindparam, func, select
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.columns import Id
from app.database.engine import Database
from app.features.blocks.tables import has_blocked
from app.features.players.guards import OperatorOrPlayerRequest
from app.features.players.sessions import Session
from app.features.talk.messages import SAID_IN, SAID_TO, Message, Messages, message_in
from app.features.talk.tables import conversations, messages, recipients
from app.http.watch import Watch
from app.runtime.background import Chore
from app.runtime.hub import Hub, Topic
from domain.values import Value

_IN_A_WRITE = 16
_KEYS_AT_ONCE = 1000

_for_the_player = recipients.c.player_id == bindparam("player")
_LAST = select(func.coalesce(func.max(recipients.c.serial), 0)).where(_for_the_player)
_NEXT = (
    select(messages, has_blocked(recipients.c.player_id, messages.c.player_id).label("blocked"))
    .join_from(recipients, messages, recipients.c.serial == messages.c.serial)
    .where(_for_the_player, recipients.c.serial > bindparam("after"))
    .order_by(recipients.c.serial)
    .limit(_IN_A_WRITE)
)


class TalkMessage(Value, frozen=True, tag="message"):
    """A message in one of your matches, also one of your own. It comes with `messages=true`."""

    match_id: str
    message: Message


class NextMessages(Watch[list[Message]]):
    def __init__(
        self,
        request: OperatorOrPlayerRequest,
        talk: Messages,
        match_id: str,
        after: int,
        limit: int,
    ) -> None:
        super().__init__(request, SAID_IN, match_id, match_id)
        reader_id = request.auth.player.id if isinstance(request.auth, Session) else None
        self._read = partial(talk.read, match_id, reader_id, after, limit)
        self._heard = after

    def opened(self) -> None:
        self.wake()  # One may have come since the first reading.

    def heard(self, key: str, number: int) -> None:
        if number > self._heard:
            self._heard = number
            self.wake()

    async def read(self) -> list[Message] | None:
        return await self._read() or None


class Listener:
    """One stream's place among its player's messages."""

    def __init__(self, database: Database, player_id: str, serial: int) -> None:
        # Of the last one that was taken.
        self.serial = serial
        self.behind = True
        self._database, self._player_id = database, player_id

    @classmethod
    async def after(cls, database: Database, player_id: str, serial: int | None) -> "Listener":
        """With no serial, from now on."""
        [(last,)] = await database.rows(_LAST, {"player": player_id})
        return cls(database, player_id, last if serial is None else min(serial, last))

    def attend(self, watch: Watch[bytes]) -> None:
        """Has each new message wake the watch, for as long as that is open."""

        def heard(_: str, serial: int) -> None:
            if serial > self.serial:
                self.behind = True
                watch.wake()

        watch.subscribe(SAID_TO, self._player_id, heard)

    async def take(self) -> list[tuple[int, TalkMessage]]:
        """The next few, each with its serial."""
        self.behind = False
        rows = await self._database.rows(_NEXT, {"player": self._player_id, "after": self.serial})
        self.behind |= len(rows) == _IN_A_WRITE
        self.serial = rows[-1].serial if rows else self.serial
        return [
            (it.serial, TalkMessage(it.match_id, message_in(it))) for it in rows if not it.blocked
        ]


def resyncs(database: Database, hub: Hub) -> list[Chore]:
    def of(topic: Topic[int], key: Column[str], counter: Column[int]) -> Chore:
        asked = func.unnest(bindparam("keys", type_=ARRAY(Id)), type_=Id).column_valued("asked")
        last = select(func.max(counter)).where(key == asked).correlate_except(key.table)
        statement = select(asked, last.scalar_subquery())

        async def read() -> None:
            keys = hub.keys(topic)
            for start in range(0, len(keys), _KEYS_AT_ONCE):
                some = {"keys": keys[start : start + _KEYS_AT_ONCE]}
                for each, found in await database.rows(statement, some):
                    hub.publish(topic, str(each), found or 0)

        return hub.resync(topic, read)

    return [
        of(SAID_IN, conversations.c.match_id, conversations.c.last_number),
        of(SAID_TO, recipients.c.player_id, recipients.c.serial),
    ]
