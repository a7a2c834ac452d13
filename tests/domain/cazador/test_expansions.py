import json

import pytest

from app.cli.deck_balance import dominations, missing_natures
from domain.games.cazador import CAZADOR, CAZADOR_1
from domain.games.cazador.options import CazadorOptions
from domain.match.decide import settle_options
from domain.match.views import view
from domain.reading import convert
from domain.refusals import InvalidInput
from tapete import check_game
from tests.audit.recording import Recording, faults, resealed, verdict
from tests.domain.cazador.table import EARLY_TRUCE, EXAMPLE, FOR_DEMONS, deck_document, expansion

DECK = deck_document("toro gato", {"soga": EARLY_TRUCE})
CORSO = json.loads(EXAMPLE.read_bytes())


def settle(*expansions, deck=DECK):
    return settle_options(CAZADOR, {"deck": deck, "expansions": list(expansions)})


def ids(deck):
    return [" ".join(card["id"] for card in deck[each]) for each in ("characters", "rompepelotas")]


def crowd(prefix, size):
    return expansion(" ".join(f"{prefix}{number}" for number in range(size)))


def truces(size):
    return expansion(functions={f"r{number}": EARLY_TRUCE for number in range(size)})


def test_the_cards_are_recorded_at_the_end_of_the_deck_and_an_expansion_by_its_name():
    settled = settle(
        expansion("pato", name=" Uno "),
        expansion(functions={"piola": EARLY_TRUCE}, name="Dos"),
        expansion("loro mono oso", {"hilo": EARLY_TRUCE}, name="Tres"),
    )

    assert ids(settled["deck"]) == ["toro gato pato loro mono oso", "soga piola hilo"]
    assert settled["expansions"] == [{"name": "Uno"}, {"name": "Dos"}, {"name": "Tres"}]
    assert settle_options(CAZADOR, settled) == settled


def test_an_expansion_may_make_an_odd_deck_even():
    settled = settle(expansion("pato"), deck=deck_document("toro gato loro"))

    assert ids(settled["deck"])[0] == "toro gato loro pato"


def test_no_expansions_and_no_list_are_the_same_however_they_are_said():
    plain = settle_options(CAZADOR, {"deck": DECK})

    assert settle() == settle_options(CAZADOR, {"deck": DECK, "expansions": None}) == plain
    for nothing in (None, []):
        assert settle(expansion("a b") | {"rompepelotas": nothing}) == settle(expansion("a b"))


def test_expansions_may_fill_the_deck_to_its_limits():
    deck = settle(crowd("a", 99), crowd("b", 99), truces(63))["deck"]

    assert (len(deck["characters"]), len(deck["rompepelotas"])) == (200, 64)


@pytest.mark.parametrize(
    ("expansions", "path", "english", "spanish"),
    [
        (
            [expansion("a b"), expansion("gato c")],
            "[1].characters[0].id",
            'characters[1] of "Prueba" is "gato" too',
            'characters[1] de "Prueba" también es "gato"',
        ),
        ([expansion("a b")] * 2, "[1].characters[0].id", 'of "Anexo" is "a"', 'de "Anexo"'),
        ([expansion("a a")], "[0].characters[1].id", 'characters[0] is "a"', "un id único"),
        ([expansion("a soga")], "[0].characters[1].id", "rompepelotas[0] of", "un id único"),
        ([expansion("a"), expansion("b c")], "[0].characters", "in all, not 5", "en total, no 5"),
        ([crowd("a", 198), crowd("b", 2)], "[1].characters", "make 202", "como mucho 200"),
        ([truces(64)], "[0].rompepelotas", "make 65", "como mucho 64"),
        ([{"name": "x"}] * 17, "", "0 to 16", "0 a 16"),
        (["Anexo"], "[0]", "an object", "un objeto"),
        ([{"characters": []}], "[0].name", "required", "obligatorio"),
        ([expansion("a b", name=" ")], "[0].name", "1 to 64", "de 1 a 64"),
        ([{"name": "x", "cards": []}], "[0].cards", "unknown field", "campo desconocido"),
        ([expansion("a b:22227")], "[0].characters[1].coma_alcoholico", "1 to 6", "de 1 a 6"),
        ([expansion("a b::\x00")], "[0].characters[1].nature", "control", "de control"),
        (
            [expansion(functions={"r": [EARLY_TRUCE]})],
            "[0].rompepelotas[0].functions",
            "exactly 2",
            "exactamente 2",
        ),
    ],
)
def test_a_bad_expansion_is_refused_by_its_field(expansions, path, english, spanish):
    with pytest.raises(InvalidInput) as refused:
        settle(*expansions)

    assert refused.value.path == f"options.expansions{path}"
    assert english in refused.value.problem
    assert spanish in refused.value.spanish_problem


def test_our_example_is_dealt_with_the_built_in_deck_and_named_in_the_view():
    seen = view(Recording("cazador", options={"expansions": [CORSO]}).start().match, None)

    assert seen.options == {"deck_name": "Villa Despelote", "expansions": ["Noche de Corso"]}
    assert [seat.pile for seat in seen.table.seats] == [13, 13]
    assert seen.table.rompepelotas_deck == 11


def test_our_example_asks_only_for_natures_in_play_and_outclasses_nobody():
    deck = convert(settle(CORSO, deck=None), CazadorOptions).deck

    assert all(any(each.nature for each in card.functions) for card in deck.rompepelotas[8:])
    assert missing_natures(deck) == dominations(deck) == ()


@pytest.mark.slow
def test_the_game_passes_its_check_with_natures():
    added = expansion("a::demonio b::demonio c::demonio d e f", FOR_DEMONS)

    check_game(CAZADOR, options={"deck": DECK, "expansions": [added]})


@pytest.mark.parametrize("options", [{}, {"deck": deck_document()}])
def test_without_expansions_or_natures_both_versions_record_the_same(options):
    settled = settle_options(CAZADOR_1, options)

    assert settle_options(CAZADOR, options) == settle_options(CAZADOR, settled) == settled


@pytest.mark.parametrize(
    ("options", "path"),
    [
        ({"expansions": [CORSO]}, "options.expansions"),
        ({"deck": deck_document(functions=FOR_DEMONS)}, "options.deck.rompepelotas"),
    ],
)
def test_version_1_takes_neither_expansions_nor_natures_even_in_an_export(options, path):
    with pytest.raises(InvalidInput) as refused:
        settle_options(CAZADOR_1, options)
    export = Recording("cazador", options=options).start().play().export()
    opening = export["entries"][0]
    opening["command"]["rules_version"] = opening["events"][0]["rules_version"] = 1

    assert refused.value.path == path
    assert faults(verdict(resealed(export)))["rules"] == 1
