import json
from itertools import islice

import msgspec
import pytest

from domain.games.cazador import CAZADOR
from domain.games.cazador.catalog import explain
from domain.games.cazador.deck import CazadorDeck
from domain.games.cazador.events import PhaseOpened, RompepelotasDrawn
from domain.games.cazador.options import BUILT_IN_DECK, CazadorOptions
from domain.games.cazador.simulation import playouts
from domain.masking import mask
from domain.rules import Voice
from domain.values import Words
from tests.domain.cazador.table import FOR_DEMONS, Cazador, deck_document, make_deck


def tell(events, deck, language, names=("Ana", "Beto")):
    voice = Voice(language, names, CazadorOptions(deck))
    return [CAZADOR.narrate(event, voice) for event in events]


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def test_a_duel_is_told_in_both_languages():
    table = Cazador(defeats=(0, 1), rompepelotas="truce").attack("13 52")

    assert tell(table.events, table.state.deck, "en") == [
        "Ana attacks with PUNCH against STAMINA.",
        "Ana rolls 1, 3 for PUNCH: power 3.",
        "Beto defends and rolls 5, 2 for STAMINA: power 5.",
        "Gato defeats Toro, 5 to 3: Beto takes the duel.",
        "Beto draws a ROMPEPELOTAS: Truce.",
        "Beto sends out Loro to attack, and Ana defends with Pato.",
    ]
    assert tell(table.events, table.state.deck, "es") == [
        "Ana ataca con PIÑA contra AGUANTE.",
        "Ana tira 1, 3 por PIÑA: poder 3.",
        "Beto se defiende y tira 5, 2 por AGUANTE: poder 5.",
        "Gato derrota a Toro, 5 a 3: el duelo es de Beto.",
        "Beto roba un ROMPEPELOTAS: Truce.",
        "Beto saca a pelear a Loro, y Ana se defiende con Pato.",
    ]


def test_a_hidden_draw_is_told_without_its_card():
    hidden = mask(RompepelotasDrawn(0, "truce", ("truce",), 1, 0), 1)

    assert tell([hidden], make_deck(), "en") == ["Ana draws a ROMPEPELOTAS."]


def test_braces_in_names_stay_text():
    document = deck_document()
    document["rompepelotas"][0]["name"] = "{who}"
    deck = msgspec.convert(document, CazadorDeck)
    used = Cazador(hands=["boost", ""]).use(0, "boost").events[0]

    assert tell([used], deck, "en", ("{card}", "{")) == ["{card} uses {who}."]


def test_every_event_but_a_change_of_phase_has_a_sentence_in_each_language():
    matches = islice(playouts(BUILT_IN_DECK, 1, 10_000), 100)
    events = [event for match in matches for event in match.events]
    assert set(map(type, events)) == set(CAZADOR.event_types)
    told = [event for event in events if not isinstance(event, PhaseOpened)]

    for seen in (told, [mask(event, None) for event in told]):
        for pair in zip(*(tell(seen, BUILT_IN_DECK, each) for each in ("es", "en")), strict=True):
            assert pair[0] != pair[1]
            assert all(sentence.endswith(".") and "None" not in sentence for sentence in pair)


def test_help_follows_from_a_function_and_its_phases():
    weaken = {"effect": "weaken", "amount": 3, "stat": "calentura", "phases": ["attack", "defend"]}

    (card,) = explain(make_deck("a b", {"hielo": weaken}))[2:]

    assert card.functions[0].en == (
        "The rival fighter loses 3 in TEMPER, down to 1. If it has rolled, its last dice go to "
        "match. Only before the first roll or between the two rolls."
    )
    assert card.functions[1] == Words(
        "El duelo termina ya mismo en empate. Solo antes de la primera tirada.",
        "The duel ends at once in a tie. Only before the first roll.",
    )


@pytest.mark.parametrize("language", ["es", "en"])
@pytest.mark.parametrize(
    "deck",
    [BUILT_IN_DECK, make_deck(), make_deck("a b", FOR_DEMONS)],
    ids=["built-in", "custom", "natures"],
)
def test_a_client_gets_the_servers_help_for_any_deck_from_the_catalogue_alone(deck, language):
    catalog, cards = as_json(CAZADOR.catalog), as_json(deck)
    templates = {name: words[language] for name, words in catalog["templates"].items()}

    def function_help(function):
        name = "_".join(filter(None, [function["effect"], function.get("whose")]))
        stat = catalog["stats"][function.get("stat") or "all"][language]
        text = templates[name].format(amount=function.get("amount"), stat=stat)
        if "nature" in function:
            others = {"weaken": "rival", "reroll_rival": "rival", "rescue": "rescued"}
            nature = catalog["natures"][function["nature"]][language]
            text = templates[f"nature_{others.get(name, 'own')}"].format(help=text, nature=nature)
        phases = [catalog["phases"][phase][language] for phase in function["phases"] or []]
        limited = templates["limited"].format(help=text, phases=templates["or"].join(phases))
        return limited if phases else text

    helps = [templates["character"].format(**character) for character in cards["characters"]]
    for card in cards["rompepelotas"]:
        first, second = map(function_help, card["functions"])
        helps.append(templates["rompepelotas"].format(first=first, second=second))

    assert helps == [card.help.said_in(language) for card in explain(deck)]


def test_the_catalogue_explains_every_card_and_says_that_the_deck_is_not_the_printed_one():
    catalog = CAZADOR.catalog
    cards = (*catalog.deck.characters, *catalog.deck.rompepelotas)

    assert [each.id for each in catalog.cards] == [each.id for each in cards]
    assert "not the printed" in catalog.notice.en
    assert "No es el mazo impreso" in catalog.notice.es
