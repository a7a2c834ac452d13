import pytest

from domain.games.plaga.moves import CompostCards, PlagaMove, PlayCard
from domain.reading import read_json
from domain.refusals import InvalidInput
from tests.domain.plaga.given import cards, plaga

AT_TOMATE = {"rival": 1, "rival_crop": "tomate"}


@pytest.mark.parametrize(
    ("card", "target", "rule"),
    [
        ("oruga", {}, "rival_required"),
        ("oruga", {"rival": 1}, "rival_crop_required"),
        ("trueque", AT_TOMATE, "own_crop_required"),
        ("remedio_tomate", {}, "own_crop_required"),
        ("mazorca", {"rival": 0}, "rival_not_allowed"),
        ("cambio_de_cesta", AT_TOMATE, "rival_crop_not_allowed"),
        ("oruga", AT_TOMATE | {"own_crop": "tomate"}, "own_crop_not_allowed"),
        ("cambio_de_cesta", {"rival": 0}, "rival_is_self"),
        ("cambio_de_cesta", {"rival": 2}, "rival_not_in_play"),
        ("oruga", {"rival": 255, "rival_crop": "tomate"}, "rival_not_in_play"),
        ("oruga", {"rival": 1, "rival_crop": "mutante"}, "rival_crop_not_planted"),
        ("remedio_tomate", {"own_crop": "mutante"}, "own_crop_not_planted"),
        ("trueque", AT_TOMATE | {"own_crop": "mutante"}, "own_crop_not_planted"),
    ],
)
def test_a_card_takes_exactly_its_own_fields_and_they_name_what_is_there(card, target, rule):
    table = plaga(hands=[card, ""], gardens=["tomate", "tomate"])

    assert table.refuses(card, **target) == rule


def test_a_seat_that_resigned_is_no_longer_a_rival():
    table = plaga(hands=["cambio_de_cesta", "", ""])

    table.resign(2)

    assert table.refuses("cambio_de_cesta", rival=2) == "rival_not_in_play"


def test_a_seat_uses_only_the_cards_that_it_holds():
    table = plaga(hands=["tomate oruga", "mazorca"])

    assert table.refuses("mazorca") == "card_not_in_hand"
    assert table.refuses_to_discard("mazorca") == "card_not_in_hand"
    assert table.refuses_to_discard("tomate tomate") == "card_not_in_hand"


@pytest.mark.parametrize("lot", ["", "tomate oruga cuervo urraca"])
def test_a_seat_composts_one_to_three_cards(lot):
    table = plaga(hands=["tomate oruga cuervo urraca", ""])

    assert table.refuses_to_discard(lot) == "compost_count"


def test_legal_moves_lists_each_play_and_each_distinct_lot_once_in_catalogue_order():
    table = plaga(hands=["oruga tomate oruga", "", ""], gardens=["", "tomate", "mazorca mutante"])

    assert table.legal_moves == [
        PlayCard("tomate"),
        PlayCard("oruga", rival=1, rival_crop="tomate"),
        PlayCard("oruga", rival=2, rival_crop="mutante"),
        CompostCards(cards("tomate")),
        CompostCards(cards("oruga")),
        CompostCards(cards("tomate oruga")),
        CompostCards(cards("oruga oruga")),
        CompostCards(cards("tomate oruga oruga")),
    ]


def test_null_means_absent():
    sent = b'{"type": "plaga.play", "card": "tomate", "rival": null, "own_crop": null}'

    assert read_json(sent, PlagaMove) == PlayCard("tomate")


@pytest.mark.parametrize(
    ("sent", "path"),
    [
        (b'{"type": "plaga.play", "card": "patata"}', "card"),
        (b'{"type": "plaga.play", "card": "oruga", "rival_crop": "oruga"}', "rival_crop"),
        (b'{"type": "plaga.play", "card": "oruga", "rival": -1}', "rival"),
        (b'{"type": "plaga.compost", "cards": ["tomate", "TOMATE"]}', "cards[1]"),
    ],
)
def test_what_names_no_card_crop_or_seat_is_not_a_move_at_all(sent, path):
    with pytest.raises(InvalidInput) as refusal:
        read_json(sent, PlagaMove)

    assert refusal.value.path == path
