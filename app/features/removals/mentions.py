"""Which matches name a player, so that an erasure need not search the log."""

from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert

from app.database.engine import Database
from app.eventstore.append import Append, InlineWrite
from app.features.removals.tables import mentions
from domain.match.commands import SERVER, Create, Join


def _named(append: Append) -> list[dict[str, str]]:
    match append.step.entry.command:
        case Create(creator=creator, invite=invite):
            named = [*([] if creator == SERVER else [creator.id]), *(invite or ())]
        case Join(player=player):
            named = [player.id]
        case _:
            return []
    return [{"player_id": each, "match_id": append.header.match_id} for each in named]


MENTIONS = InlineWrite(
    "new_mentions",
    mentions.c,
    _named,
    lambda rows: (
        insert(mentions).from_select(mentions.c.keys(), select(rows)).on_conflict_do_nothing()
    ),
)


async def matches_naming(database: Database, player_id: str, after: str, most: int) -> list[str]:
    found = select(mentions.c.match_id).where(mentions.c.player_id == player_id)
    later = found.where(mentions.c.match_id > after) if after else found
    return [
        row.match_id for row in await database.rows(later.order_by(mentions.c.match_id).limit(most))
    ]
