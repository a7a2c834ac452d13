import json
from collections import Counter

import msgspec

from domain.games.plaga import PLAGA
from tests.domain.plaga.given import plaga


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def test_a_seat_sees_its_hand_the_gardens_the_whole_compost_and_otherwise_only_counts():
    table = plaga(
        hands=["trueque vendaval", "urraca mazorca oruga"],
        gardens=["tomate+remedio_abuela", ""],
        compost="cuervo tomate",
        turn=1,
    )
    tomato = {"crop": "tomate", "state": "protected", "pest": None, "remedies": ["remedio_abuela"]}
    public = {
        "game": "plaga",
        "turn": 1,
        "extra_play": False,
        "deck": 20,
        "compost": ["cuervo", "tomate"],
        "seats": [{"cards": 2, "garden": [tomato]}, {"cards": 3, "garden": []}],
    }

    assert as_json(PLAGA.view(table.state, 1)) == public | {"hand": ["mazorca", "oruga", "urraca"]}
    assert as_json(PLAGA.view(table.state, None)) == public | {"hand": None}


def test_the_catalogue_lists_the_70_cards_in_the_order_that_the_shuffle_starts_from():
    cards = PLAGA.catalog.cards

    assert " ".join(f"{card.id}:{card.copies}" for card in cards) == (
        "tomate:5 berenjena:5 mazorca:5 brocoli:5 mutante:2 "
        "oruga:3 escarabajo:3 cuervo:3 caracol:3 langosta:2 "
        "remedio_tomate:4 remedio_berenjena:4 remedio_mazorca:4 remedio_brocoli:4 remedio_abuela:2 "
        "urraca:1 rebrote:2 cambio_de_cesta:1 abono_turbo:2 chaparron:1 mariquitas:1 trueque:2 "
        "cambio_de_huerto:1 vendaval:1 carretilla:2 tirachinas:2"
    )
    kinds = Counter(card.kind for card in cards for _ in range(card.copies))
    assert kinds == {"crop": 22, "pest": 14, "remedy": 18, "trick": 16}


def test_the_catalogue_says_where_a_card_goes_and_explains_it_in_both_languages():
    assert as_json(PLAGA.catalog.cards[5]) == {
        "id": "oruga",
        "kind": "pest",
        "copies": 3,
        "name": {"es": "Oruga", "en": "Caterpillar"},
        "help": {
            "es": "Va sobre una hortaliza (Tomate o Mutante) de un rival: la deja plagada, le "
            "quita el remedio o, si tenía bicho, la arranca.",
            "en": "Goes on a crop (Tomato or Mutant) of a rival's: it infests it, strips its "
            "remedy or, as a second pest, uproots it.",
        },
        "goes_on": ["tomate", "mutante"],
        "fields": ["rival", "rival_crop"],
    }


def test_the_catalogue_is_enough_to_tell_who_is_about_to_harvest():
    healthy = [state.id for state in PLAGA.catalog.crop_states if state.healthy]

    assert (healthy, PLAGA.catalog.crops_to_harvest) == (["bare", "protected", "greenhouse"], 4)
