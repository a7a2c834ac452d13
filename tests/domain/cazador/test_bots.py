from itertools import product

import pytest

from domain.games.cazador.moves import Attack, Defend, PassResponse
from domain.games.cazador.moves import UseRompepelotas as Use
from domain.games.cazador.odds import Roll, odds
from tests.domain.cazador.table import Cazador


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [(Roll(1), Roll(1)), (Roll(3), Roll(2)), (Roll(2, 4), Roll(2)), (Roll(0, 5), Roll(3, 2))],
)
def test_the_odds_are_those_of_counting_every_roll(mine, theirs):
    def powers(roll):
        return [max((roll.best, *dice)) for dice in product(range(1, 7), repeat=roll.to_roll)]

    pairs = list(product(powers(mine), powers(theirs)))
    win = sum(one > other for one, other in pairs) / len(pairs)
    loss = sum(one < other for one, other in pairs) / len(pairs)

    assert odds(mine, theirs) == pytest.approx((win - loss, win))


def test_easy_picks_any_legal_move_when_awaited():
    table = Cazador(hands=["boost", ""])

    assert {table.bot_move(0, "easy", seed) for seed in range(50)} == set(table.legal_moves(0))


def test_easy_never_moves_out_of_turn():
    table = Cazador(hands=["", "boost"])

    assert {table.bot_move(1, "easy", seed) for seed in range(20)} == {None}


def test_hard_attacks_where_the_odds_are_best_not_where_it_is_strongest():
    assert Cazador(["toro:61311", "gato:16113"]).bot_move(0) == Attack("puteada")


def test_hard_keeps_a_card_until_it_has_seen_both_rolls():
    table = Cazador(["toro:11111 pato", "gato loro"], ["boost", "weaken"])

    assert isinstance(table.bot_move(0), Attack)
    assert table.bot_move(1) is None
    assert table.attack("5").bot_move(1) == Defend()


@pytest.mark.parametrize(
    ("card", "dice"),
    [
        ("boost", "22 13"),
        ("weaken", "22 13"),
        ("reroll_own", "22 13"),
        ("reroll_rival", "55 16"),
        ("truce", "55 16"),
    ],
)
def test_hard_spends_a_card_that_turns_a_lost_duel(card, dice):
    table = Cazador(hands=[card, ""]).attack(dice)

    assert table.bot_move(0) == Use(card, 0)


@pytest.mark.parametrize("card", ["boost", "weaken", "reroll_own", "reroll_rival", "truce"])
def test_hard_spends_nothing_on_a_duel_that_it_is_winning(card):
    assert Cazador(hands=[card, ""]).attack("55 13").bot_move(0) == PassResponse()


def test_hard_turns_a_duel_out_of_turn():
    table = Cazador(hands=["boost", "weaken"]).attack("16").defend("33")

    assert table.awaited == 0
    assert table.bot_move(1) == Use("weaken", 0)


def test_hard_picks_the_card_that_gains_most():
    assert Cazador(hands=["weaken truce", ""]).attack("33 16").bot_move(0) == Use("weaken", 0)


def test_hard_takes_a_long_shot_only_for_its_last_fighter():
    def move(pile):
        return Cazador([pile, "gato loro"], ["boost", ""]).attack("11 66").bot_move(0)

    assert move("toro pato") == PassResponse()
    assert move("toro") == Use("boost", 0)


def test_hard_uses_a_function_early_when_its_phase_is_about_to_pass():
    table = Cazador(["toro:11111 pato", "gato:11111 loro"], ["early_boost", ""])

    assert table.bot_move(0) == Use("early_boost", 0)


def test_hard_rescues_the_strongest_of_the_defeated():
    table = Cazador(hands=["rescue", ""], defeated="mono:11111 oso:55555 puma")

    assert table.bot_move(0) == Use("rescue", 0, "oso")


def test_hard_substitutes_a_weak_defender_once_it_knows_the_attack():
    table = Cazador(["toro pato:16111", "gato:11111 loro:16111"], ["", "substitute"])

    assert table.bot_move(1) != Use("substitute", 0)
    assert table.attack("44").bot_move(1) == Use("substitute", 0)
