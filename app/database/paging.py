"""A place in a list, and the opaque text that a client keeps it as."""

import base64
from datetime import UTC, datetime
from typing import NamedTuple

from app.runtime.ids import is_id
from domain.instants import instant, moment
from domain.refusals import InvalidInput


class Position(NamedTuple):
    """The page after it holds what is older."""

    at: datetime
    match_id: str


TOP = Position(datetime(9999, 1, 1, tzinfo=UTC), "00000000-0000-0000-0000-000000000000")


def cursor_of(position: Position) -> str:
    text = f"{instant(position.at)} {position.match_id}"
    return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def position_of(cursor: str) -> Position:
    try:
        at, match_id = base64.urlsafe_b64decode(cursor + "==").decode().split(" ")
        position = Position(moment(at), match_id)
        if is_id(match_id) and position.at.year > 1 and cursor_of(position) == cursor:
            return position
    except (ValueError, OverflowError):
        pass
    raise InvalidInput(
        "cursor",
        "the `next` of an earlier page, unchanged",
        "el `next` de una página anterior, tal cual",
    )
