"""The alarm that makes `turn_waiting` and `deadline_near` items."""

from sqlalchemy import Executable, exists, literal, select
from sqlalchemy.dialects.postgresql import insert

from app.database.engine import Database
from app.eventstore.tables import entries
from app.features.feed.feed import Feed
from app.features.feed.items import ItemType
from app.features.feed.tables import feed, outbox, reminders
from domain.instants import Instant, later, moment
from domain.match import waits
from domain.match.state import Match, Wait

# The shortest turn whose end is warned of, and how much of it has passed by then.
_SLOW_SECONDS, _NEARLY_ALL = 3600, 0.9

SPENT = exists().where(feed.c.match_id == reminders.c.match_id, feed.c.type == "match_ended")


class Reminders:
    def __init__(self, database: Database, feed: Feed, seconds: float) -> None:
        self._database = database
        self._feed = feed
        self._seconds = seconds

    def next_at(self, match: Match, after: Instant) -> Instant | None:
        is_fast = (match.seconds_allowed or 0) < _SLOW_SECONDS
        if is_fast and not match.waits and len(match.awaiting) == 1:
            # The usual case, which every move meets.
            at = later(match.at, self._seconds)
            return at if at > after and match.seats[match.awaiting[0]].player_id else None
        return min([at for at, _, _ in self._times(match) if at > after], default=None)

    async def ring(self, match: Match, now: Instant) -> None:
        for at, wait, kind in self._times(match):
            if at <= now:
                began = select(entries.c.hash).filter_by(match_id=match.id, version=wait.version)
                [(entry_hash,)] = await self._database.rows(began)
                await self._database.rows(_remind(match, wait, kind, entry_hash, now))
                self._feed.relay_soon()

    def _times(self, match: Match) -> list[tuple[Instant, Wait, ItemType]]:
        delays: dict[ItemType, float] = {"turn_waiting": self._seconds}
        if (seconds := match.seconds_allowed or 0) >= _SLOW_SECONDS:
            delays["deadline_near"] = seconds * _NEARLY_ALL
        return [
            (later(wait.at, delay), wait, kind)
            for kind, delay in delays.items()
            for wait in waits.of(match)
            if match.seats[wait.seat].player_id
        ]


def _remind(match: Match, wait: Wait, kind: ItemType, entry_hash: str, now: Instant) -> Executable:
    # Several nodes may ring at once, and only the first gets a row from this.
    first = (
        insert(reminders)
        .values(match_id=match.id, seat=wait.seat, type=kind, version=wait.version)
        .on_conflict_do_update(
            index_elements=reminders.primary_key,
            set_={"version": wait.version},
            where=reminders.c.version < wait.version,
        )
        .returning(reminders.c.match_id, reminders.c.version)
        .cte("first")
    )
    player_id = match.seats[wait.seat].player_id
    facts = {"at": moment(now), "type": kind, "public": False, "player_id": player_id}
    facts["entry_hash"] = entry_hash
    values = [literal(value, outbox.c[name].type) for name, value in facts.items()]
    return insert(outbox).from_select(["match_id", "version", *facts], select(first, *values))
