"""Telling the operator of a player."""

from typing import Annotated

from msgspec import Meta
from sqlalchemy import exists, func, select, true
from sqlalchemy.dialects.postgresql import insert

from app.database.engine import Database
from app.database.paging import AnyRow, Found, Pager
from app.features.feed.feed import Feed
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.seats import seats_held
from app.features.players.store import hold_players
from app.features.players.tables import players
from app.features.talk.messages import Message, message_in
from app.features.talk.tables import messages, reports
from app.http.limits import Allowance
from app.runtime.clock import Clock
from app.runtime.ids import is_id
from app.runtime.pacing import long_query
from domain.instants import Instant, instant
from domain.refusals import Code, InvalidInput, Refusal
from domain.values import Value

_MESSAGES_SHOWN = 50

_NEWEST = Pager(*reports.c["created_at", "report_id"])
_reporter, _reported = players.alias("reporter"), players.alias("reported")
_PAGE = (
    _NEWEST.select(*reports.c["match_id", "reporter_id", "player_id", "reason"])
    .add_columns(_reporter.c.name.label("reporter_name"), *_reported.c["name", "banned"])
    .join_from(reports, _reporter, _reporter.c.player_id == reports.c.reporter_id)
    .join(_reported, _reported.c.player_id == reports.c.player_id)
)
# By their time, so that nobody can push the cause out of sight by talking on.
_nearest = (
    select(messages)
    .where(messages.c.match_id == reports.c.match_id)
    .order_by(func.abs(func.extract("epoch", messages.c.at - reports.c.created_at)))
    .limit(_MESSAGES_SHOWN)
    .lateral()
)
_CONTEXT = (
    select(reports.c.report_id, _nearest).join_from(reports, _nearest, true()).order_by("number")
)


class Report(Value, frozen=True):
    """A report, as its maker sees it."""

    id: str
    created_at: Instant
    match_id: str
    reporter_id: str
    player_id: str
    reason: str


class ReportInFull(Report, frozen=True):
    """A report, with both players' present names and whether the reported one is banned."""

    reporter_name: str
    player_name: str
    banned: bool
    messages: Annotated[
        list[Message],
        Meta(description=f"The match's {_MESSAGES_SHOWN} that are nearest in time, oldest first."),
    ]


class Reports:
    def __init__(
        self, database: Database, cache: MatchCache, feed: Feed, clock: Clock, allowance: Allowance
    ) -> None:
        self._database = database
        self._cache = cache
        self._feed = feed
        self._clock = clock
        self._allowance = allowance

    async def add(self, match_id: str, reporter_id: str, player_id: str, reason: str) -> Report:
        """The same report again is the first one."""
        match = (await self._cache.current(match_id)).latest
        seats_held(match, reporter_id)
        if player_id == reporter_id or not (
            match.seats_of(player_id) or await self._has_spoken(match_id, player_id)
        ):
            raise InvalidInput(
                "player_id",
                "the id of another player who sits in this match, or has spoken in it",
                "el id de otro jugador que está en esta partida, o que ha hablado en ella",
            )
        report_id = self._feed.id_for(f"report {match_id} {reporter_id} {player_id} {reason}")
        this = select(reports).filter_by(report_id=report_id)
        if not (found := await self._database.rows(this)):
            self._allowance.spend(reporter_id)
            row = report_id, self._clock(), match_id, reporter_id, player_id, reason
            async with self._database.transaction() as connection:
                if not await hold_players(connection, reporter_id, player_id):
                    raise Refusal(Code.PLAYER_NOT_FOUND, "That player has been erased.")
                await connection.execute(insert(reports).values(row).on_conflict_do_nothing())
                found = (await connection.execute(this)).all()
        return Report(*_fields(found[0]))

    async def page(self, cursor: str | None, limit: int) -> Found[ReportInFull]:
        rows, following = await _NEWEST.page(self._database, _PAGE, cursor, limit)
        said: dict[str, list[Message]] = {row.report_id: [] for row in rows}
        async with long_query():
            for row in await self._database.rows(_CONTEXT.where(reports.c.report_id.in_(said))):
                said[row.report_id].append(message_in(row))
        shown = [
            ReportInFull(*_fields(it), it.reporter_name, it.name, it.banned, said[it.report_id])
            for it in rows
        ]
        return Found(shown, following)

    async def _has_spoken(self, match_id: str, player_id: str) -> bool:
        theirs = exists().where(messages.c.match_id == match_id, messages.c.player_id == player_id)
        return is_id(player_id) and (await self._database.rows(select(theirs)))[0][0]


def _fields(row: AnyRow) -> tuple[str, Instant, str, str, str, str]:
    at = instant(row.created_at)
    return row.report_id, at, row.match_id, row.reporter_id, row.player_id, row.reason
