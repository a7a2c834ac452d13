import pytest

from domain.games.plaga import PLAGA, PLAGA_1, events
from domain.games.plaga.moves import PlayCard
from domain.masking import mask
from tests.domain.plaga.given import FOUR_CROPS, cards, chance, plaga


def test_cambio_de_cesta_exchanges_what_is_left_and_the_rival_does_not_refill():
    table = plaga(hands=["tomate oruga cambio_de_cesta", "mazorca cuervo urraca"])

    table.play("cambio_de_cesta", rival=1)

    given, taken = cards("tomate oruga"), cards("mazorca cuervo urraca")
    assert table.events[1:] == [
        events.HandsExchanged(0, 1, held=3, rival_held=2, given=given, taken=taken),
        events.TurnStarted(1),
    ]
    assert table.hands == ["mazorca cuervo urraca", "tomate oruga"]


def test_only_the_two_seats_see_exchanged_hands_and_an_empty_one_is_not_null():
    table = plaga(hands=["cambio_de_cesta", "urraca", ""])

    table.play("cambio_de_cesta", rival=1)

    shown = events.HandsExchanged(0, 1, 1, 0, given=(), taken=("urraca",))
    hidden = events.HandsExchanged(0, 1, 1, 0, given=None, taken=None)
    seen = [mask(table.events[1], seat) for seat in (0, 1, 2, None)]
    assert seen == [shown, shown, hidden, hidden]


def test_abono_turbo_draws_two_and_keeps_the_turn_with_no_refill():
    table = plaga(hands=["abono_turbo", ""], deck="tomate oruga urraca")

    table.play("abono_turbo")

    assert table.events[1:] == [
        events.CardsDrawn(0, 2, cards("tomate oruga"), held=2, deck=1),
        events.ExtraPlayGranted(0),
    ]
    assert (table.state.turn, table.state.extra_play) == (0, True)


def test_there_is_no_win_check_between_abono_turbo_and_the_extra_play():
    table = plaga(hands=["abono_turbo", ""], gardens=[FOUR_CROPS, ""])

    table.play("abono_turbo")

    assert PLAGA.outcome(table.state) is None


def test_the_extra_play_may_be_the_other_abono_turbo():
    table = plaga(hands=["tomate abono_turbo abono_turbo", ""])

    table.play("abono_turbo")
    table.play("abono_turbo")
    table.play("tomate")

    assert table.hands[0] == "caracol caracol caracol caracol"
    assert (table.state.turn, table.state.extra_play) == (1, False)


def test_a_seat_that_owes_a_play_and_has_one_may_not_compost():
    table = plaga(hands=["tomate abono_turbo", ""])

    table.play("abono_turbo")

    assert table.legal_moves == [PlayCard("tomate")]
    assert table.refuses_to_discard("caracol") == "extra_play_owed"


def test_a_seat_that_owes_a_play_and_has_none_composts():
    table = plaga(hands=["abono_turbo", ""])
    table.play("abono_turbo")

    table.discard("caracol caracol")

    assert (table.state.turn, table.state.extra_play) == (1, False)


@pytest.mark.parametrize("rules", [PLAGA_1, PLAGA], ids=["v1", "v2"])
def test_a_timeout_composts_even_when_a_play_is_owed(rules):
    table = plaga(hands=["tomate abono_turbo", ""], deck="tomate " * 5)
    table.play("abono_turbo")

    table.time_out(rules)

    assert (table.compost, table.state.turn) == ("abono_turbo tomate", 1)


def test_the_play_that_a_seat_owed_is_not_passed_on_when_it_resigns():
    table = plaga(hands=["abono_turbo", "", ""])
    table.play("abono_turbo")

    table.resign(0)

    assert (table.state.turn, table.state.extra_play) == (1, False)


def test_abono_turbo_is_in_the_compost_in_time_to_be_drawn_again():
    table = plaga(hands=["abono_turbo", ""], deck="")

    table.play("abono_turbo")

    assert table.hands[0] == "abono_turbo"


def test_vendaval_composts_every_rivals_hand_in_turn_order_and_only_then_do_they_draw():
    table = plaga(hands=["urraca tomate", "vendaval", "oruga", "-"], turn=1)
    three = cards("caracol caracol caracol")

    table.play("vendaval")

    assert table.effect == [
        events.HandBlownAway(2, cards("oruga")),
        events.HandBlownAway(0, cards("tomate urraca")),
        events.CardsDrawn(2, 3, three, held=3, deck=17),
        events.CardsDrawn(3, 3, three, held=3, deck=14),
        events.CardsDrawn(0, 3, three, held=3, deck=11),
    ]
    assert table.compost == "vendaval oruga tomate urraca"


def test_a_reshuffle_during_vendaval_holds_every_hand_that_it_blew_away():
    table = plaga(hands=["vendaval", "tomate oruga", "mazorca urraca"], deck="")

    table.play("vendaval")

    deck = chance().shuffle(cards("vendaval tomate oruga mazorca urraca"))
    assert table.events[3] == events.CompostReshuffled(5, deck)


def test_vendaval_passes_over_a_seat_that_resigned():
    table = plaga(hands=["vendaval", "", ""])
    table.resign(1)

    table.play("vendaval")

    assert [event.seat for event in table.effect] == [2, 2]
