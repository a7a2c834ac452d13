"""CAZADOR's expansions in the picker, and natures on the table."""

import json

import pytest
from playwright.sync_api import expect

from domain.games.cazador.catalog import explain
from tests.domain.cazador.table import EXAMPLE, FOR_DEMONS, deck_document, expansion, make_deck
from tests.web.browser import TINY
from tests.web.playing import SHORT_DECK, load_deck
from tests.web.positions import reach

PAIR = json.dumps(expansion("pato loro", name="<i>Dúo</i>"), indent=2, ensure_ascii=False)
# Nothing can drive the system's picker, so this one picks files of the browser's own disk.
SAVE = """async (texts) => {
  const disk = await navigator.storage.getDirectory();
  const handles = await Promise.all(texts.map(async (text, index) => {
    const handle = await disk.getFileHandle(`${index + 1}.json`, { create: true });
    await new Blob([text]).stream().pipeTo(await handle.createWritable());
    return handle;
  }));
  window.showOpenFilePicker = async ({ multiple }) => (multiple ? handles : handles.slice(0, 1));
}"""


def load_expansions(person, *contents):
    files = [
        {"name": f"{number}.json", "mimeType": "application/json", "buffer": content}
        for number, content in enumerate(contents, 1)
    ]
    person.page.locator("#expansions").set_input_files(files)


def test_expansions_join_our_deck_however_an_editor_saved_them(newcomer, api):
    person = newcomer(device=TINY).open("new/cazador/online")
    windows = PAIR.replace("\n", "\r\n").encode("utf-16")

    load_expansions(person, EXAMPLE.read_text("utf-8").encode("utf-8-sig"), windows)
    assert person.faults_on_screen() == []
    person.tap("Create the room")

    expect(person.page.locator(".lobby")).to_contain_text("Noche de Corso · <i>Dúo</i>")
    assert len(api.log(person.match)[0]["events"][0]["options"]["deck"]["characters"]) == 30


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_fault_names_the_file_that_has_it(newcomer, language):
    person = newcomer(device=TINY, locale=language).open("new/cazador/bot")
    play, column = {"en": ("Play", 1), "es": ("Jugar", 2)}[language]
    faults = [
        (
            PAIR.replace('"pato"', '"c0"'),
            "2.json: characters[0].id: a unique",
            "2.json: characters[0].id: un id",
        ),
        (
            PAIR.replace('"pato",', '"pato"'),
            "2.json: not valid JSON at line 6, column 7",
            "2.json: JSON no válido en la línea 6, columna 7",
        ),
        (PAIR[:-1], "2.json: not valid JSON", "2.json: JSON no válido"),
        (f"{PAIR},{PAIR}", "2.json: not valid JSON", "2.json: JSON no válido"),
        ("[]", "2.json is not an expansion", "2.json no es una expansión"),
    ]
    load_deck(person)

    for fault in faults:
        load_expansions(person, EXAMPLE.read_bytes(), fault[0].encode(), b'{"name": "x"}')
        with person.expecting_errors("400"):
            expect(person.tap(play).notice).to_contain_text(fault[column])
        expect(person.notice).not_to_contain_text("1.json")
        assert person.overflow() == []
    load_deck(person, json.dumps(SHORT_DECK | {"name": " "}).encode())
    load_expansions(person, PAIR.encode())
    with person.expecting_errors("400"):
        expect(person.tap(play).notice).to_contain_text("mazo.json: name:")


def test_expansions_picked_with_handles_are_read_again_once_corrected(newcomer):
    person = newcomer(fresh=True).open("new/cazador/bot")
    person.page.evaluate(SAVE, [EXAMPLE.read_text("utf-8"), "{,}"])
    person.click("#expansions").page.wait_for_function("() => expansions.files.length === 2")

    with person.expecting_errors("400"):
        expect(person.tap("Play").notice).to_contain_text(
            "2.json: not valid JSON at line 1, column 2"
        )
    person.page.evaluate(SAVE, [EXAMPLE.read_text("utf-8"), PAIR])

    rules = person.tap("Play").sees(".duel").tap("Rules").page.locator("#rules")
    expect(rules).to_contain_text("Villa Despelote + Noche de Corso + <i>Dúo</i>")


@pytest.mark.parametrize(("language", "rules"), [("en", "Rules"), ("es", "Reglas")])
def test_the_cards_say_what_the_server_says_of_natures(newcomer, api, language, rules):
    odd = [{"effect": "truce", "nature": "DEIDAD"}, {"effect": "rescue", "nature": "<b>Bicho</b>"}]
    cards = "a b", FOR_DEMONS | {"odd": odd}
    ana, beto = api.players(2)
    view = api.started(ana, beto, game="cazador", options={"deck": deck_document(*cards)})

    person = newcomer(locale=language).become(ana).sit(view).tap(rules)

    helps = [
        each.said_in(language) for card in explain(make_deck(*cards)) for each in card.functions
    ]
    expect(person.page.locator("#rules .function")).to_have_text(helps)


def test_a_small_phone_shows_the_natures_and_offers_only_what_they_allow(newcomer, api):
    boosts = [{"effect": "boost", "amount": 1, "nature": each} for each in ("demonio", "Humano")]
    deck = deck_document("a b c d e f g h", {"soga": boosts})
    player, view = reach(
        api, api.players(2), lambda view: view["table"]["hand"], "cazador", options={"deck": deck}
    )
    person = newcomer(device=TINY).become(player).sit(view)

    uses = person.click(person.hand.first).page.locator(".use")

    expect(person.page.locator(".corner .band:visible")).to_have_text(["human", "human"])
    expect(uses.first).to_be_disabled()
    person.click(uses.last)
    assert api.view(view["id"])["table"]["discards"] == ["soga"]
