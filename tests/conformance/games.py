"""The games that the suite is run on: all on the shelf, and the one in the manual."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from domain.registry import SHELF
from examples.reducer import views as reducer
from tests.conformance import hidden

PAGE = Path(__file__).parents[2] / "docs" / "adding-a-game.md"


def _game_in_the_manual():
    """Runs each block of the page in the module that its first line names."""
    # Type hints are resolved through `sys.modules`.
    alta = sys.modules["alta"] = ModuleType("alta")
    modules = {
        "domain/games/alta.py": alta,
        "tests/conformance/hidden.py": hidden,
        "examples/reducer/views.py": reducer,
    }
    for path, code in re.findall(r"```python\n# (\S+)\n(.*?)```", PAGE.read_text("utf-8"), re.S):
        exec(compile(code, f"{PAGE.name} ({path})", "exec"), vars(modules[path]))
    return alta.ALTA


ALTA = _game_in_the_manual()
GAMES = (*SHELF.all_versions, ALTA)


def seat_counts(game):
    return range(game.min_seats, game.max_seats + 1)


def label(game):
    return f"{game.id}-v{game.rules_version}"


every_game = pytest.mark.parametrize("game", GAMES, ids=label)
every_table = pytest.mark.parametrize(
    ("game", "seats"),
    [
        pytest.param(game, seats, id=f"{label(game)}-{seats}-seats")
        for game in GAMES
        for seats in seat_counts(game)
    ],
)
