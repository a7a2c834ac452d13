import pytest

from domain.games.plaga.moves import CompostCards, PlayCard
from tests.domain.plaga.given import FOUR_CROPS, cards, plaga

THREE_CROPS = "tomate berenjena mazorca"


def choices(table, level):
    return {table.choice_of(level, seed) for seed in range(20)}


def test_easy_picks_any_play_and_never_composts_while_it_has_one():
    table = plaga(hands=["tomate mazorca oruga", ""])

    assert choices(table, "easy") == {PlayCard("tomate"), PlayCard("mazorca")}


def test_easy_composts_when_it_has_nothing_to_play():
    assert choices(plaga(hands=["oruga", ""]), "easy") == {CompostCards(cards("oruga"))}


def test_hard_plants_its_fourth_crop():
    table = plaga(hands=["brocoli oruga remedio_tomate", ""], gardens=[THREE_CROPS, "tomate"])

    assert choices(table, "hard") == {PlayCard("brocoli")}


def test_hard_cures_the_crop_that_stands_between_it_and_a_harvest():
    table = plaga(hands=["remedio_abuela oruga", ""], gardens=[f"{FOUR_CROPS}+caracol", "tomate"])

    assert choices(table, "hard") == {PlayCard("remedio_abuela", own_crop="brocoli")}


def test_hard_protects_a_crop_when_it_has_nothing_to_plant():
    table = plaga(hands=["remedio_tomate rebrote carretilla", ""], gardens=[THREE_CROPS, ""])

    assert choices(table, "hard") == {PlayCard("remedio_tomate", own_crop="tomate")}


@pytest.mark.parametrize("leader", range(1, 6))
def test_hard_stops_whoever_is_about_to_harvest_before_it_plants_its_own_fourth_crop(leader):
    gardens = [FOUR_CROPS if seat == leader else THREE_CROPS for seat in range(6)]
    table = plaga(hands=["brocoli oruga", *[""] * 5], gardens=gardens)

    assert choices(table, "hard") == {PlayCard("oruga", leader, "tomate")}


def test_of_two_rivals_about_to_harvest_hard_stops_the_one_who_plays_first():
    table = plaga(hands=["", "oruga", ""], gardens=[FOUR_CROPS, "", FOUR_CROPS], turn=1)

    assert choices(table, "hard") == {PlayCard("oruga", 2, "tomate")}


def test_hard_saves_cambio_de_huerto_for_a_garden_worth_taking():
    hands = ["mazorca cambio_de_huerto", ""]
    early, late = (plaga(hands, ["", theirs]) for theirs in ("tomate", FOUR_CROPS))

    assert choices(early, "hard") == {PlayCard("mazorca")}
    assert choices(late, "hard") == {PlayCard("cambio_de_huerto", 1)}


def test_hard_composts_what_it_cannot_use_instead_of_helping_a_rival():
    hand = "tomate tomate trueque"
    table = plaga(hands=[hand, ""], gardens=["tomate+remedio_tomate", "tomate+oruga"])

    assert choices(table, "hard") <= {
        CompostCards(cards("tomate tomate")),
        CompostCards(cards(hand)),
    }


def test_hard_draws_with_abono_turbo_before_it_makes_its_play():
    table = plaga(hands=["tomate oruga abono_turbo", ""])

    assert choices(table, "hard") == {PlayCard("abono_turbo")}


def test_hard_does_not_play_abono_turbo_only_to_draw_it_again():
    table = plaga(hands=["tomate abono_turbo", ""], deck="")

    assert choices(table, "hard") == {PlayCard("tomate")}
