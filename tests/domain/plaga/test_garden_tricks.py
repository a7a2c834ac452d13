import pytest

from domain.games.plaga import events
from tests.domain.plaga.given import GREENHOUSE, cards, plaga, plot

TOMATOES = {"rival": 1, "rival_crop": "tomate", "own_crop": "tomate"}


@pytest.mark.parametrize(
    ("own", "landing"),
    [
        ("tomate", events.CropProtected(0, plot("tomate+remedio_abuela"))),
        ("tomate+oruga", events.CropCured(0, plot("tomate"), cards("oruga remedio_abuela"))),
        ("tomate+remedio_tomate", events.GreenhouseBuilt(0, plot(GREENHOUSE))),
    ],
)
def test_urraca_takes_a_loose_remedy_and_lands_it_on_your_crop(own, landing):
    table = plaga(hands=["urraca", ""], gardens=[own, "mazorca+remedio_abuela"])

    table.play("urraca", rival=1, rival_crop="mazorca", own_crop="tomate")

    assert table.effect == [events.RemedyStolen(1, plot("mazorca")), landing]
    assert table.gardens[1] == "mazorca"


def test_the_remedy_that_urraca_takes_must_go_on_your_crop():
    table = plaga(hands=["urraca", ""], gardens=["tomate", "mutante+remedio_mazorca"])

    refusal = table.refuses("urraca", rival=1, rival_crop="mutante", own_crop="tomate")

    assert refusal == "wrong_remedy"


@pytest.mark.parametrize(
    ("card", "own", "theirs", "rule"),
    [
        ("urraca", "tomate", "tomate", "no_remedy_to_steal"),
        ("urraca", "tomate", "tomate+oruga", "no_remedy_to_steal"),
        ("urraca", "tomate", GREENHOUSE, "greenhouse_untouchable"),
        ("urraca", GREENHOUSE, "tomate+remedio_tomate", "greenhouse_untouchable"),
        ("trueque", "tomate", GREENHOUSE, "greenhouse_untouchable"),
        ("trueque", GREENHOUSE, "tomate", "greenhouse_untouchable"),
        ("tirachinas", "tomate", "tomate", "no_pest_to_fling"),
        ("tirachinas", "tomate+oruga", GREENHOUSE, "greenhouse_untouchable"),
    ],
)
def test_a_trick_on_two_crops_needs_both_in_the_right_state(card, own, theirs, rule):
    assert plaga(hands=[card, ""], gardens=[own, theirs]).refuses(card, **TOMATOES) == rule


def test_a_trick_goes_to_the_compost_before_what_it_composts():
    table = plaga(hands=["urraca", ""], gardens=["tomate+oruga", "tomate+remedio_tomate"])

    table.play("urraca", **TOMATOES)

    assert table.events[0] == events.CardPlayed(0, "urraca", 1, "tomate", "tomate", 0, ("urraca",))
    assert table.compost == "urraca oruga remedio_tomate"


def test_rebrote_plants_the_topmost_crop_in_the_compost_that_you_lack():
    compost = "mazorca brocoli mazorca oruga tomate"
    table = plaga(hands=["rebrote", ""], gardens=["tomate", ""], compost=compost)

    table.play("rebrote")

    assert table.effect == [events.CropRegrown(0, plot("mazorca"), index=2)]
    assert table.gardens[0] == "tomate mazorca"
    assert table.compost == "mazorca brocoli oruga tomate rebrote"


def test_chaparron_composts_every_loose_remedy_in_one_lot_and_spares_greenhouses():
    gardens = ["mazorca+remedio_abuela brocoli+caracol", f"{GREENHOUSE} mutante+remedio_tomate"]
    table = plaga(hands=["chaparron", ""], gardens=gardens)

    table.play("chaparron")

    washed = (events.SeatPlot(0, plot("mazorca")), events.SeatPlot(1, plot("mutante")))
    lot = "remedio_tomate remedio_abuela"
    assert table.effect == [events.RemediesWashedAway(washed, cards(lot))]
    assert table.gardens == ["mazorca brocoli+caracol", f"{GREENHOUSE} mutante"]
    assert table.compost == f"chaparron {lot}"


def test_mariquitas_composts_every_pest_in_your_garden_in_one_lot():
    gardens = ["tomate+langosta mazorca mutante+oruga", "tomate+oruga"]
    table = plaga(hands=["mariquitas", ""], gardens=gardens)

    table.play("mariquitas")

    cleared = (plot("tomate"), plot("mutante"))
    assert table.effect == [events.PestsEaten(0, cleared, cards("oruga langosta"))]
    assert table.gardens == ["tomate mazorca mutante", "tomate+oruga"]
    assert table.compost == "mariquitas oruga langosta"


@pytest.mark.parametrize(
    ("card", "rule"),
    [
        ("rebrote", "nothing_to_regrow"),
        ("chaparron", "nothing_to_wash"),
        ("mariquitas", "nothing_to_eat"),
    ],
)
def test_a_trick_with_nothing_to_act_on_can_only_be_composted(card, rule):
    table = plaga(hands=[card, ""], gardens=[GREENHOUSE, "mazorca+cuervo"], compost="tomate oruga")

    assert table.refuses(card) == rule
    table.discard(card)


def test_trueque_exchanges_two_crops_with_what_lies_on_them():
    given, taken = "mutante+oruga", "tomate+remedio_tomate"
    table = plaga(hands=["trueque", ""], gardens=[f"mazorca {given}", f"{taken} mazorca"])

    table.play("trueque", rival=1, rival_crop="tomate", own_crop="mutante")

    assert table.effect == [events.CropsExchanged(0, 1, plot(given), plot(taken))]
    assert table.gardens == [f"{taken} mazorca", f"mazorca {given}"]


def test_trueque_may_exchange_two_crops_of_the_same_kind():
    table = plaga(hands=["trueque", ""], gardens=["tomate+oruga", "tomate"])

    table.play("trueque", **TOMATOES)

    assert table.gardens == ["tomate", "tomate+oruga"]


@pytest.mark.parametrize("gardens", [["tomate mazorca", "mazorca"], ["tomate", "tomate mazorca"]])
def test_trueque_leaves_neither_garden_with_a_duplicate(gardens):
    table = plaga(hands=["trueque", ""], gardens=gardens)

    refusal = table.refuses("trueque", rival=1, rival_crop="mazorca", own_crop="tomate")

    assert refusal == "duplicate_crop"


@pytest.mark.parametrize(
    "gardens", [["mazorca+cuervo", GREENHOUSE], ["", "tomate"], ["tomate", ""]]
)
def test_cambio_de_huerto_exchanges_whole_gardens_even_a_greenhouse_or_an_empty_one(gardens):
    table = plaga(hands=["cambio_de_huerto", ""], gardens=gardens)

    table.play("cambio_de_huerto", rival=1)

    assert table.effect == [events.GardensExchanged(0, 1)]
    assert table.gardens == gardens[::-1]


def test_cambio_de_huerto_does_not_exchange_two_empty_gardens():
    table = plaga(hands=["cambio_de_huerto", "", ""], gardens=["", "", "tomate"])

    assert table.refuses("cambio_de_huerto", rival=1) == "both_gardens_empty"


@pytest.mark.parametrize("crop", ["tomate", "tomate+oruga"])
def test_carretilla_takes_a_crop_with_its_pest_if_it_has_one(crop):
    table = plaga(hands=["carretilla", ""], gardens=["mazorca", crop])

    table.play("carretilla", rival=1, rival_crop="tomate")

    assert table.effect == [events.CropCarted(0, 1, plot(crop))]
    assert table.gardens == [f"{crop} mazorca", ""]


@pytest.mark.parametrize(
    ("gardens", "rule"),
    [
        (["tomate+oruga", "tomate"], "duplicate_crop"),
        (["", "tomate+remedio_tomate"], "crop_is_protected"),
        (["", GREENHOUSE], "greenhouse_untouchable"),
    ],
)
def test_carretilla_takes_only_a_crop_that_you_lack_and_that_has_no_remedy(gardens, rule):
    table = plaga(hands=["carretilla", ""], gardens=gardens)

    assert table.refuses("carretilla", rival=1, rival_crop="tomate") == rule


@pytest.mark.parametrize(
    ("theirs", "landing"),
    [
        ("tomate", events.CropInfested(1, plot("tomate+oruga"))),
        (
            "tomate+remedio_tomate",
            events.PestRepelled(1, plot("tomate"), cards("oruga remedio_tomate")),
        ),
        (
            "tomate+langosta",
            events.CropUprooted(1, "tomate", 0, plot("tomate"), cards("oruga langosta")),
        ),
    ],
)
def test_tirachinas_lands_your_pest_by_the_usual_rules_and_can_uproot(theirs, landing):
    table = plaga(hands=["tirachinas", ""], gardens=["mutante+oruga", theirs])

    table.play("tirachinas", rival=1, rival_crop="tomate", own_crop="mutante")

    assert table.effect == [events.PestFlung(0, plot("mutante")), landing]


def test_the_pest_that_tirachinas_flings_must_go_on_the_rivals_crop():
    table = plaga(hands=["tirachinas", ""], gardens=["mutante+cuervo", "tomate"])

    refusal = table.refuses("tirachinas", rival=1, rival_crop="tomate", own_crop="mutante")

    assert refusal == "wrong_pest"
