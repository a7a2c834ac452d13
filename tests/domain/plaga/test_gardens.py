import pytest

from domain.games.plaga.events import (
    CropCured,
    CropInfested,
    CropPlanted,
    CropProtected,
    CropUprooted,
    GreenhouseBuilt,
    PestRepelled,
)
from tests.domain.plaga.given import FOUR_CROPS, GREENHOUSE, cards, plaga, plot

CROPS = ("tomate", "berenjena", "mazorca", "brocoli", "mutante")
# Each crop but the mutant, with its own pest and its own remedy.
FAMILIES = [
    ("tomate", "oruga", "remedio_tomate"),
    ("berenjena", "escarabajo", "remedio_berenjena"),
    ("mazorca", "cuervo", "remedio_mazorca"),
    ("brocoli", "caracol", "remedio_brocoli"),
]


def test_a_crop_is_planted_bare_and_the_garden_stays_in_catalogue_order():
    table = plaga(hands=["berenjena", ""], gardens=["tomate mutante", ""])

    table.play("berenjena")

    assert table.effect == [CropPlanted(0, plot("berenjena"))]
    assert table.gardens == ["tomate berenjena mutante", ""]


@pytest.mark.parametrize("garden", ["tomate", "tomate+oruga", GREENHOUSE])
def test_a_garden_holds_at_most_one_of_each_crop(garden):
    assert plaga(hands=["tomate", ""], gardens=[garden, ""]).refuses("tomate") == "duplicate_crop"


def test_the_mutant_is_a_fifth_crop_and_stands_in_for_no_other():
    table = plaga(hands=["mutante", ""], gardens=[FOUR_CROPS, ""])

    table.play("mutante")

    assert table.gardens == [f"{FOUR_CROPS} mutante", ""]


@pytest.mark.parametrize(("own_crop", "pest", "remedy"), FAMILIES)
def test_a_pest_or_remedy_goes_on_its_own_crop_and_on_the_mutant(own_crop, pest, remedy):
    for crop in CROPS:
        pests = plaga(hands=[pest, ""], gardens=["", crop])
        remedies = plaga(hands=[remedy, ""], gardens=[crop, ""])
        if crop in (own_crop, "mutante"):
            pests.play(pest, rival=1, rival_crop=crop)
            remedies.play(remedy, own_crop=crop)
        else:
            assert pests.refuses(pest, rival=1, rival_crop=crop) == "wrong_pest"
            assert remedies.refuses(remedy, own_crop=crop) == "wrong_remedy"


@pytest.mark.parametrize("crop", CROPS)
def test_langosta_infests_every_bare_crop(crop):
    table = plaga(hands=["langosta", ""], gardens=["", crop])

    table.play("langosta", rival=1, rival_crop=crop)

    assert table.effect == [CropInfested(1, plot(f"{crop}+langosta"))]
    assert (table.gardens, table.compost) == (["", f"{crop}+langosta"], "")


@pytest.mark.parametrize("crop", CROPS)
def test_remedio_de_la_abuela_protects_every_bare_crop(crop):
    table = plaga(hands=["remedio_abuela", ""], gardens=[crop, ""])

    table.play("remedio_abuela", own_crop=crop)

    assert table.effect == [CropProtected(0, plot(f"{crop}+remedio_abuela"))]
    assert (table.gardens, table.compost) == ([f"{crop}+remedio_abuela", ""], "")


def test_a_pest_on_a_protected_crop_is_composted_with_the_remedy():
    table = plaga(hands=["oruga", ""], gardens=["", "tomate+remedio_abuela"])

    table.play("oruga", rival=1, rival_crop="tomate")

    assert table.effect == [PestRepelled(1, plot("tomate"), cards("oruga remedio_abuela"))]
    assert (table.gardens, table.compost) == (["", "tomate"], "oruga remedio_abuela")


def test_a_second_pest_uproots_a_crop_and_an_attacker_who_lacks_it_keeps_it():
    table = plaga(hands=["langosta", ""], gardens=["", "tomate+oruga"])

    table.play("langosta", rival=1, rival_crop="tomate")

    assert table.effect == [CropUprooted(1, "tomate", 0, plot("tomate"), cards("oruga langosta"))]
    assert (table.gardens, table.compost) == (["tomate", ""], "oruga langosta")


def test_an_uprooted_crop_that_the_attacker_has_is_composted_with_both_pests():
    table = plaga(hands=["oruga", ""], gardens=["tomate+oruga", "tomate+langosta"])

    table.play("oruga", rival=1, rival_crop="tomate")

    assert table.effect == [CropUprooted(1, "tomate", 0, None, cards("tomate oruga langosta"))]
    assert (table.gardens, table.compost) == (["tomate+oruga", ""], "tomate oruga langosta")


@pytest.mark.parametrize(("crop", "pest"), [("tomate", "langosta"), ("mutante", "cuervo")])
def test_a_remedy_is_matched_against_the_crop_and_cures_it_of_any_pest(crop, pest):
    table = plaga(hands=["remedio_tomate", ""], gardens=[f"{crop}+{pest}", ""])

    table.play("remedio_tomate", own_crop=crop)

    assert table.effect == [CropCured(0, plot(crop), (pest, "remedio_tomate"))]
    assert (table.gardens, table.compost) == ([crop, ""], f"{pest} remedio_tomate")


def test_a_second_remedy_builds_a_greenhouse_with_its_remedies_in_catalogue_order():
    table = plaga(hands=["remedio_tomate", ""], gardens=["tomate+remedio_abuela", ""])

    table.play("remedio_tomate", own_crop="tomate")

    assert table.effect == [GreenhouseBuilt(0, plot(GREENHOUSE))]
    assert table.gardens == [GREENHOUSE, ""]


def test_no_pest_and_no_remedy_lands_on_a_greenhouse():
    table = plaga(hands=["langosta remedio_tomate", ""], gardens=[GREENHOUSE, GREENHOUSE])

    assert table.refuses("langosta", rival=1, rival_crop="tomate") == "greenhouse_untouchable"
    assert table.refuses("remedio_tomate", own_crop="tomate") == "greenhouse_untouchable"


def test_a_pest_never_lands_on_your_own_crop_nor_a_remedy_on_a_rivals():
    table = plaga(hands=["oruga remedio_tomate", ""], gardens=["tomate", "tomate"])

    assert table.refuses("oruga", rival=0, rival_crop="tomate") == "rival_is_self"
    assert table.refuses("remedio_tomate", rival=1, rival_crop="tomate") == "rival_not_allowed"
