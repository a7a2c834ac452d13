"""A match's own state, for ending one whose game is not installed or cannot read its log."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from domain.match.commands import RECORDED_COMMANDS, Leave
from domain.match.entries import FullEntry, entry_type
from domain.match.events import MATCH_EVENTS
from domain.match.evolve import replay
from domain.match.state import Match
from domain.rules import AnyGame, Command, Game, Table

_COMMANDS = {each.__struct_config__.tag for each in RECORDED_COMMANDS}
_EVENTS = {each.__struct_config__.tag for each in MATCH_EVENTS}


def fold_without_game(game_id: str, documents: Iterable[str]) -> Match:
    """From entries as JSON. The game's moves and events are passed over, so there is no table."""
    game = _stand_in(game_id)
    *_, last = replay(game, (_own_part(each, game) for each in documents))
    return last.match


def _own_part(document: str, game: AnyGame) -> FullEntry:
    entry = msgspec.json.decode(document)
    entry["events"] = [each for each in entry["events"] if each["type"] in _EVENTS]
    if entry["command"]["type"] in _COMMANDS:
        return msgspec.convert(entry, entry_type(game))
    readable = entry | {"command": msgspec.to_builtins(Leave())}
    return replace(msgspec.convert(readable, entry_type(game)), command=Command())


@cache
def _stand_in(game_id: str) -> AnyGame:
    rules = ("empty", "evolve", "set_up", "decide", "awaiting", "outcome", "legal_moves", "view")
    idle: dict[str, Any] = dict.fromkeys(rules, lambda *_: None) | {"options_type": dict}
    return Game(
        id=game_id, name=game_id, seats=(), table_type=Table, move_types=(), event_types=(), **idle
    )
