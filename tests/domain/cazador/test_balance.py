from itertools import islice

import pytest

from app.cli.authoring.shares import share
from app.cli.deck_balance import Domination, Record, dominations, measure
from domain.games.cazador.options import BUILT_IN_DECK
from domain.games.cazador.simulation import playouts
from tests.domain.cazador.table import make_deck


def simulate(deck, matches, most_moves=10_000):
    return measure(deck, islice(playouts(deck, 1, most_moves), matches))


def test_our_deck_has_24_characters_and_8_rompepelotas_with_every_effect():
    assert (len(BUILT_IN_DECK.characters), len(BUILT_IN_DECK.rompepelotas)) == (24, 8)
    assert simulate(BUILT_IN_DECK, 1).missing_effects == ()


def test_none_of_our_characters_is_as_good_as_another_in_everything():
    assert dominations(BUILT_IN_DECK) == ()


def test_each_attack_is_the_usual_choice_of_at_least_five_of_our_characters():
    assert min(simulate(BUILT_IN_DECK, 1).usual_attacks.values()) >= 5


@pytest.mark.slow
def test_our_deck_favours_neither_the_first_attacker_nor_any_character():
    balance = simulate(BUILT_IN_DECK, 2000)

    assert 0.47 <= balance.first_attacker_wins.rate <= 0.53
    assert all(0.45 < each.wins / (each.wins + each.losses) < 0.55 for each in balance.characters)


def test_a_character_dominates_one_that_beats_it_in_nothing_even_its_twin():
    deck = make_deck("toro:33333 gato:33332 loro:11116 pato:11116")

    assert dominations(deck) == (
        Domination("toro", "gato"),
        Domination("loro", "pato"),
        Domination("pato", "loro"),
    )


def test_a_deck_that_favours_the_first_attacker_is_found_out():
    balance = simulate(make_deck("toro:61111 gato:61111", {}), 300)

    # Six dice against one: win 0.7600, lose 0.0734, and after a tie the other seat attacks.
    exact = (0.7600 + 0.0734 / 6) / (1 - 1 / 36)
    assert balance.first_attacker_wins.low < exact < balance.first_attacker_wins.high


def test_the_records_add_up_to_the_duels_fought():
    balance = simulate(make_deck("toro:66666 gato:11111", {}), 50)
    toro, gato = balance.characters

    assert gato == Record("gato", "pina", toro.losses, toro.ties, toro.wins)
    assert toro.wins + toro.losses == 50
    assert toro.wins > 40
    assert 50 + toro.ties == pytest.approx(balance.duels.mean * 50)


def test_a_match_that_runs_into_the_limit_is_counted_as_unfinished():
    balance = simulate(BUILT_IN_DECK, 3, most_moves=5)

    assert (balance.unfinished, balance.moves.most, balance.first_attacker_wins) == (3, 5, None)


@pytest.mark.parametrize(
    ("count", "of", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_a_share_has_its_wilson_interval(count, of, interval):
    assert (share(count, of).low, share(count, of).high) == pytest.approx(interval, abs=1e-4)
