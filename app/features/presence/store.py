"""The queries on presence."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Exists, any_, bindparam, exists, func, select
from sqlalchemy.dialects.postgresql import ARRAY, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.columns import Id, rows_from_json
from app.database.engine import Database
from app.database.tables import nodes
from app.features.players.tables import players
from app.features.presence.tables import presence

# On the player's own stream. This is also its key in `Session.waits`.
STREAM = "stream"
# Lately heard from, and so present in all its matches.
ANYWHERE = "anywhere"
# A node that dies ends its players' waits, after which they linger as after any request.
LINGER = timedelta(seconds=30)

# By player.
Places = Mapping[str, Collection[str]]

_node = bindparam("node", type_=Id)
_of_players = presence.c.player_id == any_(bindparam("players", type_=ARRAY(Id)))
_live = select(nodes.c.node_id).where(nodes.c.seen_at > func.now() - LINGER)
_on_live_node = presence.c.node_id.in_(_live)

# Only nodes that are long forgotten: one that was merely cut off may count on its rows.
_CLEAR = presence.delete().where(
    (presence.c.node_id == _node) | presence.c.node_id.not_in(select(nodes.c.node_id))
)
_REMOVE = presence.delete().where(presence.c.node_id == _node, _of_players)
_added = rows_from_json("added", presence.c["player_id", "place"])
# A node may not have heard yet that a player is erased.
_not_erased = exists().where(players.c.player_id == _added.c.player_id, ~players.c.erased)
_ADD = insert(presence).from_select(presence.c.keys(), select(_added, _node).where(_not_erased))
_ELSEWHERE = select(presence.c.player_id).where(
    _of_players,
    presence.c.place == any_(bindparam("places", type_=ARRAY(presence.c.place.type))),
    presence.c.node_id != _node,
    _on_live_node,
)


async def amend(database: Database, node_id: str, changed: Places) -> None:
    async with database.transaction() as connection:
        await connection.execute(_REMOVE, {"node": node_id, "players": [*changed]})
        await _add(connection, node_id, changed)


async def replace(database: Database, node_id: str, places: Places) -> None:
    """Also clears away what dead nodes have left."""
    async with database.transaction() as connection:
        await connection.execute(_CLEAR, {"node": node_id})
        await _add(connection, node_id, places)


async def on_other_nodes(
    database: Database, node_id: str, player_ids: Collection[str], places: Collection[str]
) -> set[str]:
    asked = {"node": node_id, "players": [*player_ids], "places": [*places]}
    return {row.player_id for row in await database.rows(_ELSEWHERE, asked)}


def streaming(player_id: ColumnElement[Any]) -> Exists:
    """For another table's query: whether that player's stream is open, on any node."""
    theirs = (presence.c.player_id == player_id) & (presence.c.place == STREAM)
    return exists().where(theirs, _on_live_node)


async def _add(connection: AsyncConnection, node_id: str, places: Places) -> None:
    rows = [{"player_id": each, "place": place} for each in places for place in places[each]]
    await connection.execute(_ADD, {"node": node_id, "added": msgspec.json.encode(rows).decode()})
