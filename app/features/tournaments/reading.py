"""Tournaments and their matches, as anyone may see them."""

import re
from itertools import accumulate

from msgspec.structs import asdict
from sqlalchemy import any_, bindparam, literal, select, tuple_
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.columns import Id, Time
from app.database.engine import Database
from app.database.paging import TOP, Position, cursor_of, position_of
from app.features.matches.summaries import summaries_of
from app.features.players.tables import players
from app.features.tournaments import store
from app.features.tournaments.tables import tournament_matches, tournaments
from app.runtime.ids import is_id
from domain.match.erasure import ERASED_NAME
from domain.match.views import Summary
from domain.refusals import InvalidInput
from domain.tournament import state
from domain.tournament.events import Format
from domain.values import Value

# A page ends early rather than hold more, so that its cost is bounded.
_STANDINGS_IN_A_PAGE = 512

_ids = any_(bindparam("ids", type_=ARRAY(Id)))
_NAMES = select(*players.c["player_id", "name"]).where(players.c.player_id == _ids)
_STATES = select(*tournaments.c["tournament_id", "state"]).where(
    tournaments.c.tournament_id == _ids
)
_age = tournaments.c["created_at", "tournament_id"]
_PUBLIC = (
    select(*_age, tournaments.c.entrants)
    .where(tournaments.c.public)
    .where(tuple_(*_age) < tuple_(bindparam("at", type_=Time), bindparam("id", type_=Id)))
    .order_by(*(each.desc() for each in _age))
    .limit(bindparam("n"))
)


class Standing(Value, frozen=True):
    """An entrant's place. Equal points share a rank. `played` counts its matches that are over."""

    rank: int
    player_id: str
    name: str
    points: float
    played: int
    withdrawn: bool


class Tournament(Value, frozen=True):
    """A tournament, with its entrants by points.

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
    creator_id: str | None
    standings: list[Standing]


class RoundSummary(Summary, frozen=True):
    """A tournament's match without its table, with the round that it belongs to."""

    round: int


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
            creator_id=each.creator_id,
            standings=_standings(each, names),
        )
        for tournament_id, each in states.items()
    ]


def _standings(tournament: state.Tournament, names: dict[str, str]) -> list[Standing]:
    standings, ranks = [], dict[float, int]()
    for place, number in enumerate(tournament.ranking(), 1):
        each = tournament.entrants[number]
        points, name = each.points[0] / each.points[1], names.get(each.player_id, ERASED_NAME)
        rank = ranks.setdefault(points, place)
        standings.append(Standing(rank, each.player_id, name, points, each.played, each.withdrawn))
    return standings


async def public_page(
    database: Database, cursor: str | None, limit: int
) -> tuple[list[Tournament], str | None]:
    at, last_id = TOP if cursor is None else position_of(cursor)
    rows = await database.rows(_PUBLIC, {"at": at, "id": last_id, "n": limit + 1})
    totals = accumulate(row.entrants for row in rows[:limit])
    ids = [row.tournament_id for row in rows[: sum(n <= _STANDINGS_IN_A_PAGE for n in totals)]]
    states = {row.tournament_id: row.state for row in await database.rows(_STATES, {"ids": ids})}
    items = await shown(database, {each: store.decode(states[each]) for each in ids})
    return items, cursor_of(Position(*rows[len(ids) - 1][:2])) if len(rows) > len(ids) else None


async def page_of_matches(
    database: Database, tournament_id: str, cursor: str | None, limit: int
) -> tuple[list[RoundSummary], str | None]:
    """The latest round first. A match that has yet to be made is left out."""
    await store.read(database, tournament_id)
    # A table that was played again after a restore has two matches.
    order = tournament_matches.c["round", "number", "match_id"]
    page = select(tournament_matches).where(tournament_matches.c.tournament_id == tournament_id)
    if cursor is not None:
        place = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})-(.+)", cursor)
        if not (place and is_id(place[3])):
            raise InvalidInput(
                "cursor",
                "the `next` of an earlier page, unchanged",
                "el `next` de una página anterior, tal cual",
            )
        last = literal(int(place[1])), literal(int(place[2])), literal(place[3], Id)
        page = page.where(tuple_(*order) < tuple_(*last))
    rows = await database.rows(page.order_by(*(each.desc() for each in order)).limit(limit + 1))
    found = await summaries_of(database, [row.match_id for row in rows[:limit]])
    items = [
        RoundSummary(**asdict(found[row.match_id]), round=row.round)
        for row in rows[:limit]
        if row.match_id in found
    ]
    if len(rows) <= limit:
        return items, None
    return items, f"{rows[-2].round}-{rows[-2].number}-{rows[-2].match_id}"
