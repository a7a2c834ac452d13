"""The invitations to a rematch. They open with its first entry, and close with later ones."""

from sqlalchemy import insert, select, update

from app.database.engine import Database
from app.eventstore.append import Append, InlineWrite
from app.eventstore.log import MatchHeader
from app.features.lobbies.tables import rematch_offers as offers
from domain.match.commands import Join
from domain.match.state import Match

OPEN = offers.c.state == "open"


class RematchHeader(MatchHeader, frozen=True):
    """Takes the rivals along with the first entry, so that their offers commit with it."""

    rivals: tuple[str, ...] = ()


def asked_to(header: MatchHeader, match: Match) -> tuple[str, ...]:
    """Those whom a match invites as it is made, whether it is a rematch or not."""
    if match.version > 1:
        return ()
    return header.rivals if isinstance(header, RematchHeader) else match.invited


async def stands(database: Database, match_id: str, player_id: str) -> bool:
    """Whether the player was offered this rematch, and has not declined it."""
    theirs = select(offers.c.state).filter_by(match_id=match_id, player_id=player_id)
    return bool(await database.rows(theirs.where(offers.c.state != "declined")))


async def decline(database: Database, match_id: str, player_id: str) -> bool:
    """False if the player was never offered it."""
    theirs = update(offers).filter_by(match_id=match_id, player_id=player_id)
    return bool(await database.rows(theirs.values(state="declined").returning(offers.c.state)))


def _made(append: Append) -> list[dict[str, str]]:
    if append.before or not isinstance(append.header, RematchHeader):
        return []
    offer = {"match_id": append.header.match_id, "created_at": append.step.match.at}
    return [offer | {"player_id": each, "state": "open"} for each in append.header.rivals]


def _closed(append: Append) -> list[dict[str, str | None]]:
    """With no player, all of that match's."""
    entry, match = append.step
    if not (append.before and append.before.status == "lobby" and append.header.code):
        return []
    if isinstance(entry.command, Join):
        return [{"match_id": match.id, "player_id": entry.command.player.id}]
    return [] if match.status == "lobby" else [{"match_id": match.id, "player_id": None}]


WRITES = (
    InlineWrite(
        "offers_made",
        offers.c,
        _made,
        lambda made: insert(offers).from_select(offers.c.keys(), select(made)),
    ),
    InlineWrite(
        "offers_closed",
        offers.primary_key,
        _closed,
        lambda closed: (
            update(offers)
            .where(OPEN, offers.c.match_id == closed.c.match_id)
            .where(closed.c.player_id.is_(None) | (offers.c.player_id == closed.c.player_id))
            .values(state="closed")
        ),
    ),
)
