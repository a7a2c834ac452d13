"""What becomes of paired seeks. It commits with the entry that starts or ends their invitation."""

from sqlalchemy import update

from app.eventstore.append import Append, InlineWrite
from app.features.seeks.seeks import life_of
from app.features.seeks.tables import paired_as, seeks
from domain.instants import later
from domain.match.state import Match


def _rows(append: Append, *, again: bool) -> list[dict[str, str]]:
    before, match = append.before, append.step.match
    closes = before and before.status == "lobby" and match.status != "lobby"
    if not closes or match.creator_id:
        return []
    life = life_of(match.settings.turn_seconds).total_seconds()
    row = {"match_id": match.id, "expires_at": later(match.at, life)}
    return [row | {"player_id": each} for each in match.invite if _let_down(match, each) == again]


def _let_down(match: Match, player_id: str) -> bool:
    """Whether the invitation failed through no fault of this player's."""
    if match.declined_by:
        return player_id != match.declined_by
    return match.over and match.started_at is None and bool(match.seats_of(player_id))


_COLUMNS = seeks.c["match_id", "player_id", "expires_at"]
WRITES = (
    InlineWrite(
        "seeks_spent",
        _COLUMNS,
        lambda append: _rows(append, again=False),
        lambda rows: seeks.delete().where(paired_as(rows)),
    ),
    InlineWrite(
        "seeks_resumed",
        _COLUMNS,
        lambda append: _rows(append, again=True),
        lambda rows: (
            update(seeks).where(paired_as(rows)).values(match_id=None, expires_at=rows.c.expires_at)
        ),
    ),
)
