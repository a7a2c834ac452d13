"""Whom a player may invite. The limits are counted in the database, so they hold across nodes."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, any_, bindparam, false, select, union
from sqlalchemy.dialects.postgresql import ARRAY, insert

from app.database.columns import Id, Time
from app.database.engine import Database
from app.eventstore.projections.invitations import invitations
from app.features.blocks.tables import blocks, has_blocked
from app.features.lobbies.tables import invitation_claims as claims
from app.features.players.store import lock_players
from domain.refusals import Code, Refusal

MOST_OPEN = 20
MOST_FROM_ONE = 5
AFTER_A_DECLINE = timedelta(hours=1)
# Far longer than an append may take. Only a claim whose node failed gets this old.
_CLAIM = timedelta(seconds=30)

_now, _match = bindparam("now", type_=Time), bindparam("match", type_=Id)
_invitees = any_(bindparam("invitees", type_=ARRAY(Id)))

_declined = invitations.c.declined_at
_COUNTED = union(
    select(*invitations.c["player_id", "match_id", "inviter_id"], _declined.is_not(None)).where(
        invitations.c.player_id == _invitees,
        invitations.c.match_id != _match,
        invitations.c.inviter_id.is_not(None),
        _declined.is_(None) | (_declined > _now - AFTER_A_DECLINE),
        ~has_blocked(invitations.c.player_id, invitations.c.inviter_id),
    ),
    select(*claims.c["player_id", "match_id", "inviter_id"], false()).where(
        claims.c.player_id == _invitees,
        claims.c.match_id != _match,
        claims.c.claimed_at > _now - _CLAIM,
    ),
)
_BLOCKING = select(blocks.c.player_id).where(
    blocks.c.player_id == _invitees, blocks.c.blocked_id == bindparam("inviter")
)
_CLAIM_ONE = insert(claims).on_conflict_do_update(
    index_elements=claims.primary_key, set_={"claimed_at": insert(claims).excluded.claimed_at}
)
_RELEASE = claims.delete().where(claims.c.player_id == _invitees, claims.c.match_id == _match)


@asynccontextmanager
async def within_limits(
    database: Database, match_id: str, inviter_id: str, invitees: Sequence[str], now: datetime
) -> AsyncIterator[None]:
    """Refuses the invitation, or keeps a place for it while it is being stored."""
    asked = {"match": match_id, "invitees": [*invitees], "now": now}
    async with database.transaction() as connection:
        # One inviter at a time counts a player's invitations.
        known = await lock_players(connection, invitees)
        for place, player_id in enumerate(invitees):
            if player_id not in known:
                raise Refusal(Code.PLAYER_NOT_FOUND, f"invite[{place}]: no player has that id.")
        counted = (await connection.execute(_COUNTED, asked)).all()
        blocking = set(await connection.scalars(_BLOCKING, asked | {"inviter": inviter_id}))
        for place, player_id in enumerate(invitees):
            theirs = [(by, declined) for whose, _, by, declined in counted if whose == player_id]
            if obstacle := _obstacle(theirs, inviter_id, player_id in blocking):
                raise Refusal(Code.CANNOT_INVITE, f"invite[{place}]: that player {obstacle}.")
        claim = {"match_id": match_id, "inviter_id": inviter_id, "claimed_at": now}
        await connection.execute(_CLAIM_ONE, [claim | {"player_id": each} for each in invitees])
    # After a failure the invitation may have been stored all the same, so the claim is left.
    yield
    await database.rows(_RELEASE, asked)


async def willing(database: Database, inviter_id: str, invitees: Sequence[str]) -> tuple[str, ...]:
    """Those who have not blocked the inviter."""
    rows = await database.rows(_BLOCKING, {"inviter": inviter_id, "invitees": invitees})
    return tuple(each for each in invitees if (each,) not in rows)


def _obstacle(theirs: list[tuple[str, bool]], inviter_id: str, blocked: bool) -> str | None:
    unanswered = [inviter for inviter, declined in theirs if not declined]
    if blocked:
        return "is not taking invitations from you"
    if (inviter_id, True) in theirs:
        return "has declined an invitation of yours within the last hour"
    if unanswered.count(inviter_id) >= MOST_FROM_ONE:
        return f"has yet to answer {MOST_FROM_ONE} invitations of yours"
    if len(unanswered) >= MOST_OPEN:
        return f"has {MOST_OPEN} open invitations already"
    return None


def lapsed(now: datetime) -> ColumnElement[bool]:
    return claims.c.claimed_at <= now - _CLAIM
