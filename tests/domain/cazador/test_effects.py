import pytest

from domain.games.cazador.events import DiceLost, DiceRolled, DuelSettled, RompepelotasUsed
from domain.games.cazador.moves import UseRompepelotas as Use
from tests.domain.cazador.table import Cazador


def test_a_used_card_is_discarded_before_it_takes_effect():
    table = Cazador(hands=["boost truce", ""], discards="rescue").use(0, "boost")

    assert table.events[0] == RompepelotasUsed(0, "boost", 0, "boost", 1)
    assert (table.hands, table.view().discards) == (["truce", ""], ("rescue", "boost"))


def test_the_holder_picks_either_function():
    table = Cazador(hands=["boost", ""]).use(0, "boost", function=1)

    assert table.events[1].outcome == "truce"


@pytest.mark.parametrize("card", ["truce", "boost", "rescue", "toro", "no such card"])
def test_a_card_not_in_hand_gets_one_refusal_wherever_it_is(card):
    table = Cazador(hands=["", "truce"], rompepelotas="boost", discards="rescue")

    assert table.refusal(0, Use(card, 0)) == "card_not_in_hand"


def test_a_function_works_only_in_its_phases():
    table = Cazador(hands=["", "boost"]).attack("11")

    assert table.refusal(1, Use("boost", 1)) == "function_out_of_phase"


@pytest.mark.parametrize("seat", [0, 1])
def test_a_card_used_in_attack_or_defend_leaves_the_same_seat_awaited(seat):
    hands = ["boost_pina", "weaken_pina"]
    piles = ["toro:11111", "gato"]

    assert Cazador(piles, hands).use(seat, hands[seat]).turn == ("attack", 0)
    table = Cazador(piles, hands).attack("1", "puteada")
    assert table.use(seat, hands[seat]).turn == ("defend", 1)


def test_after_a_card_in_respond_each_holder_is_awaited_again_the_rival_first():
    table = Cazador(hands=["truce", "boost_pina rescue"]).attack("61").defend("11").let_stand()

    assert table.use(1, "boost_pina").turn == ("respond", 0)
    assert table.let_stand().turn == ("respond", 1)
    assert table.let_stand().defeats == [1, 0]


def test_a_seat_that_has_passed_may_still_use_a_card():
    table = Cazador(hands=["reroll_own", "truce"]).attack("11").defend("22").let_stand()

    assert table.use(0, "reroll_own", "66").turn == ("respond", 1)
    assert table.let_stand().defeats == [1, 0]


def test_a_user_whose_rival_holds_nothing_is_awaited_again():
    table = Cazador(hands=["reroll_own truce", ""]).attack("11 22").use(0, "reroll_own", "33")

    assert table.turn == ("respond", 0)


def test_the_last_card_used_in_respond_settles_the_duel_and_can_be_drawn_back():
    table = Cazador(hands=["reroll_own", ""], defeats=(1, 0)).attack("11 22")

    table.use(0, "reroll_own", "16")

    assert (table.defeats, table.hands) == ([2, 0], ["reroll_own", ""])


@pytest.mark.parametrize(("card", "values"), [("boost", "34666"), ("boost_pina", "32456")])
def test_boost_raises_one_value_or_all_five_to_at_most_6(card, values):
    table = Cazador(["toro:12456", "gato"], [card, ""]).use(0, card)

    assert table.values == [values, "22222"]


def test_a_boost_before_the_roll_gives_more_dice():
    table = Cazador(hands=["", "boost truce"]).attack("11").use(1, "boost").defend("1234")

    assert table.dice == ["11", "1234"]


def test_a_boost_after_the_roll_rolls_only_the_dice_gained():
    table = Cazador(["toro:51111", "gato"], ["boost", "truce"]).attack("12121")

    table.use(0, "boost", "4")

    assert table.events[-1] == DiceRolled(0, "boost", "pina", (4,), (1, 2, 1, 2, 1, 4), 4)


@pytest.mark.parametrize(("card", "values"), [("weaken", "41113"), ("weaken_pina", "42135")])
def test_weaken_lowers_one_value_of_the_rival_or_all_five_to_at_least_1(card, values):
    table = Cazador(["toro", "gato:62135"], [card, ""]).use(0, card)

    assert table.values == ["22222", values]


def test_a_weakened_fighter_loses_its_last_dice_not_its_best():
    table = Cazador(["toro:41111", "gato"], ["", "weaken"]).attack("5261").use(1, "weaken")

    assert table.events[-1] == DiceLost(0, (6, 1), (5, 2), 5)
    assert table.dice == ["52", ""]


def test_lost_dice_do_not_come_back_with_a_boost():
    table = Cazador(["toro:31111", "gato"], ["boost", "weaken"]).attack("166").use(1, "weaken")

    assert table.use(0, "boost", "23").dice == ["123", ""]


def test_a_change_to_another_value_leaves_the_dice_alone():
    table = Cazador(hands=["boost_pina", "weaken_pina"]).attack("34", "puteada")

    assert table.use(0, "boost_pina").use(1, "weaken_pina").dice == ["34", ""]


def test_a_boost_or_weaken_that_changes_nothing_is_legal():
    table = Cazador(["toro:66666", "gato:11111"], ["boost weaken truce", ""]).attack("111111 2")

    table.use(0, "boost").use(0, "weaken")

    assert (table.values, table.dice) == (["66666", "11111"], ["111111", "2"])


def test_a_change_ends_when_the_fighter_leaves_the_table():
    table = Cazador(["toro", "gato"], ["boost weaken", ""]).use(0, "boost").use(0, "weaken")

    assert table.attack("3333 3").values == ["22222", "22222"]


@pytest.mark.parametrize(
    ("card", "dice"), [("reroll_own", ["56", "34"]), ("reroll_rival", ["12", "56"])]
)
def test_reroll_replaces_all_the_dice_of_one_side(card, dice):
    table = Cazador(hands=[f"{card} truce", ""]).attack("12 34")

    assert table.use(0, card, "56").dice == dice


def test_a_side_that_has_not_rolled_cannot_be_rerolled():
    table = Cazador(hands=["reroll_rival", "reroll_own reroll_rival"])
    assert table.refusal(1, Use("reroll_rival", 0)) == "not_rolled"

    table.attack("66")

    assert table.refusal(0, Use("reroll_rival", 0)) == "not_rolled"
    assert table.refusal(1, Use("reroll_own", 0)) == "not_rolled"
    assert table.use(1, "reroll_rival", "12").dice == ["12", ""]


def test_rescue_puts_any_defeated_character_under_your_pile_and_keeps_the_counts():
    table = Cazador(hands=["", "rescue"], defeated="mono oso puma", defeats=(1, 2))

    table.use(1, "rescue", character="oso")

    assert table.piles == ["toro pato", "gato loro oso"]
    assert (table.view().defeated, table.defeats) == (("mono", "puma"), [1, 2])


def test_a_rescue_saves_a_seat_whose_last_fighter_is_losing():
    table = Cazador(["toro", "gato"], ["rescue", ""], defeated="oso").attack("11 66")

    table.use(0, "rescue", character="oso")

    assert (table.piles, table.turn) == (["oso", "gato"], ("attack", 1))


def test_there_is_one_legal_rescue_for_each_defeated_character():
    table = Cazador(hands=["", "rescue"], defeated="mono oso").attack("11")

    assert table.legal_moves(1)[1:] == [Use("rescue", 0, "mono"), Use("rescue", 0, "oso")]


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (Use("rescue", 0), "character_required"),
        (Use("rescue", 0, "loro"), "character_not_defeated"),
        (Use("rescue", 0, "nobody"), "character_not_defeated"),
        (Use("rescue", 1, "oso"), "character_not_allowed"),
        (Use("rescue", 1, ""), "character_not_allowed"),
    ],
)
def test_character_names_a_defeated_one_and_belongs_to_rescue_alone(move, rule):
    assert Cazador(hands=["rescue", ""], defeated="oso").refusal(0, move) == rule


def test_a_substitute_takes_over_with_its_printed_values():
    table = Cazador(["toro pato:12345 mono", "gato"], ["boost substitute", ""]).use(0, "boost")

    table.use(0, "substitute")

    assert (table.piles[0], table.values[0]) == ("pato mono toro", "12345")


def test_the_defender_may_substitute_after_seeing_the_attack():
    table = Cazador(["toro", "gato loro:13111"], ["truce", "substitute"]).attack("55")

    assert table.use(1, "substitute").defend("126").dice == ["55", "126"]


def test_a_fighter_that_has_rolled_cannot_be_substituted():
    table = Cazador(hands=["substitute", "truce"]).attack("11")

    assert table.refusal(0, Use("substitute", 0)) == "already_rolled"


def test_a_substitute_needs_a_pile():
    table = Cazador(["toro", "gato"], ["substitute", ""])

    assert table.refusal(0, Use("substitute", 0)) == "pile_empty"


@pytest.mark.parametrize("rolls", [0, 1, 2])
def test_truce_settles_the_duel_at_once_as_a_tie_in_any_phase(rolls):
    table = Cazador(hands=["boost", "truce"], defeats=(2, 2), rompepelotas="rescue")
    for roll in [lambda: table.attack("66"), lambda: table.defend("11")][:rolls]:
        roll()

    table.use(1, "truce")

    assert DuelSettled("truce", ("toro", "gato"), None, None, None, (2, 2), (2, 2)) in table.events
    assert (table.piles, table.turn) == (["pato toro", "loro gato"], ("attack", 1))
    assert table.hands == ["boost", ""]
