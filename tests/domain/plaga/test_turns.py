import pytest

from domain.games.plaga import PLAGA, PLAGA_1
from domain.games.plaga.cards import ALL_CARDS, in_order
from domain.games.plaga.events import (
    CardPlayed,
    CardsComposted,
    CardsDrawn,
    CompostReshuffled,
    CropPlanted,
    CropsHarvested,
    GardenAbandoned,
    PlagaPlayStopped,
    PlagaTableLaid,
    TurnStarted,
)
from domain.rules import NoOptions, Outcome
from tests.domain.plaga.given import FOUR_CROPS, GREENHOUSE, Table, cards, chance, plaga, plot


@pytest.mark.parametrize("seats", range(2, 7))
def test_set_up_shuffles_then_deals_three_at_a_time_then_picks_the_first_seat(seats):
    table, same_chance = Table(PLAGA.empty(NoOptions(), seats)), chance()
    deck = same_chance.shuffle(ALL_CARDS)

    table.step(PLAGA.set_up)

    assert table.events == [
        PlagaTableLaid(seats, 70, deck),
        *[CardsDrawn(n, 3, in_order(deck[3 * n :][:3]), 3, 67 - 3 * n) for n in range(seats)],
        TurnStarted(same_chance.below(seats)),
    ]


def test_a_turn_is_one_card_played_then_a_draw_up_to_three():
    table = plaga(hands=["tomate oruga urraca", ""], deck="mazorca brocoli")

    table.play("tomate")

    assert table.events == [
        CardPlayed(0, "tomate", None, None, None, held=2, composted=()),
        CropPlanted(0, plot("tomate")),
        CardsDrawn(0, 1, cards("mazorca"), held=3, deck=1),
        TurnStarted(1),
    ]
    assert table.hands[0] == "mazorca oruga urraca"


def test_composted_cards_keep_the_players_own_order():
    table = plaga(hands=["tomate oruga cuervo", ""], deck="urraca mazorca", compost="trueque")

    table.discard("cuervo tomate")

    assert table.events == [
        CardsComposted(0, held=1, composted=cards("cuervo tomate")),
        CardsDrawn(0, 2, cards("mazorca urraca"), held=3, deck=0),
        TurnStarted(1),
    ]
    assert table.compost == "trueque cuervo tomate"


def test_a_seat_that_holds_more_than_three_cards_keeps_them():
    table = plaga(hands=["tomate oruga oruga cuervo urraca", ""])

    table.discard("tomate")

    assert table.events == [CardsComposted(0, 4, cards("tomate")), TurnStarted(1)]


def test_the_turn_goes_to_the_next_higher_seat_in_play_and_wraps_round():
    table = plaga(hands=["", "", "", ""], turn=2)
    table.resign(0)

    table.discard("cuervo")
    assert table.state.turn == 3
    table.discard("cuervo")
    assert table.state.turn == 1


def test_a_fourth_crop_wins_only_when_the_seats_next_turn_starts():
    table = plaga(hands=["brocoli", ""], gardens=["tomate berenjena mazorca", ""])

    table.play("brocoli")
    assert PLAGA.outcome(table.state) is None

    table.discard("cuervo")
    assert table.events[-2:] == [TurnStarted(0), CropsHarvested(0, cards(FOUR_CROPS))]
    assert PLAGA.outcome(table.state) == Outcome((0,), "harvest")


@pytest.mark.parametrize(
    ("garden", "wins"),
    [
        (f"{GREENHOUSE} berenjena+remedio_abuela mazorca mutante", True),
        (f"{FOUR_CROPS} mutante", True),
        (f"{FOUR_CROPS} mutante+oruga", True),
        (f"{FOUR_CROPS}+caracol", False),
        (f"{FOUR_CROPS}+caracol mutante+oruga", False),
    ],
)
def test_a_harvest_takes_four_crops_that_are_not_infested(garden, wins):
    table = plaga(gardens=["", garden])

    table.discard("cuervo")

    assert PLAGA.outcome(table.state) == (Outcome((1,), "harvest") if wins else None)


def test_taking_the_last_card_of_the_deck_does_not_reshuffle():
    table = plaga(hands=["tomate oruga cuervo", ""], deck="urraca", compost="trueque")

    table.discard("tomate")

    assert (table.state.deck, table.compost) == ((), "trueque tomate")


def test_the_compost_is_shuffled_from_the_bottom_up_when_a_card_is_needed_and_there_is_none():
    table = plaga(hands=["tomate oruga cuervo", ""], deck="urraca", compost="trueque rebrote")
    deck = chance().shuffle(cards("trueque rebrote oruga tomate"))

    table.discard("oruga tomate")

    assert table.events == [
        CardsComposted(0, 1, cards("oruga tomate")),
        CardsDrawn(0, 1, cards("urraca"), held=2, deck=0),
        CompostReshuffled(4, deck),
        CardsDrawn(0, 1, deck[:1], held=3, deck=3),
        TurnStarted(1),
    ]
    assert (table.state.deck, table.compost) == (deck[1:], "")


def test_a_draw_stops_short_when_deck_and_compost_are_both_empty():
    table = plaga(hands=["tomate", ""], deck="urraca")

    table.play("tomate")

    assert table.events[2:] == [CardsDrawn(0, 1, cards("urraca"), 1, 0), TurnStarted(1)]


def test_a_seat_that_starts_its_turn_with_no_cards_only_draws():
    table = plaga(hands=["tomate oruga cuervo", "-", ""], deck="urraca trueque rebrote mazorca")

    table.discard("tomate")

    assert table.events[2:] == [
        TurnStarted(1),
        CardsDrawn(1, 3, cards("mazorca rebrote trueque"), held=3, deck=0),
        TurnStarted(2),
    ]


def test_a_seat_with_no_cards_and_nothing_to_draw_is_passed_over():
    table = plaga(hands=["tomate oruga", "-"], deck="")

    table.play("tomate")

    assert table.events[2:] == [TurnStarted(1), TurnStarted(0)]


def test_a_seat_with_no_cards_still_harvests():
    table = plaga(hands=["", "-"], gardens=["", FOUR_CROPS])

    table.discard("cuervo")

    assert table.events[-2:] == [TurnStarted(1), CropsHarvested(1, cards(FOUR_CROPS))]


def test_a_seat_that_resigns_composts_its_hand_and_garden_in_one_lot():
    garden = f"{GREENHOUSE} mutante+oruga"
    table = plaga(hands=["", "mazorca urraca", ""], gardens=["", garden, ""], compost="trueque")
    lot = "tomate mazorca mutante oruga remedio_tomate remedio_abuela urraca"

    table.resign(1)

    assert table.events == [GardenAbandoned(1, cards(lot))]
    assert (table.hands[1], table.gardens[1], table.compost) == ("", "", f"trueque {lot}")
    assert table.state.turn == 0


def test_resigning_on_your_turn_starts_the_next_seats_which_may_harvest():
    table = plaga(hands=["", "", ""], gardens=["", FOUR_CROPS, ""])

    table.resign(0)

    assert table.events[1:] == [TurnStarted(1), CropsHarvested(1, cards(FOUR_CROPS))]


def test_the_last_seat_standing_gets_no_turn_and_so_no_harvest():
    table = plaga(gardens=["", FOUR_CROPS])

    table.resign(0)

    assert table.events == [GardenAbandoned(0, cards("cuervo"))]


def test_under_rules_version_1_a_timeout_composts_the_first_card_in_catalogue_order():
    table = plaga(hands=["urraca oruga mazorca", ""])

    table.time_out(PLAGA_1)

    assert table.events[0] == CardsComposted(0, 2, cards("mazorca"))


def test_when_the_match_ends_it_is_nobodys_turn_and_no_play_is_owed():
    table = plaga(hands=["abono_turbo", ""])
    table.play("abono_turbo")

    table.step(PLAGA.stop)

    seen = PLAGA.view(table.state, None)
    assert table.events == [PlagaPlayStopped()]
    assert (seen.turn, seen.extra_play) == (None, False)
