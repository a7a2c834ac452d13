"""A move that the server makes for a seat says no more about its secrets than the move shows.

Rivals see the move, and know the rule that chose it. So under every deal in which the move is
legal, the server must be able to choose it: otherwise they can rule that deal out.
"""

import dataclasses
from random import Random

import pytest

from domain.fairness.chance import Chance
from domain.games.plaga import PLAGA_1
from domain.refusals import IllegalMove
from domain.rules import Draft
from tests.conformance.games import ALTA, GAMES, label, seat_counts
from tests.conformance.hidden import redealt
from tests.conformance.playing import positions

# Its timeout leaks, and stays as it is because matches were played under it.
KNOWN_TO_LEAK = (PLAGA_1,)
MOST_DRAWS_TRIED = 1000


def deals_ruled_out(game):
    """For each other deal that allows a timeout's move: whether the server would never make it."""
    random = Random(0)
    for seats in seat_counts(game):
        for played, match in positions(game, seats):
            for seat in match.awaiting:
                move = game.timeout_move(match.game_state, seat, match.next_chance(played.seed))
                other = redealt(match, None, random).game_state
                if other != match.game_state and _allows(game, other, seat, move):
                    yield move not in _timeout_moves(game, other, seat)


def _allows(game, state, seat, move):
    try:
        game.decide(Draft(state, game.evolve, _chance(0), timed_out=True), seat, move)
    except IllegalMove:
        return False
    return True


def _timeout_moves(game, state, seat):
    return (game.timeout_move(state, seat, _chance(n)) for n in range(MOST_DRAWS_TRIED))


def _chance(number):
    return Chance(bytes(32), (), number)


@pytest.mark.parametrize("game", [game for game in GAMES if game not in KNOWN_TO_LEAK], ids=label)
def test_a_timeout_move_rules_out_no_deal_in_which_it_is_legal(game):
    assert set(deals_ruled_out(game)) == {False}


@pytest.mark.parametrize("game", KNOWN_TO_LEAK, ids=label)
def test_the_suite_catches_a_timeout_that_composts_the_first_card(game):
    assert any(deals_ruled_out(game))


def test_the_suite_catches_a_timeout_that_lays_the_lowest_card():
    leaky = dataclasses.replace(
        ALTA, timeout_move=lambda state, seat, chance: ALTA.legal_moves(state, seat)[0]
    )

    assert any(deals_ruled_out(leaky))
