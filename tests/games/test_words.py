import dataclasses
import re
from random import Random

import msgspec
import pytest

from domain.forms import Offer
from domain.games import CAZADOR, PLAGA
from domain.words import describe, narrate
from tapete import NoOptions, OfflineMatch, Voice
from tests.domain.plaga.given import plaga
from tests.games.tutorial import tutorial

PUJA = tutorial()


def voice(language, you=0):
    return Voice(language, ("Ana", "Beto"), NoOptions(), you)


def test_a_plaga_table_and_its_moves_are_told_in_both_languages():
    state = plaga(hands=["cuervo", "oruga"], gardens=["tomate+remedio_abuela", "mazorca"]).state
    table, moves = PLAGA.view(state, 0), Offer(PLAGA.legal_moves(state, 0))

    english, spanish = (describe(PLAGA, table, moves, voice(each)) for each in ("en", "es"))

    assert english.moves == ("Send the Crow at Beto's Corn", "Compost Crow")
    assert spanish.moves == ("Soltar Cuervo en Mazorca de Beto", "Tirar al compost Cuervo")
    assert english.table[-4:] == (
        "Ana: Tomato (protected: Grandma's remedy).",
        "Beto: Corn.",
        "Your hand: Crow.",
        "It is Ana's turn.",
    )
    assert "Ana: Tomate (protegida: Remedio de la abuela)." in spanish.table


@pytest.mark.parametrize("game", ["plaga", "cazador"])
def test_every_move_has_words_of_its_own_that_need_no_number(game):
    random = Random(0)
    for seed in range(8):
        match = OfflineMatch(game, seed=seed)
        while match.awaiting:
            seat = match.awaiting[0]
            spanish, english = (match.view(seat, each)["words"] for each in ("es", "en"))
            for one, other in zip(spanish["moves"], english["moves"], strict=True):
                assert one != other
                assert not re.search(r"None|\{|_|\(\d+\)$", f"{one} {other}")
            match.step(seat, match.bot_move(seat, "easy", random))


def test_spanish_keeps_to_the_rulebook_and_to_tu():
    catalogs = msgspec.json.encode([PLAGA.catalog, CAZADOR.catalog]).decode()
    rules = [*PLAGA.rules, *CAZADOR.rules]

    assert all(rule.spanish != rule.sentence for rule in rules)
    assert not re.search(
        r"cultivo|plagas?\b|és\b|Elegí", catalogs + str([r.spanish for r in rules])
    )


def test_every_nature_of_the_built_in_deck_has_its_english():
    natures = {character.nature for character in CAZADOR.catalog.deck.characters}

    assert natures == set(CAZADOR.catalog.natures)


def test_a_game_with_no_words_has_its_fields_spelled_out():
    words = describe(PUJA.GAME, PUJA.Table(2, (1, 0), (7, 9)), Offer([PUJA.Bid(7)]), voice("es"))

    assert words.table == ("Prize: 2.", "Points: 1, 0.", "Hand: 7, 9.")
    assert words.moves == ("Bid: card 7",)
    assert narrate(PUJA.GAME, PUJA.BidMade(1, None), voice("en")) == "Bid made: Beto."


def test_moves_that_a_game_tells_alike_are_numbered():
    texts = ["Bid", "Bid", "Bid (2)", "Pass"]
    game = dataclasses.replace(PUJA.GAME, describe_move=lambda move, *_: texts[move.card])

    words = describe(game, PUJA.Table(1, (), ()), Offer([*map(PUJA.Bid, range(4))]), voice("en"))

    assert (words.moves[0], words.moves[3], len(set(words.moves))) == ("Bid (1)", "Pass", 4)
