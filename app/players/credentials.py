"""Gives out tokens and tickets, and takes them back as proof."""

import base64
import hmac
import secrets
import uuid

from app.live.histories import is_match_id
from app.players.sessions import Session, Sessions, digest, unauthenticated
from app.store import players
from app.store.database import Database
from domain.match.commands import Player


class Credentials:
    def __init__(self, database: Database, sessions: Sessions) -> None:
        self._database = database
        self._sessions = sessions

    async def register(self, name: str) -> tuple[Player, str]:
        token = _new_token()
        session = Session(digest(token), Player(str(uuid.uuid4()), name), secrets.token_bytes(32))
        await players.register(self._database, session.player, session.salt, session.token_hash)
        self._sessions.remember(session)
        return session.player, token

    async def by_token(self, token: str) -> Session:
        if session := await self._sessions.find(digest(token)):
            return session
        raise unauthenticated()

    async def rotate(self, session: Session) -> str:
        """The old token works until the new one is used, so a lost reply locks nobody out."""
        token, old = _new_token(), session.token_hash
        if not await players.add_token(self._database, session.player.id, old, digest(token)):
            self._sessions.revoke([old])
            raise unauthenticated()
        return token

    async def issue_ticket(self, token: str, match_id: str, occupant: int | None) -> str:
        # Derived from the token, so that asking again gives the same ticket and stores nothing.
        proof = hmac.digest(token.encode(), f"ticket:{match_id}:{occupant}".encode(), "sha256")
        ticket = "tk_" + base64.urlsafe_b64encode(proof).decode().rstrip("=")
        grant = players.Ticket(digest(token), occupant)
        await players.add_ticket(self._database, digest(ticket), match_id, grant)
        return ticket

    async def by_ticket(self, ticket: str, match_id: str) -> tuple[Session, int | None]:
        """The session behind a ticket, and the occupant whose view it shows."""
        if is_match_id(match_id):
            grant = await players.find_ticket(self._database, digest(ticket), match_id)
            if grant and (session := await self._sessions.find(grant.token_hash)):
                return session, grant.occupant
        raise unauthenticated("ticket for this match")


def _new_token() -> str:
    return "tp_" + secrets.token_urlsafe(32)
