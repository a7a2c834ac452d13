"""The games that installed packages offer, through the entry-point group `tapete.games`."""

import logging
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from domain.registry import GameRegistry
from domain.rules import AnyGame, Game
from domain.transcript.plain import plain
from domain.vetting import UnfitGame, vet
from tapete._shadowing import own_domain

GROUP = "tapete.games"

_log = logging.getLogger("tapete")


@cache
def installed_games() -> GameRegistry:
    """Tapete's own come first. A package at fault is left out, with a warning."""
    games: dict[tuple[str, int], AnyGame] = {}
    packages: dict[str, str] = {}
    for entry in sorted(entry_points(group=GROUP), key=_order):
        package = _package(entry)
        for game in _load(entry):
            if (first := packages.setdefault(game.id, package)) != package:
                _leave_out(entry, f"the package {first} already has a game with the id {game.id}")
                break
            if games.setdefault((game.id, game.rules_version), game) is not game:
                _leave_out(entry, f"it offers version {game.rules_version} of {game.id} twice")
                break
    return GameRegistry(*games.values())


def game_of(game: AnyGame | str) -> AnyGame:
    return installed_games().latest(game) if isinstance(game, str) else game


def _load(entry: EntryPoint) -> list[AnyGame]:
    try:
        with own_domain():
            offered = entry.load()
        games = list(offered) if isinstance(offered, list | tuple) else [offered]
        for game in games:
            if not isinstance(game, Game):
                raise UnfitGame(f"{entry.value} is neither a Game nor a tuple of them")
            vet(game)
    except UnfitGame as error:
        _leave_out(entry, str(error))
    except (Exception, SystemExit) as error:
        _leave_out(entry, f"loading {entry.value} raised {type(error).__name__}: {error}")
    else:
        return games
    return []


def _leave_out(entry: EntryPoint, why: str) -> None:
    line = f"The game {entry.name} of the package {_package(entry)} is left out: {why}"
    _log.warning("%s.", plain(" ".join(line.split()).rstrip(".")))


def _package(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else entry.module


def _order(entry: EntryPoint) -> tuple[bool, str, str]:
    return _package(entry) != "tapete", _package(entry), entry.name
