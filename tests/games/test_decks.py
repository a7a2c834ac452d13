"""The pictures of the Spanish and French decks."""

import re
from xml.etree import ElementTree

import tapete
from app.features.games.decks import CARDS

SPANISH = [f"spanish/{suit}" for suit in ("oros", "copas", "espadas", "bastos")]
FRENCH = [f"french/{suit}" for suit in ("clubs", "diamonds", "hearts", "spades")]
SHAPES = {"svg", "defs", "g", "use", "pattern", "path", "rect", "circle", "ellipse"}


def test_each_deck_has_its_cards_a_joker_and_a_back():
    assert set(CARDS) == {
        *(f"{suit}-{rank}.svg" for suit in SPANISH for rank in range(1, 13)),
        *(f"{suit}-{rank}.svg" for suit in FRENCH for rank in range(1, 14)),
        *(f"{deck}/{name}.svg" for deck in ("spanish", "french") for name in ("joker", "back")),
    }


def test_they_are_the_pictures_that_a_layout_names():
    assert set(CARDS) == tapete.SPANISH.pictures | tapete.FRENCH.pictures


def test_a_card_is_a_small_svg_of_the_common_size():
    for name, draw in CARDS.items():
        root = ElementTree.fromstring(draw())
        assert root.tag == "{http://www.w3.org/2000/svg}svg", name
        assert [root.get(key) for key in ("viewBox", "width", "height")] == [
            "0 0 200 300",
            "200",
            "300",
        ], name
        assert len(draw().encode()) < 8000, name


def test_a_card_needs_no_font_style_or_other_file():
    for name, draw in CARDS.items():
        elements = list(ElementTree.fromstring(draw()).iter())
        assert {element.tag.partition("}")[2] for element in elements} <= SHAPES, name
        assert not any("style" in element.attrib for element in elements), name
        ids = [f"#{element.get('id')}" for element in elements if element.get("id")]
        assert len(ids) == len(set(ids)), name
        assert set(re.findall(r'(?:href="|url\()([^")]*)', draw())) <= set(ids), name


def test_no_two_cards_are_alike():
    assert len({draw() for draw in CARDS.values()}) == len(CARDS)


def test_a_number_card_has_that_many_pips():
    for suit in SPANISH + FRENCH:
        for rank in range(1, 11 if suit in FRENCH else 10):
            pips = ElementTree.fromstring(CARDS[f"{suit}-{rank}.svg"]()).find(".//*[@id='pips']")
            assert len(pips) == len({pip.get("transform") for pip in pips}) == rank, (suit, rank)
