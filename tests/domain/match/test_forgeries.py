"""No request can ask for these. The aggregate refuses them so that an audit does."""

import pytest

from domain.match.commands import Abandon, Join, Leave, Resign, Start
from domain.match.decide import create
from domain.refusals import IllegalMove
from tests.domain.match.given import CAZADOR, NOON, PLAGA, SEED, lobby, opening, player, started


@pytest.mark.parametrize(
    "forged",
    [
        {"commitment": "00" * 32},
        {"rules_version": CAZADOR.rules_version + 1},
        {"match_version": 0},
        {"match_version": 5},
        {"options": {}},
    ],
)
def test_the_first_entry_fits_its_seed_and_versions_and_records_its_options_whole(forged):
    with pytest.raises(IllegalMove) as refusal:
        create(CAZADOR, SEED, NOON, opening(CAZADOR, **forged))

    assert refusal.value.rule == "wrong_opening"


@pytest.mark.parametrize(
    ("by", "seat", "command"),
    [
        ("bot", 0, Start()),
        ("player", 1, Leave()),
        ("bot", 1, Leave()),
        ("player", 2, Leave()),
        ("player", -1, Leave()),
        ("player", None, Abandon()),
        ("player", 0, Abandon()),
        ("player", 0, opening(PLAGA)),
        ("player", 1, Join(player("Beto"))),
        ("bot", 2, Join(player("Beto"))),
    ],
)
def test_a_command_comes_from_the_actor_and_seat_that_can_give_it(by, seat, command):
    assert lobby(bots=("easy",)).refuses(seat, command, by=by) == "wrong_actor"


def test_a_bot_does_not_resign():
    assert started(bots=("easy",)).refuses(1, Resign(), by="bot") == "wrong_actor"


def test_time_never_goes_back():
    played = lobby("Beto")

    played.wait(-0.001)

    assert played.refuses(0, Start()) == "time_went_back"
