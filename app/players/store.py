"""The queries on players, tokens and tickets."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, func, literal, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.columns import Time
from app.database.engine import Database
from app.players.tables import players, tickets, tokens
from domain.match.commands import Player

# A revocation is stamped before it commits, so each look at them overlaps the one before.
_OVERLAP = timedelta(seconds=30)


class Holder(NamedTuple):
    player: Player
    salt: bytes
    pending: bool


class Ticket(NamedTuple):
    token_hash: bytes
    occupant: int | None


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
_HOLDER = (
    select(players.c.player_id, players.c.name, players.c.salt, tokens.c.pending)
    .join_from(tokens, players)
    .where(_live_token)
)
_PENDING = select(tokens.c.pending).where(_live_token)
_ADD_TICKET = insert(tickets).on_conflict_do_nothing()
_TICKET = select(tickets.c.token_hash, tickets.c.occupant).where(
    tickets.c.ticket_hash == bindparam("ticket"), tickets.c.match_id == bindparam("match_id")
)
_lately = tokens.c.revoked_at > func.coalesce(bindparam("since", type_=Time), func.now())
_revoked = select(tokens.c.token_hash).where(_lately).scalar_subquery()
_REVOKED = select(func.now(), func.array(_revoked))


async def register(database: Database, player: Player, salt: bytes, token_hash: bytes) -> None:
    parameters = {"id": player.id, "called": player.name, "secret": salt, "token": token_hash}
    await database.rows(_REGISTER, parameters)


async def holder(database: Database, token_hash: bytes) -> Holder | None:
    for player_id, name, salt, pending in await database.rows(_HOLDER, {"token": token_hash}):
        return Holder(Player(player_id, name), salt, pending)
    return None


async def add_token(database: Database, player_id: str, shown: bytes, new: bytes) -> bool:
    """False if the token `shown` has been revoked."""
    async with database.transaction() as connection:
        if await _pending_under_lock(connection, player_id, shown) is None:
            return False
        await connection.execute(
            insert(tokens).values(token_hash=new, player_id=player_id, pending=True)
        )
        return True


async def take_over(database: Database, player_id: str, token_hash: bytes) -> list[bytes] | None:
    """A new token's first use. Gives the tokens that it revoked, or `None` if another won."""
    async with database.transaction() as connection:
        pending = await _pending_under_lock(connection, player_id, token_hash)
        if not pending:
            return None if pending is None else []
        this = tokens.c.token_hash == token_hash
        await connection.execute(update(tokens).where(this).values(pending=False))
        revoked = await connection.execute(
            update(tokens)
            .where(tokens.c.player_id == player_id, ~this, tokens.c.revoked_at.is_(None))
            .values(revoked_at=func.clock_timestamp())
            .returning(tokens.c.token_hash)
        )
        return [row.token_hash for row in revoked]


async def revoked_since(database: Database, last: datetime | None) -> tuple[datetime, list[bytes]]:
    """The database's time, to pass as `last` next time, and the tokens revoked lately."""
    [(now, hashes)] = await database.rows(_REVOKED, {"since": last and last - _OVERLAP})
    return now, hashes


async def add_ticket(database: Database, ticket_hash: bytes, match_id: str, ticket: Ticket) -> None:
    row = {"ticket_hash": ticket_hash, "match_id": match_id, **ticket._asdict()}
    await database.rows(_ADD_TICKET, row)


async def find_ticket(database: Database, ticket_hash: bytes, match_id: str) -> Ticket | None:
    rows = await database.rows(_TICKET, {"ticket": ticket_hash, "match_id": match_id})
    return Ticket(*rows[0]) if rows else None


async def _pending_under_lock(
    connection: AsyncConnection, player_id: str, token_hash: bytes
) -> bool | None:
    # One change of a player's tokens at a time, or two new ones could revoke each other.
    await connection.execute(
        select(players.c.player_id).where(players.c.player_id == player_id).with_for_update()
    )
    pending: bool | None = await connection.scalar(_PENDING, {"token": token_hash})
    return pending
