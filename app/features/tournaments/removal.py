"""Taking a banned or erased player out of tournaments, a batch of them at a time."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.features.tournaments import store
from app.features.tournaments.tables import tournament_events as log
from app.features.tournaments.tables import tournament_players as named
from app.jobs.removal import Removal
from domain.tournament import decide
from domain.tournament.evolve import with_player_replaced
from domain.tournament.state import Tournament

_AT_ONCE = 20


async def withdraw(connection: AsyncConnection, removal: Removal) -> str | None:
    erasing = partial(decide.remove, by_operator=removal.by_operator)
    return await _change_all(connection, removal, erasing if removal.new_id else decide.ban)


async def reinstate(connection: AsyncConnection, removal: Removal) -> str | None:
    return await _change_all(connection, removal, decide.lift_ban)


async def _change_all(
    connection: AsyncConnection, removal: Removal, rule: Callable[[Tournament, str], decide.Events]
) -> str | None:
    batch = await _next_batch(connection, removal)
    for tournament_id, state in (await store.states(connection, batch)).items():
        if rule(state, removal.player_id):
            await store.change(connection, tournament_id, lambda it: rule(it, removal.player_id))
    return batch[-1] if len(batch) == _AT_ONCE else None


async def erase(connection: AsyncConnection, removal: Removal) -> str | None:
    """The one place where an event is ever updated. No table here holds a player's name."""
    assert removal.new_id
    old_id, new_id, batch = (
        removal.player_id,
        removal.new_id,
        await _next_batch(connection, removal),
    )
    if not batch:
        return None
    for tournament_id in batch:
        state = await store.hold(connection, tournament_id)
        await store.save(connection, tournament_id, with_player_replaced(state, old_id, new_id))
    await connection.execute(
        update(log)
        .where(log.c.tournament_id.in_(batch), log.c.event["player_id"].astext == old_id)
        .values(event=log.c.event.concat({"player_id": new_id}))
    )
    theirs = update(named).where(named.c.player_id == old_id, named.c.tournament_id.in_(batch))
    await connection.execute(theirs.values(player_id=new_id))
    return batch[-1] if len(batch) == _AT_ONCE else None


async def _next_batch(connection: AsyncConnection, removal: Removal) -> list[str]:
    ids = select(named.c.tournament_id).where(named.c.player_id == removal.player_id)
    later = ids.where(named.c.tournament_id > removal.after) if removal.after else ids
    batch = list(await connection.scalars(later.order_by(named.c.tournament_id).limit(_AT_ONCE)))
    if batch:
        await connection.execute(store.LOCK_SEVERAL)
    return batch
