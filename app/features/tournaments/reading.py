"""Tournaments and their matches, as anyone may see them."""

from itertools import accumulate
from typing import Any

import msgspec
from msgspec.structs import asdict
from sqlalchemy import Select, any_, bindparam, select, union_all
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.columns import Id
from app.database.engine import Database
from app.database.paging import Found, Pager
from app.features.matches.summaries import summaries_of
from app.features.players.tables import players
from app.features.tournaments import store
from app.features.tournaments.tables import (
    tournament_events,
    tournament_matches,
    tournament_players,
    tournaments,
)
from domain.instants import Instant, instant
from domain.match.erasure import ERASED_NAME
from domain.match.views import Summary
from domain.tournament import state
from domain.tournament.events import Format, TournamentEvent
from domain.tournament.standings import places
from domain.values import Value

# A page ends early rather than hold more, so that its cost is bounded.
_STANDINGS_IN_A_PAGE = 512

_ids = any_(bindparam("ids", type_=ARRAY(Id)))
_NAMES = select(*players.c["player_id", "name"]).where(players.c.player_id == _ids)
_NEWEST = Pager(*tournaments.c["created_at", "tournament_id"])
_page = _NEWEST.select(tournaments.c.entrants)
_PUBLIC = _page.where(tournaments.c.public)
# The index has the public ones apart from the others.
_both = union_all(_PUBLIC, _page.where(~tournaments.c.public)).subquery()
_ALL = Pager(*_both.c["created_at", "tournament_id"]).select(_both.c.entrants)
_NAMING = _page.where(
    tournament_players.c.tournament_id == tournaments.c.tournament_id,
    tournament_players.c.player_id == bindparam("player", type_=Id),
)
# A table that was played again after a restore has two matches.
_LATEST_ROUND = Pager(*tournament_matches.c["round", "number", "match_id"])
_log = tournament_events.c
_OLDEST = Pager(_log.version, rising=True)


class Standing(Value, frozen=True):
    """An entrant's place, by `points` and then `tiebreak`. Equals share a rank.

    `played` counts its matches that are over. One who is `disqualified` is last.
    """

    rank: int
    player_id: str
    name: str
    points: float
    played: int
    withdrawn: bool
    byes: int
    disqualified: bool
    tiebreak: float


class Tournament(Value, frozen=True):
    """A tournament, with its entrants by rank.

    `round` is 0 until it starts. `rounds` is `null` until then, unless its creator chose it.
    `creator_id` is `null` if the operator made it, and only then are its matches `rated`.
    """

    id: str
    name: str
    game: str
    format: Format
    status: state.TournamentStatus
    round: int
    rounds: int | None
    seats: int
    turn_seconds: int
    lobby_seconds: int
    public: bool
    rated: bool
    signed: bool
    creator_id: str | None
    standings: list[Standing]


class RoundSummary(Summary, frozen=True):
    """A tournament's match without its table, with the round that it belongs to."""

    round: int


class TournamentEntry(Value, frozen=True):
    """An event of a tournament's log, which counts its versions from 1."""

    version: int
    at: Instant
    event: TournamentEvent


async def shown(database: Database, states: dict[str, state.Tournament]) -> list[Tournament]:
    ids = [entrant.player_id for each in states.values() for entrant in each.entrants]
    names = {row.player_id: row.name for row in await database.rows(_NAMES, {"ids": ids})}
    return [
        Tournament(
            id=tournament_id,
            name=each.terms.name,
            game=each.terms.game,
            format=each.terms.format,
            status=each.status,
            round=each.round,
            rounds=each.rounds,
            seats=each.terms.seats,
            turn_seconds=each.terms.turn_seconds,
            lobby_seconds=each.terms.lobby_seconds,
            public=each.terms.public,
            rated=each.creator_id is None,
            signed=each.terms.signed,
            creator_id=each.creator_id,
            standings=_standings(each, names),
        )
        for tournament_id, each in states.items()
    ]


def _standings(tournament: state.Tournament, names: dict[str, str]) -> list[Standing]:
    return [
        Standing(**asdict(each), name=names.get(each.player_id, ERASED_NAME))
        for each in places(tournament)
    ]


async def public_page(database: Database, cursor: str | None, limit: int) -> Found[Tournament]:
    return await _page_of(database, _PUBLIC, cursor, limit)


async def page_of_all(database: Database, cursor: str | None, limit: int) -> Found[Tournament]:
    return await _page_of(database, _ALL, cursor, limit)


async def players_page(
    database: Database, player_id: str, cursor: str | None, limit: int
) -> Found[Tournament]:
    """Those that it made or is in. The log also names one who was struck out."""
    found, following = await _page_of(database, _NAMING.params(player=player_id), cursor, limit)
    its = [
        each
        for each in found
        if player_id in (each.creator_id, *(row.player_id for row in each.standings))
    ]
    return Found(its, following)


async def _page_of(
    database: Database, statement: Select[*tuple[Any, ...]], cursor: str | None, limit: int
) -> Found[Tournament]:
    rows = await database.rows(statement, _NEWEST.parameters(cursor, limit))
    totals = accumulate(row.entrants for row in rows[:limit])
    fitting, following = _NEWEST.cut(rows, sum(n <= _STANDINGS_IN_A_PAGE for n in totals) or 1)
    ids = [row.tournament_id for row in fitting]
    states = await store.read_all(database, ids)
    return Found(await shown(database, {each: states[each] for each in ids}), following)


async def page_of_matches(
    database: Database, tournament_id: str, cursor: str | None, limit: int
) -> Found[RoundSummary]:
    """A match that has yet to be made is left out."""
    await store.read(database, tournament_id)
    its = _LATEST_ROUND.select().where(tournament_matches.c.tournament_id == tournament_id)
    rows, following = await _LATEST_ROUND.page(database, its, cursor, limit)
    found = await summaries_of(database, [row.match_id for row in rows])
    made: list[dict[str, Any]] = [
        # The log of a match from before version 3 has neither of these.
        asdict(found[row.match_id]) | {"tournament_id": tournament_id, "round": row.round}
        for row in rows
        if row.match_id in found
    ]
    return Found([RoundSummary(**each) for each in made], following)


async def page_of_log(
    database: Database, tournament_id: str, cursor: str | None, limit: int
) -> Found[TournamentEntry]:
    await store.read(database, tournament_id)
    its = _OLDEST.select(*_log["at", "event"]).where(_log.tournament_id == tournament_id)
    rows, following = await _OLDEST.page(database, its, cursor, limit)
    entries = [
        {"version": version, "at": instant(at), "event": event} for version, at, event in rows
    ]
    return Found(msgspec.convert(entries, list[TournamentEntry]), following)
