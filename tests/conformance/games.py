"""The games that the suite is run on: all that are installed, and a small one of its own."""

import pytest

from domain.installed import REGISTRY
from tests.conformance.alta import ALTA

GAMES = (*REGISTRY.all_versions, ALTA)


def seat_counts(game):
    return game.seats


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
