import pytest

from domain.games.plaga import PLAGA, events
from domain.masking import mask
from domain.rules import NoOptions, Voice
from tests.domain.plaga.given import cards, plaga, plot


def told(happened, language="en", to=None, names=("Ana", "Beto")):
    voice = Voice(language, names, NoOptions())
    return [PLAGA.narrate(mask(event, to), voice) for event in happened]


def test_a_turn_is_told_in_spanish_and_in_english():
    table = plaga(hands=["oruga mazorca urraca", ""], gardens=["", "tomate+langosta"])

    table.play("oruga", rival=1, rival_crop="tomate")

    assert told(table.events, "es") == [
        "Ana juega Oruga.",
        "Ana arranca la hortaliza Tomate de Beto y se la queda.",
        "Ana roba una carta.",
        "Turno de Beto.",
    ]
    assert told(table.events, "en") == [
        "Ana plays Caterpillar.",
        "Ana uproots Beto's Tomato and keeps it.",
        "Ana draws a card.",
        "It is Beto's turn.",
    ]


@pytest.mark.parametrize(
    ("to", "sentence"),
    [
        (0, "Ana draws Tomato, Crow and Magpie."),
        (1, "Ana draws 3 cards."),
        (None, "Ana draws 3 cards."),
    ],
)
def test_drawn_cards_are_named_only_to_the_seat_that_drew_them(to, sentence):
    drawn = events.CardsDrawn(0, 3, cards("tomate cuervo urraca"), 3, 10)

    assert told([drawn], to=to) == [sentence]


@pytest.mark.parametrize(
    ("to", "sentence"),
    [
        (0, "Ana swaps hands with Beto, giving nothing for Tomato and Crow."),
        (1, "Ana swaps hands with Beto, giving nothing for Tomato and Crow."),
        (None, "Ana swaps hands with Beto."),
    ],
)
def test_swapped_hands_are_named_only_to_the_two_seats(to, sentence):
    swapped = events.HandsExchanged(0, 1, 2, 0, (), cards("tomate cuervo"))

    assert told([swapped], to=to) == [sentence]


def test_a_name_is_text_and_never_a_template():
    carted = events.CropCarted(0, 1, plot("tomate"))

    assert told([carted], names=("{rival}", "{0.x}")) == ["{rival} carts off {0.x}'s Tomato."]
