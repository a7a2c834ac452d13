"""The invitations that players have yet to answer, those to rematches among them.

A block hides those that were open before it.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace
from sqlalchemy import any_, bindparam, exists, select, union_all
from sqlalchemy.dialects.postgresql import ARRAY

from app.database.columns import Id
from app.database.engine import Database
from app.database.paging import Found, Pager
from app.eventstore.projections.invitations import invitations
from app.eventstore.projections.player_matches import player_matches
from app.eventstore.tables import among
from app.features.blocks.tables import has_blocked
from app.features.lobbies.rematch_offers import OPEN
from app.features.lobbies.tables import rematch_offers as offers
from app.features.matches.summaries import summaries_of
from domain.match.views import Summary

_COLUMNS = ("player_id", "match_id", "created_at")
_with_someone_blocked = exists().where(
    player_matches.c.match_id == offers.c.match_id,
    has_blocked(offers.c.player_id, player_matches.c.player_id),
)
_open = union_all(
    select(*invitations.c[_COLUMNS]).where(
        invitations.c.declined_at.is_(None),
        ~has_blocked(invitations.c.player_id, invitations.c.inviter_id),
    ),
    select(*offers.c[_COLUMNS]).where(OPEN, ~_with_someone_blocked),
).subquery()
_NEWEST = Pager(*_open.c["created_at", "match_id"])

_OF_PLAYERS = select(*_open.c["player_id", "match_id"]).where(
    _open.c.player_id == any_(bindparam("players", type_=ARRAY(Id)))
)
_OFFERED = (
    select(*offers.c["match_id", "player_id"])
    .where(OPEN, among(offers.c.match_id))
    .order_by(offers.c.player_id)
)


async def page(
    database: Database, player_id: str, cursor: str | None, limit: int
) -> Found[Summary]:
    theirs = _NEWEST.select().where(_open.c.player_id == player_id)
    rows, following = await _NEWEST.page(database, theirs, cursor, limit)
    summaries = await shown_to_invitees(database, [row.match_id for row in rows])
    # One may have closed between the two queries.
    return Found([each for each in summaries if player_id in each.invited], following)


async def of_players(database: Database, player_ids: Sequence[str]) -> list[tuple[str, str]]:
    """Pairs of a player and a match that it is invited to."""
    rows = await database.rows(_OF_PLAYERS, {"players": player_ids})
    return [(player_id, match_id) for player_id, match_id in rows]


async def shown_to_invitees(database: Database, match_ids: Collection[str]) -> list[Summary]:
    """In the order given. A rematch's has its `invited`, and its code only if it is public."""
    found = await summaries_of(database, match_ids)
    rooms = [match_id for match_id, each in found.items() if each.code]
    for match_id, invited in (await offered(database, rooms)).items():
        room = found[match_id]
        found[match_id] = replace(room, invited=invited, code=room.code if room.public else None)
    return [found[each] for each in match_ids if each in found]


async def offered(database: Database, match_ids: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """For each of these rematches, those yet to answer."""
    rows = await database.rows(_OFFERED, {"match_ids": match_ids}) if match_ids else ()
    return {
        each: tuple(row.player_id for row in rows if row.match_id == each) for each in match_ids
    }
