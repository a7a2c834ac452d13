"""The queries on players and tokens."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    LargeBinary,
    Row,
    any_,
    bindparam,
    case,
    delete,
    func,
    literal,
    null,
    select,
    union_all,
    update,
)
from sqlalchemy.dialects.postgresql import ARRAY, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.columns import Id, Time
from app.database.engine import Database
from app.features.players.operator_tables import operator_keys
from app.features.players.tables import IN_GOOD_STANDING, player_codes, players, tickets, tokens
from app.runtime.ids import is_id
from domain.match.commands import Player

# A revocation is stamped before it commits, so each look at them overlaps the one before.
_OVERLAP = timedelta(seconds=30)


class Holder(NamedTuple):
    player: Player
    salt: bytes
    pending: bool
    banned: bool


class Revocations(NamedTuple):
    # The database's time, to pass as `last` next time.
    until: datetime
    # The hashes of tokens and keys that were revoked, or whose player was banned.
    stopped: list[bytes]
    # By the hash of each token of a player who was renamed.
    names: dict[bytes, str]


_live_token = (tokens.c.token_hash == bindparam("token")) & tokens.c.revoked_at.is_(None)

_new_player = (
    insert(players)
    .values(player_id=bindparam("id"), name=bindparam("called"), salt=bindparam("secret"))
    .values(created_at=func.now())
    .returning(players.c.player_id)
    .cte()
)
_REGISTER = insert(tokens).from_select(
    ["token_hash", "player_id", "pending"],
    select(bindparam("token", type_=tokens.c.token_hash.type), _new_player, literal(False)),
)
_hashes = any_(bindparam("tokens", type_=ARRAY(LargeBinary)))
_END_TICKETS = delete(tickets).where(tickets.c.token_hash == _hashes)
_HOLDERS = (
    select(*tokens.c["token_hash", "pending"], *players.c["player_id", "name", "salt", "banned"])
    .join_from(tokens, players)
    .where(tokens.c.token_hash == _hashes)
    .where(tokens.c.revoked_at.is_(None))
)
# The order rules out a deadlock.
_LOCK_SEVERAL = (
    select(players.c.player_id)
    .where(players.c.player_id == any_(bindparam("ids", type_=ARRAY(Id))), IN_GOOD_STANDING)
    .order_by(players.c.player_id)
    .with_for_update(key_share=True)
)
_since = func.coalesce(bindparam("since", type_=Time), func.now())
_changed = union_all(
    select(tokens.c.token_hash, case((IN_GOOD_STANDING, players.c.name)).label("name"))
    .join_from(tokens, players)
    .where(players.c.changed_at > _since, tokens.c.revoked_at.is_(None)),
    select(tokens.c.token_hash, null()).where(tokens.c.revoked_at > _since),
    select(operator_keys.c.key_hash, null()).where(operator_keys.c.revoked_at > _since),
).subquery()
_CHANGES = select(
    func.now(), func.array_agg(_changed.c.token_hash), func.array_agg(_changed.c.name)
)


async def register(database: Database, player: Player, salt: bytes, token_hash: bytes) -> None:
    parameters = {"id": player.id, "called": player.name, "secret": salt, "token": token_hash}
    await database.rows(_REGISTER, parameters)


async def holders(database: Database, token_hashes: list[bytes]) -> dict[bytes, Holder]:
    rows = await database.rows(_HOLDERS, {"tokens": token_hashes})
    return {
        token_hash: Holder(Player(player_id, name), salt, pending, banned)
        for token_hash, pending, player_id, name, salt, banned in rows
    }


async def names_of(database: Database, player_ids: Iterable[str]) -> dict[str, str]:
    """By id, for those of these players that exist and are neither banned nor erased."""
    wanted = players.c.player_id.in_([each for each in player_ids if is_id(each)])
    found = select(players.c.player_id, players.c.name).where(wanted, IN_GOOD_STANDING)
    return {row.player_id: row.name for row in await database.rows(found)}


async def add_replacement(database: Database, player_id: str, shown: bytes, new: bytes) -> bool:
    """False if the token `shown` has been revoked."""
    async with database.transaction() as connection:
        if not (old := await token_under_lock(connection, player_id, shown)):
            return False
        row = {"token_hash": new, "player_id": player_id, "by_operator": old.by_operator}
        await connection.execute(insert(tokens).values(pending=True, asked_by=shown, **row))
        return True


async def take_over(database: Database, player_id: str, token_hash: bytes) -> list[bytes] | None:
    """A new token's first use. Gives the tokens that it revoked, or `None` if another won."""
    async with database.transaction() as connection:
        token = await token_under_lock(connection, player_id, token_hash)
        if not (token and token.pending):
            return [] if token else None
        this = tokens.c.token_hash == token_hash
        await connection.execute(update(tokens).where(this).values(pending=False))
        await connection.execute(delete(player_codes).where(player_codes.c.player_id == player_id))
        return await revoke(connection, player_id, ~this)


async def revoke(
    connection: AsyncConnection, player_id: str, *which: ColumnElement[bool]
) -> list[bytes]:
    revoked = await connection.scalars(
        update(tokens)
        .where(tokens.c.player_id == player_id, tokens.c.revoked_at.is_(None), *which)
        .values(revoked_at=func.clock_timestamp())
        .returning(tokens.c.token_hash)
    )
    hashes = list(revoked)
    await connection.execute(_END_TICKETS, {"tokens": hashes})
    return hashes


async def change_player(connection: AsyncConnection, player_id: str, **values: object) -> None:
    this = update(players).where(players.c.player_id == player_id)
    await connection.execute(this.values(changed_at=func.clock_timestamp(), **values))


async def revocations_since(database: Database, last: datetime | None) -> Revocations:
    [(now, hashes, names)] = await database.rows(_CHANGES, {"since": last and last - _OVERLAP})
    changed = dict(zip(hashes or (), names or (), strict=True))
    stopped = [token_hash for token_hash, name in changed.items() if name is None]
    return Revocations(now, stopped, {each: name for each, name in changed.items() if name})


async def lock_player(connection: AsyncConnection, player_id: str) -> Row[Any] | None:
    """The player's row, unless it is erased.

    Its tokens and codes change one at a time, or a code could outlive the device that made it, and
    two new tokens could revoke each other. The lock is too weak to hold up a foreign key's check.
    """
    player = select(players).where(players.c.player_id == player_id, ~players.c.erased)
    return (await connection.execute(player.with_for_update(key_share=True))).first()


async def lock_players(connection: AsyncConnection, player_ids: Iterable[str]) -> set[str]:
    """The same lock on several, of whom it gives those in good standing."""
    return set(await connection.scalars(_LOCK_SEVERAL, {"ids": [*filter(is_id, player_ids)]}))


async def hold_players(connection: AsyncConnection, *player_ids: str) -> bool:
    """Whether they all exist. If so, no erasure of theirs can end before the commit."""
    wanted = players.c.player_id.in_([*filter(is_id, player_ids)]), ~players.c.erased
    held = select(players.c.player_id).where(*wanted).with_for_update(read=True, key_share=True)
    return set(await connection.scalars(held)) == set(player_ids)


async def token_under_lock(
    connection: AsyncConnection, player_id: str, token_hash: bytes
) -> Row[Any] | None:
    await lock_player(connection, player_id)
    found = await connection.execute(select(tokens).where(_live_token), {"token": token_hash})
    return found.first()
