"""The games that the suite is run on: all that are installed, and a small one of its own."""

import pytest

from domain.installed import REGISTRY
from tapete_brisca import BRISCA
from tapete_mentiroso import MENTIROSO
from tests.conformance.alta import ALTA
from tests.games import subasta

GAMES = (*REGISTRY.all_versions, ALTA)
# Between them they have layouts, a window and every kind of form. They are only dealt again.
WITH_CARDS = ((BRISCA, 4), (MENTIROSO, 3), (subasta.WITH_CARDS, 3))


def seat_counts(game):
    return [seats for each, seats in WITH_CARDS if each.id == game.id] or game.seats


def label(game):
    return f"{game.id}-v{game.rules_version}"


every_game = pytest.mark.parametrize("game", GAMES, ids=label)


def _tables(games):
    return pytest.mark.parametrize(
        ("game", "seats"),
        [
            pytest.param(game, seats, id=f"{label(game)}-{seats}-seats")
            for game in games
            for seats in seat_counts(game)
        ],
    )


every_table = _tables(GAMES)
every_table_to_redeal = _tables([*GAMES, *dict(WITH_CARDS)])
