"""Gives out tokens, and takes them back as proof, as it does tickets and keys."""

import secrets
from typing import Any

from sqlalchemy import Row, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.features.players import store
from app.features.players.sessions import Operator, Session, Sessions, unauthenticated
from app.features.players.tables import tokens
from app.features.players.tickets import Ticket, Tickets
from app.runtime.digests import digest
from app.runtime.ids import is_id, new_id
from domain.match.commands import Player
from domain.values import Value

SALT_BYTES = 32
TOKEN_PREFIX = "tp_"


class RegisteredPlayer(Value, frozen=True):
    """A player, with a new token. Keep the `token`: it is shown only this once."""

    id: str
    name: str
    token: str


class Credentials:
    def __init__(self, database: Database, sessions: Sessions, tickets: Tickets) -> None:
        self._database = database
        self._sessions = sessions
        self._tickets = tickets

    async def register(self, name: str) -> tuple[Player, str]:
        token, player, salt = _new_token(), Player(new_id(), name), secrets.token_bytes(SALT_BYTES)
        await store.register(self._database, player, salt, digest(token))
        self._sessions.remember(digest(token), player, salt)
        return player, token

    async def by_token(self, token: str, *, afresh: bool = False) -> Session:
        if session := await self._sessions.find(digest(token), afresh=afresh):
            session.touch()
            return session
        raise unauthenticated()

    async def by_key(self, key: str) -> Operator:
        if operator := await self._sessions.find_operator(digest(key)):
            return operator
        raise unauthenticated("operator's key")

    async def rename(self, session: Session, name: str) -> Player:
        async with self._database.transaction() as connection:
            if not await store.token_under_lock(connection, session.player.id, session.token_hash):
                raise unauthenticated()
            await store.change_player(connection, session.player.id, name=name)
        return Player(session.player.id, name)

    async def rotate(self, session: Session) -> str:
        """The old token works until the new one is used, so a lost reply locks nobody out."""
        token, old = _new_token(), session.token_hash
        if not await store.add_replacement(self._database, session.player.id, old, digest(token)):
            self._sessions.revoke([old])
            raise unauthenticated()
        return token

    async def by_ticket(self, ticket: str, match_id: str | None) -> tuple[Session, Ticket]:
        """The session behind a ticket, and whose view it shows."""
        if match_id is None or is_id(match_id):
            grant = await self._tickets.find(ticket, match_id)
            if grant and (session := await self._sessions.find(grant.token_hash)):
                session.touch()
                return session, grant
        raise unauthenticated("ticket for this match" if match_id else "ticket for this stream")


async def give_token(
    connection: AsyncConnection, player: Row[Any], *, by_operator: bool, token: str | None = None
) -> RegisteredPlayer:
    """One more, beside those that the player has. The caller holds the player's lock."""
    token = token or _new_token()
    row = {"token_hash": digest(token), "player_id": player.player_id, "by_operator": by_operator}
    await connection.execute(insert(tokens).values(pending=False, **row))
    return RegisteredPlayer(player.player_id, player.name, token)


def _new_token() -> str:
    return TOKEN_PREFIX + secrets.token_urlsafe(32)
