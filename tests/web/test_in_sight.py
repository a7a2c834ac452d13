"""A player can see what happened, and what a decision needs."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.games.installing import examples_on
from tests.support.api import Api
from tests.web.browser import DESKTOP, PHONE, SIDEWAYS, SMALL, TALLER, TINY
from tests.web.conditions import AT_ITS_WORST, everywhere, under
from tests.web.playing import SHORT_DECK, load_deck, play
from tests.web.positions import CROPS, open_duel, plays, reach, ripe_seats

# Those that are off the screen, or under something else, at their top or their bottom.
HIDDEN = """(all) => all.filter((each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  const at = (down) => document.elementFromPoint(x + width / 2, y + down);
  return !each.contains(at(3)) || !each.contains(at(height - 3));
}).map((each) => each.className)"""
# Nothing can drive the system's picker, so this one picks a file of the browser's own disk.
SAVE_DECK = """async (text) => {
  const disk = await navigator.storage.getDirectory();
  const handle = await disk.getFileHandle("mazo.json", { create: true });
  await new Blob([text]).stream().pipeTo(await handle.createWritable());
  window.showOpenFilePicker = async () => [handle];
}"""
COUNT_FLIGHTS = """() => {
  window.flown = [];
  const note = (changes) => flown.push(...changes.flatMap((change) => [...change.addedNodes]));
  new MutationObserver(note).observe(document.documentElement, { childList: true });
}"""


def out_of_sight(person, selector):
    found = {}
    for device in (TINY, SMALL, TALLER, SIDEWAYS, DESKTOP):
        parts = person.resize(device).page.locator(selector)
        assert parts.count()
        if hidden := parts.evaluate_all(HIDDEN):
            found[device["viewport"]["width"]] = hidden
    return found


@under(AT_ITS_WORST)
def test_three_gardens_and_the_hand_are_all_in_sight(newcomer, api):
    player, view = reach(api, api.players(3), bool)

    person = newcomer().become(player).sit(view)

    assert out_of_sight(person, ".garden, .hand .card, .dock .button") == {}
    sizes = (
        person.resize(TINY)
        .page.locator(".hand .title")
        .evaluate_all("all => all.map((title) => parseFloat(getComputedStyle(title).fontSize))")
    )
    assert min(sizes) >= 12


@under(AT_ITS_WORST)
def test_the_dice_and_the_values_are_in_sight_beside_the_hand(newcomer, api, players):
    player, view = reach(api, players, open_duel, "cazador")

    person = newcomer().become(player).sit(view)

    assert out_of_sight(person, ".dice, .corner dl, .hand .card, .moves .button") == {}


def test_a_hand_of_five_rompepelotas_is_all_in_sight(newcomer, api, players):
    def holds_five(view):
        return view["table"]["phase"] == "respond" and len(view["table"]["hand"]) == 5

    player, view = reach(api, players, holds_five, "cazador")

    assert out_of_sight(newcomer().become(player).sit(view), ".hand .card") == {}


def test_among_six_gardens_the_one_about_to_harvest_is_in_sight(newcomer, api):
    def last_rival_is_ripe(view):
        return ripe_seats(view) == [(view["you"] - 1) % 6]

    player, view = reach(api, api.players(6), last_rival_is_ripe)

    person = newcomer().become(player).sit(view)

    assert out_of_sight(person, ".garden.ripe, .garden.own, .hand .card") == {}


def test_a_stamp_covers_no_name(newcomer, api, players):
    player, view = reach(api, players, open_duel, "cazador")
    person = newcomer().become(player).sit(view)

    while view["table"]["phase"] == "respond":
        view = players[view["awaiting"][0]].command(view["id"], "cazador.pass")["view"]

    person.sees_version(view["version"])
    for device in (TINY, SMALL, TALLER, PHONE, DESKTOP):
        for side in person.resize(device).page.locator(".side:has(.stamp)").all():
            stamp, name = (side.locator(each).bounding_box() for each in (".stamp", ".title"))
            assert stamp["y"] + stamp["height"] <= name["y"] + 4, device


def test_the_first_way_to_play_is_in_sight_on_the_smallest_phone(newcomer):
    person = newcomer(device=TINY).open()

    expect(person.page.get_by_role("link", name="Against a bot").first).to_be_in_viewport(ratio=1)


def test_large_text_leaves_the_hand_within_reach(newcomer, api, turn):
    player, view = turn
    person = newcomer(device=SMALL, fresh=True).become(player).sit(view)
    person.page.evaluate("document.documentElement.style.fontSize = '150%'")

    assert person.overflow() == []
    person.tap("Compost…").click(person.hand.last).click(".holding .primary")

    assert person.version == view["version"] + 1
    assert person.open().overflow() == []


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_card_flies_to_its_bed_which_is_marked_until_i_move(newcomer, api, players, motion):
    def crops(view):
        return [move for move in plays(view) if move["card"] in CROPS]

    def plants_draws_and_passes_the_turn(view):
        """A hand of four draws nothing, and a rival with no cards loses the turn."""
        held = [seat["cards"] for seat in view["table"]["seats"]]
        return crops(view) and held[view["you"]] <= 3 and held[1 - view["you"]]

    mover, view = reach(api, players, plants_draws_and_passes_the_turn)
    [watcher] = [player for player in players if player is not mover]
    person = newcomer(reduced_motion=motion).become(watcher).sit(view)
    person.page.evaluate(COUNT_FLIGHTS)

    move = crops(view)[0]
    view = mover.command(view["id"], move)["view"]

    flown = person.sees_version(view["version"]).page.evaluate(
        "flown.map((card) => card.firstElementChild.className)"
    )
    assert flown[:2] == ([] if motion == "reduce" else ["card crop", "card back plaga"])
    bed = f".changed[data-spot=bed-{view['you']}-{move['card']}]"
    person.sees(bed).reload().sees(bed)
    person.tap("Compost…").click(person.hand.first).click(".holding .primary")
    assert person.page.locator(".plot.changed").count() == 0


@everywhere
def test_a_tap_tells_a_crops_remedy_and_why_a_card_is_idle(newcomer, api, players):
    def idle_crops(view):
        playable = {move.get("card") for move in view["legal_moves"]}
        return [card for card in view["table"]["hand"] if card in CROPS and card not in playable]

    def wanted(view):
        plots = [plot for seat in view["table"]["seats"] for plot in seat["garden"]]
        return idle_crops(view) and any(plot["state"] == "protected" for plot in plots)

    player, view = reach(api, players, wanted)
    person = newcomer().become(player).sit(view)
    guide = person.page.locator(".guide")

    person.click(".garden .protected >> nth=0")
    expect(guide).to_contain_text(re.compile(r"Protected \(.* remedy\)"))
    person.pick(view, idle_crops(view)[0])
    expect(guide).to_contain_text("You already grow this crop.")


@everywhere
def test_a_decks_fault_is_told_by_its_line_or_card_in_spanish(newcomer, tmp_path):
    person = newcomer(locale="es-AR").open("new/cazador/bot")
    text, file = json.dumps(SHORT_DECK, indent=2), tmp_path / "mazo.json"
    faults = {
        text.replace('"c0",', '"c0"'): "línea 6, columna 7",
        '{"name": "Mazo" "characters": []}': "línea 1, columna 17",
        text.replace('"pina": 2,', '"pina": 2, "pina": 3,'): "más de una vez",
        text.replace('"pina": 2', '"pina": 7'): "<u>Ñato</u> 1",
    }

    for content, told in faults.items():
        file.write_text(content)
        person.page.locator("#deck").set_input_files(file)
        with person.expecting_errors("400"):
            expect(person.tap("Jugar").notice).to_contain_text(told)

    file.write_text(text + "\n")
    # As in any browser but Chromium.
    person.page.evaluate("window.showOpenFilePicker = undefined")
    with person.page.expect_file_chooser() as chooser:
        expect(person.tap("Jugar").notice).to_contain_text("mazo.json ha cambiado")
    chooser.value.set_files(file)
    person.tap("Jugar").sees(".duel")


def test_a_deck_picked_with_a_handle_is_read_again_once_corrected(newcomer):
    person = newcomer(device=DESKTOP, fresh=True).open("new/cazador/bot")
    person.page.evaluate(SAVE_DECK, "{,}")

    with person.expecting_errors("400"):
        expect(person.click("#deck").tap("Play").notice).to_contain_text("line 1, column 2")
    person.page.evaluate(SAVE_DECK, json.dumps(SHORT_DECK))

    person.tap("Play").sees(".duel")


def test_an_edited_card_loses_our_portrait(newcomer, api):
    deck = api.get("/v1/games/cazador").json()["catalog"]["deck"]
    deck["characters"][0]["name"] = "Mi Tía"
    person = newcomer().open("new/cazador/local")
    load_deck(person, json.dumps(deck).encode())

    cards = person.tap("Play").tap("Rules").page.locator("#rules .character")

    expect(cards.locator(".picture:not(:has(svg))")).to_have_text(["T"])
    expect(cards.locator(".band", has_text=re.compile("^demon$"))).to_have_count(6)


def test_a_game_with_no_layout_is_played_by_its_words(newcomer, start_server, tmp_path):
    installed = examples_on(tmp_path, brisca="tests.games.examples:PLAIN_BRISCA")
    server = start_server(env={"PYTHONPATH": installed})
    person = newcomer(server.url, device=TINY, reduced_motion="no-preference")
    person.open().choose("brisca", "Against a bot")
    person.page.get_by_label("Rivals").select_option(label="3 bots")
    person.tap("Play").page.evaluate(COUNT_FLIGHTS)

    with Api(server.url) as api:
        play(api, [person], moves=0)
        card = person.page.locator(".options button").first.inner_text().removeprefix("Play the ")
        # Whoever ends a trick and takes it leads the next, with nothing new to see.
        while api.log(play(api, [person], moves=1)["id"])[-1]["seat"] == 0:
            pass
        assert card in person.page.evaluate("flown.map((card) => card.textContent)")
        person.page.emulate_media(reduced_motion="reduce")
        assert out_of_sight(person, ".slate li:first-child, .slate li:has-text('has played')") == {}
        person.resize(TINY)
        assert person.sees(".slate .changed .fresh").faults_on_screen() == []
        result = play(api, [person])["result"]

    told = "You win!" if 0 in result["winners"] else " win" if result["winners"] else "A draw"
    expect(person.page.locator(".aftermath .lead")).to_contain_text(told)
    expect(person.page.locator(".company .final")).to_have_text(list(map(str, result["scores"])))
    person.tap("Audit").reads("Every check that was made holds").tap("Close").tap("Replay")
    person.tap("Step forward").sees(".slate .changed").tap("Español").reads("Equipo 2")
