import base64
from typing import Any

import msgspec

from app.api.operations import Call, operation
from app.api.replies import Reply, json_reply
from app.api.schemas import MatchesQuery, MatchPage, MyMatchesQuery, MyMatchPage, MySummary
from app.live.histories import is_match_id
from app.store.lists import TOP, Listed, Position, Selection, page
from domain.instants import instant, moment
from domain.refusals import InvalidInput


@operation("GET", "/v1/players/me/matches", token="required", answer=MyMatchPage)
async def list_my_matches(call: Call[MyMatchesQuery, None]) -> Reply:
    """List your matches, the latest change first.

    With `my_turn=true`, one request serves a client that plays many matches.
    """
    found, cursor = await _page(call, call.caller.player.id, my_turn=call.query.my_turn)
    items = [MySummary(**msgspec.structs.asdict(row.summary), my_seats=row.seats) for row in found]
    return json_reply(MyMatchPage(items, cursor))


@operation("GET", "/v1/matches", answer=MatchPage)
async def list_public_matches(call: Call[MatchesQuery, None]) -> Reply:
    """List the public matches, the newest first.

    With `status=lobby`, each has the `code` to join it with, unless it is played on one device.
    """
    found, cursor = await _page(call, None)
    return json_reply(MatchPage([row.summary for row in found], cursor))


async def _page(
    call: Call[Any, None], player_id: str | None, *, my_turn: bool = False
) -> tuple[list[Listed], str | None]:
    query: MatchesQuery = call.query
    games = tuple(game.id for game in call.services.shelf)
    if query.game is not None and query.game not in games:
        raise InvalidInput("game", f"one of {', '.join(games)}")
    which = Selection((query.game,) if query.game else games, query.status, player_id, my_turn)
    after = TOP if query.cursor is None else _position(query.cursor)
    # One more than asked for tells whether there is a next page.
    found = await page(call.services.database, which, after, query.limit + 1)
    shown = found[: query.limit]
    return shown, _cursor(shown[-1].position) if len(found) > query.limit else None


def _cursor(position: Position) -> str:
    text = f"{instant(position.at)} {position.match_id}"
    return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def _position(cursor: str) -> Position:
    try:
        at, match_id = base64.urlsafe_b64decode(cursor + "==").decode().split(" ")
        position = Position(moment(at), match_id)
        if is_match_id(match_id) and position.at.year > 1 and _cursor(position) == cursor:
            return position
    except (ValueError, OverflowError):
        pass
    raise InvalidInput("cursor", "the `next` of an earlier page, unchanged")
