"""From a command's JSON to its class. Two versions of a game may give one tag different classes."""

from contextlib import suppress
from typing import Any

import msgspec

from domain.match.commands import SENT_COMMANDS
from domain.match.entries import one_of
from domain.reading import convert
from domain.refusals import InvalidInput
from domain.registry import GameRegistry
from domain.rules import AnyGame, Command


class CommandReader:
    def __init__(self, registry: GameRegistry) -> None:
        games = sorted(registry.all_versions, key=lambda game: game.rules_version)
        latest = {_tag(move): move for game in games for move in game.move_types}
        self._any = _holder(*SENT_COMMANDS, *latest.values())
        self._by_game = {game: _holder(*game.move_types) for game in games}

    def read(self, document: dict[str, Any]) -> Command:
        """Before the match is known: the command is well formed if any version would take it."""
        try:
            return _read(document, self._any)
        except InvalidInput:
            for holder in self._by_game.values():
                with suppress(InvalidInput):
                    return _read(document, holder)
            raise

    def fitted(self, command: Command, document: dict[str, Any], game: AnyGame) -> Command:
        """As the match's own rules read it. Another game's move is left for them to refuse."""
        if type(command) in game.move_types or document["type"] not in map(_tag, game.move_types):
            return command
        return _read(document, self._by_game[game])


def _tag(command: type[Command]) -> object:
    return command.__struct_config__.tag


def _holder(*commands: type[Command]) -> Any:
    """A struct round the union: msgspec prepares it only once, and refusals name its field."""
    return msgspec.defstruct("Holder", [("command", one_of(*commands))])


def _read(document: dict[str, Any], holder: Any) -> Command:
    command: Command = convert({"command": document}, holder).command
    return command
