from collections import Counter

import msgspec
import pytest

from domain.fairness.chance import Chance
from domain.games.cazador import CAZADOR
from domain.games.cazador.events import AttackChosen, DiceRolled, DuelSettled, RompepelotasDrawn
from domain.games.cazador.moves import Attack, Defend, PassResponse, UseRompepelotas
from domain.masking import mask
from domain.rules import Draft, Outcome
from tests.domain.cazador.table import Cazador

WIN, LOSS, TIE = "61 11", "11 61", "41 14"


@pytest.mark.parametrize(
    ("stat", "answer", "attack", "defence"),
    [
        ("pina", "aguante", 1, 5),
        ("puteada", "calentura", 3, 4),
        ("coma_alcoholico", "coma_alcoholico", 6, 2),
    ],
)
def test_each_side_rolls_as_many_dice_as_its_value(stat, answer, attack, defence):
    table = Cazador(["toro:12346 pato", "gato:65142 loro"])

    table.attack("3" * attack + "2" * defence, stat)

    assert table.events[:3] == [
        AttackChosen(0, stat, answer),
        DiceRolled(0, "attack", stat, (3,) * attack, (3,) * attack, 3),
        DiceRolled(1, "defend", answer, (2,) * defence, (2,) * defence, 2),
    ]


def test_the_highest_die_wins_not_the_sum_and_the_winner_goes_under_its_pile():
    table = Cazador(["toro pato", "gato loro"], defeated="mono")

    table.attack("16 55")

    assert DuelSettled("win", ("toro", "gato"), (6, 5), 0, "gato", (2, 1), (1, 0)) in table.events
    assert table.piles == ["pato toro", "loro"]
    assert table.view().defeated == ("mono", "gato")


def test_the_defender_can_win():
    table = Cazador().attack(LOSS)

    assert table.piles == ["pato", "loro gato"]
    assert table.defeats == [0, 1]


def test_on_equal_power_both_fighters_go_under_their_piles():
    table = Cazador().attack(TIE)

    assert table.piles == ["pato toro", "loro gato"]
    assert (table.defeats, table.view().defeated) == ([0, 0], ())


@pytest.mark.parametrize("dice", [WIN, LOSS, TIE])
def test_the_other_seat_attacks_next_whoever_won(dice):
    table = Cazador().attack(dice)

    assert table.turn == ("attack", 1)
    assert (table.dice, table.view().stat) == (["", ""], None)


def test_a_defender_with_a_card_is_awaited_before_its_dice_are_rolled():
    table = Cazador(hands=["", "truce"]).attack("35")

    assert (table.turn, table.dice) == (("defend", 1), ["35", ""])


def test_a_defender_without_a_card_rolls_at_once():
    table = Cazador(hands=["truce", ""]).attack("35 12")

    assert (table.turn, table.dice) == (("respond", 0), ["35", "12"])


@pytest.mark.parametrize("attacker", [0, 1])
def test_holders_respond_one_at_a_time_and_the_attacker_first(attacker):
    table = Cazador(hands=["boost", "truce"], attacker=attacker).attack("61").defend("11")

    assert table.turn == ("respond", attacker)
    assert table.let_stand().turn == ("respond", 1 - attacker)
    assert table.let_stand().defeats[attacker] == 1


def test_a_seat_without_a_card_is_not_asked_to_respond():
    table = Cazador(hands=["", "truce"]).attack("61").defend("11")

    assert table.turn == ("respond", 1)


def test_each_phase_takes_only_its_own_move():
    table = Cazador(hands=["boost", "truce"])
    assert table.refusal(0, Defend()) == table.refusal(0, PassResponse()) == "wrong_phase"
    table.attack("11")
    assert table.refusal(1, Attack("pina")) == table.refusal(1, PassResponse()) == "wrong_phase"
    table.defend("11")
    assert table.refusal(0, Attack("pina")) == table.refusal(0, Defend()) == "wrong_phase"


def test_beating_the_last_character_wins_the_match_and_counts_but_draws_nothing():
    table = Cazador(["toro", "gato"], defeats=(1, 0), rompepelotas="boost")

    table.attack(WIN)

    assert CAZADOR.outcome(table.state) == Outcome((0,), "knockout")
    assert table.legal_moves(0) == table.legal_moves(1) == []
    assert msgspec.json.decode(msgspec.json.encode(table.view(0))) == {
        "game": "cazador",
        "attacker": None,
        "phase": None,
        "stat": None,
        "defeated": ["gato"],
        "rompepelotas_deck": 1,
        "discards": [],
        "hand": [],
        "seats": [
            {"pile": 1, "cards": 0, "defeats": 2, "dice": [], "fighter": None},
            {"pile": 0, "cards": 0, "defeats": 0, "dice": [], "fighter": None},
        ],
    }


def test_two_last_characters_that_tie_fight_again():
    table = Cazador(["toro", "gato"]).attack(TIE)

    assert (table.piles, CAZADOR.outcome(table.state)) == (["toro", "gato"], None)


@pytest.mark.parametrize(("before", "hand"), [(0, ""), (1, "boost"), (2, ""), (3, "boost")])
def test_every_second_defeat_draws_the_top_rompepelotas_attacking_or_defending(before, hand):
    given = {"defeats": (before, before), "rompepelotas": "boost truce"}

    assert Cazador(**given).attack(WIN).hands == [hand, ""]
    assert Cazador(**given).attack(LOSS).hands == ["", hand]


def test_a_tie_draws_nothing_at_an_even_count():
    assert Cazador(defeats=(2, 2), rompepelotas="boost").attack(TIE).hands == ["", ""]


def test_an_empty_deck_is_made_again_from_the_discards_taken_bottom_to_top():
    table = Cazador(defeats=(1, 0), discards="truce boost rescue").attack(WIN)

    assert table.hands == ["rescue", ""]
    assert (table.state.rompepelotas_deck, table.state.discards) == (("boost", "truce"), ())


def test_the_discards_stay_until_a_draw_finds_the_deck_empty():
    table = Cazador(defeats=(1, 0), rompepelotas="boost", discards="truce").attack(WIN)

    assert (table.view().rompepelotas_deck, table.view().discards) == (0, ("truce",))


def test_with_no_deck_and_no_discards_nothing_is_drawn():
    assert Cazador(defeats=(1, 0)).attack(WIN).hands == ["", ""]


def test_a_hand_is_in_catalogue_order_and_only_its_size_is_public():
    table = Cazador(hands=["truce", ""], defeats=(1, 0), rompepelotas="boost")

    table.attack(WIN).let_stand()

    assert [table.view(seat).hand for seat in (0, 1, None)] == [("boost", "truce"), (), None]
    assert table.view().seats[0].cards == 2
    (drawn,) = [event for event in table.events if isinstance(event, RompepelotasDrawn)]
    assert mask(drawn, 0) == RompepelotasDrawn(0, "boost", ("boost", "truce"), 2, 0)
    assert mask(drawn, 1) == mask(drawn, None) == RompepelotasDrawn(0, None, None, 2, 0)


@pytest.mark.parametrize(
    ("values", "stat"),
    [("16263", "coma_alcoholico"), ("11414", "puteada"), ("31313", "pina"), ("41112", "pina")],
)
def test_a_timeout_attacks_with_the_highest_value_and_the_first_on_a_tie(values, stat):
    table = Cazador([f"toro:{values}", "gato"])

    assert CAZADOR.timeout_move(table.state, 0, chance=None) == Attack(stat)


def test_a_timeout_goes_by_the_current_values():
    table = Cazador(["toro:41311", "gato"], ["", "weaken_pina"]).use(1, "weaken_pina")

    assert CAZADOR.timeout_move(table.state, 0, chance=None) == Attack("puteada")


def test_a_timeout_defends_and_passes():
    table = Cazador(hands=["", "truce"])

    assert CAZADOR.timeout_move(table.attack("11").state, 1, chance=None) == Defend()
    assert CAZADOR.timeout_move(table.defend("11").state, 1, chance=None) == PassResponse()


def test_a_seat_that_is_not_awaited_may_only_use_its_cards():
    table = Cazador(hands=["", "boost"])

    assert table.legal_moves(1) == [UseRompepelotas("boost", 0), UseRompepelotas("boost", 1)]


@pytest.mark.parametrize("value", range(1, 7))
def test_the_best_of_n_dice_is_distributed_as_the_arithmetic_says(value):
    state, rolls = Cazador([f"toro:{value}1111", "gato"], ["", "truce"]).state, 4000
    powers = Counter()
    for version in range(rolls):
        draft = Draft(state, CAZADOR.evolve, Chance(bytes(32), [str(value)], version))
        CAZADOR.decide(draft, 0, Attack("pina"))
        powers[draft.events[1].power] += 1

    # Kolmogorov-Smirnov at the 0.1% level, against P(power <= k) = (k / 6) ** value.
    for k in range(1, 7):
        at_most_k = sum(powers[power] for power in range(1, k + 1)) / rolls
        assert at_most_k == pytest.approx((k / 6) ** value, abs=1.95 / rolls**0.5)
