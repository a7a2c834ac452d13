"""What each game's table shows, and what can be done at it."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.browser import DESKTOP, SIDEWAYS
from tests.web.playing import CONTINUE, SHORT_DECK, load_deck
from tests.web.positions import lively_gardens, open_duel, plays, reach, ripe_seats

# In the order of a garden's beds.
CROPS = ("tomate", "berenjena", "mazorca", "brocoli", "mutante")


def bed(person, view, seat, crop):
    garden = person.page.get_by_role("group", name=f"{view['seats'][seat]['name']}'s garden")
    return garden.locator(".plot").nth(CROPS.index(crop))


def last_command(api, player, view):
    """Only an export shows commands, so the match is ended if that move did not end it."""
    if api.view(view["id"])["status"] == "playing":
        player.command(view["id"], "resign")
    return api.get(f"/v1/matches/{view['id']}/export").json()["entries"][view["version"]]["command"]


def test_the_gardens_show_states_targets_and_who_is_about_to_harvest(newcomer, api):
    player, view = reach(api, api.players(4), lively_gardens)
    person = newcomer().become(player).sit(view)
    card = plays(view, "rival", "rival_crop")[0]["card"]

    for seat, side in enumerate(view["table"]["seats"]):
        for plot in side["garden"]:
            signs = [".badge:not(.with) .drawing:not(.shield)", ".shield", "svg.glass"]
            shown = [bed(person, view, seat, plot["crop"]).locator(sign).count() for sign in signs]
            states = ("infested", "protected", "greenhouse")
            assert shown == [plot["state"] == state for state in states]
    names = [view["seats"][seat]["name"] for seat in ripe_seats(view) if seat != view["you"]]
    expect(person.page.locator(".warning:not(.hopeful)")).to_have_text(
        re.compile(f"^{'(, | and )'.join(names)} will harvest next turn")
    )
    person.pick(view, card)
    legal = [move for move in plays(view, "rival", "rival_crop") if move["card"] == card]
    expect(person.page.locator(".target")).to_have_count(len(legal))
    for move in legal:
        expect(bed(person, view, move["rival"], move["rival_crop"])).to_contain_class("target")


def test_two_rivals_about_to_harvest_share_one_warning(newcomer, api):
    def ripe_rivals(view):
        return [view["seats"][seat]["name"] for seat in ripe_seats(view) if seat != view["you"]]

    player, view = reach(api, api.players(6), lambda view: len(ripe_rivals(view)) == 2)
    person = newcomer(device=SIDEWAYS).become(player).sit(view)

    person.reads(" and ".join(ripe_rivals(view)) + " will harvest")
    expect(person.page.locator(".holding .button")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    "fields",
    [("own_crop",), ("rival",), ("rival", "rival_crop"), ("own_crop", "rival", "rival_crop")],
    ids="+".join,
)
def test_a_card_and_its_targets_make_the_move(newcomer, api, fields):
    player, view = reach(api, api.players(2), lambda view: plays(view, *fields))
    move = plays(view, *fields)[-1]
    person = newcomer().become(player).sit(view).pick(view, move["card"])

    if move["own_crop"]:
        person.click(bed(person, view, view["you"], move["own_crop"]))
    if move["rival_crop"]:
        person.click(bed(person, view, move["rival"], move["rival_crop"]))
    elif move["rival"] is not None:
        person.tap(f"Choose {view['seats'][move['rival']]['name']}")

    assert last_command(api, player, view) == move


def test_a_card_that_cannot_be_played_says_so(newcomer, api):
    def idle_cards(view):
        playable = {move.get("card") for move in view["legal_moves"]}
        return [card for card in view["table"]["hand"] if card not in playable]

    player, view = reach(api, api.players(2), idle_cards)

    person = newcomer().become(player).sit(view)

    expect(person.button(re.compile("cannot be played now"))).to_have_count(len(idle_cards(view)))
    assert person.faults_on_screen() == []


def test_a_hand_of_four_cards_is_all_in_sight_on_a_phone(newcomer, api):
    player, view = reach(api, api.players(2), lambda view: len(view["table"]["hand"]) == 4)

    person = newcomer().become(player).sit(view)

    expect(person.hand.nth(0)).to_be_in_viewport(ratio=0.95)
    expect(person.hand.nth(3)).to_be_in_viewport(ratio=0.95)


def test_cards_go_on_the_compost_in_the_order_tapped(newcomer, api):
    player, view = reach(api, api.players(2), lambda view: len(set(view["table"]["hand"])) == 3)
    first, _, last = view["table"]["hand"]
    person = newcomer().become(player).sit(view).tap("Compost…")

    expect(person.button("Throw 0")).to_be_disabled()
    person.pick(view, last).pick(view, first).tap("Throw 2")

    assert last_command(api, player, view)["cards"] == [last, first]


@pytest.mark.parametrize("game", ["plaga", "cazador"])
def test_a_keyboard_alone_plays_turn_after_turn(newcomer, api, game):
    players = api.players(2)
    opening = {"plaga": lambda view: plays(view, "rival", "rival_crop"), "cazador": bool}[game]
    player, view = reach(api, players, opening, game)
    person = newcomer(device=DESKTOP).become(player).sit(view)
    if game == "plaga":
        card = plays(view, "rival", "rival_crop")[0]["card"]
        control = person.hand.nth(view["table"]["hand"].index(card))
    else:
        control = person.page.locator(".attack").first

    for _ in range(20):
        if control.evaluate("control => control.matches(':focus-visible')"):
            break
        person.press("Tab")
    person.press("Enter")
    if game == "plaga":
        person.press("Space")  # The card has passed the focus to its first target.
    assert person.version == view["version"] + 1

    if game == "cazador":
        expect(person.page.locator(CONTINUE)).to_be_focused()
        person.press("Enter")
    view = api.play(view["id"], players, moves=1)
    person.sees_version(view["version"])
    expect(person.page.locator(".dock button:focus")).to_have_count(1)


def test_a_duel_shows_its_dice_and_its_result_stays_up(newcomer, api):
    players = api.players(2)
    player, view = reach(api, players, open_duel, "cazador", turn_seconds=300)
    person = newcomer().become(player).sit(view)
    sides = view["table"]["seats"]
    powers = [max(side["dice"]) for side in sides]

    while view["table"]["phase"] == "respond":
        view = players[view["awaiting"][0]].command(view["id"], "cazador.pass")["view"]
    person.sees_version(view["version"])

    outcome = "A tie" if powers[0] == powers[1] else f", {max(powers)} to {min(powers)}"
    expect(person.heading).to_contain_text(outcome)
    for side, power, shown in zip(sides, powers, person.page.locator(".side").all(), strict=True):
        values = [str(value) for name, value in side["fighter"].items() if name != "id"]
        expect(shown.locator("dd b")).to_have_text(values)
        expect(shown.locator(".die")).to_have_count(len(side["dice"]))
        expect(shown.locator(".die.best circle")).to_have_count(power)
    person.let_time_pass()
    expect(person.heading).to_have_text(re.compile("Your turn|to play"))
    expect(person.page.locator(".die")).to_have_count(0)


@pytest.mark.parametrize("shared", [False, True], ids=["online", "one device"])
def test_a_rompepelotas_is_played_out_of_turn(newcomer, api, shared):
    def rival_holds_a_card(view):
        return view["table"]["seats"][1 - view["you"]]["cards"] and view["table"]["defeated"]

    players = api.players(1 if shared else 2)
    settings = {
        "options": {"deck": SHORT_DECK},
        "local_players": ["Eva", "Fito"] if shared else None,
    }
    _, view = reach(api, players, rival_holds_a_card, "cazador", **settings)
    seat = 1 - view["you"]
    holder = players[0 if shared else seat]
    person = newcomer().become(holder).sit(view)

    if shared:
        person.hold(f".hold:has-text('{view['seats'][seat]['name']} to play out of turn')")
    person.click(person.hand.first).click(".use >> nth=1")
    expect(person.page.locator(".use").first).to_contain_text(re.compile(r"PUNCH \d"))
    person.click(".use >> nth=0")

    assert api.log(view["id"])[view["version"]]["seat"] == seat
    assert len(api.view(view["id"])["table"]["defeated"]) < len(view["table"]["defeated"])


def test_a_deck_loads_however_an_editor_saved_it(newcomer, api):
    text = json.dumps(SHORT_DECK, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    person = newcomer()

    for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
        person.open("new/cazador/online")
        load_deck(person, f"\ufeff{text}".encode(encoding))
        person.tap("Create the room")

        assert api.view(person.match)["options"] == {"deck_name": SHORT_DECK["name"]}


def test_a_file_that_is_no_deck_is_refused_in_words(newcomer):
    person = newcomer().open("new/cazador/bot")
    latin = json.dumps(SHORT_DECK, ensure_ascii=False).encode("latin-1")

    for content in (b"", b"name,pina", b"null"):
        load_deck(person, content)
        expect(person.tap("Play").notice).to_contain_text("mazo.json is not a deck")
    load_deck(person, latin)
    expect(person.tap("Play").notice).to_contain_text("mazo.json must be saved as UTF-8")
    load_deck(person, json.dumps(SHORT_DECK).replace('"pina": 2', '"pina": 7').encode())
    with person.expecting_errors("400"):
        expect(person.tap("Play").notice).to_contain_text("characters[1].pina")
