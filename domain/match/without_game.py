"""A match's own state, for when its game is not needed, not installed, or cannot read its log."""

import dataclasses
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


def fold_without_game(entries: Iterable[dict[str, Any]]) -> Match:
    """From entries as JSON. The game's moves and events are passed over, so there is no table."""
    game = _stand_in()
    *_, last = replay(game, (_own_part(each, game) for each in entries))
    game_id = last.match.settings.game
    return replace(last.match, game=dataclasses.replace(game, id=game_id, name=game_id))


def _own_part(entry: dict[str, Any], game: AnyGame) -> FullEntry:
    entry = entry | {"events": [each for each in entry["events"] if each["type"] in _EVENTS]}
    if entry["command"]["type"] in _COMMANDS:
        return msgspec.convert(entry, entry_type(game))
    readable = entry | {"command": msgspec.to_builtins(Leave())}
    return replace(msgspec.convert(readable, entry_type(game)), command=Command())


@cache
def _stand_in() -> AnyGame:
    rules = ("empty", "evolve", "set_up", "decide", "awaiting", "outcome", "legal_moves", "view")
    idle: dict[str, Any] = dict.fromkeys(rules, lambda *_: None) | {"options_type": dict}
    return Game(id="", name="", seats=(), table_type=Table, move_types=(), event_types=(), **idle)
