"""Plays by clicking on what the page offers. The API is only asked whose turn it is."""

import json
import re

from playwright.sync_api import expect

from tests.support.api import OVER, Caller
from tests.web.positions import CROPS, ripe_seats

COMMANDS = "**/commands?*"
ITS_PLAYER = "JSON.parse(localStorage['tapete.players'])[0]"
PLAY = f"""async ([move, view]) => {{
  const {{ Client }} = await import("/client.js");
  return new Client(location.origin, {ITS_PLAYER}).match(view.id).play(move, view);
}}"""
CONTINUE = ".dock > .primary"
UNLIT = '.target[aria-pressed="false"]'
# Throwing pests and tricks for ever would make a match of any length.
LAST_QUARRELSOME_VERSION = 14
STATS = ("pina", "aguante", "puteada", "calentura", "coma_alcoholico")
SHORT_DECK = {
    "name": "Pequeño <i>mazo</i>",
    "characters": [
        {"id": f"c{number}", "name": f"<u>Ñato</u> {number}", "nature": "<s>humano</s>"}
        | dict.fromkeys(STATS, 1 + number % 2)
        for number in range(6)
    ],
    "rompepelotas": [
        {
            "id": f"r{number}",
            "name": f"<u>Soga</u> {number}",
            "functions": [{"effect": "boost", "amount": 1}, {"effect": "rescue"}],
        }
        for number in range(3)
    ],
}


def load_deck(person, content=None):
    content = json.dumps(SHORT_DECK).encode() if content is None else content
    file = {"name": "mazo.json", "mimeType": "application/json", "buffer": content}
    person.page.get_by_label(re.compile("Your own deck|Tu propio mazo")).set_input_files(file)


def compost_a_card(person):
    return person.tap("Compost…").click(person.hand.first).click(".holding .primary")


def play(api, by_seat, moves=1_000):
    """Plays until the match is over or `moves` are made, and gives the last view."""
    match = by_seat[0].match
    while True:
        view = _once_bots_have_moved(api, match)
        for person in set(by_seat):
            catch_up(person, view["version"])
        if view["status"] in OVER or not moves:
            return view
        move(by_seat[view["awaiting"][0]], view)
        assert api.view(match)["version"] > view["version"], "the clicks made no move"
        moves -= 1


def skip_to_the_last_round(api, by_seat):
    """Fills a PLAGA garden with the browsers' own tokens and keys, while they watch."""
    players = [Caller(api.http, person.page.evaluate(ITS_PLAYER)["token"]) for person in by_seat]
    view = api.view(by_seat[0].match)
    while view["game"] == "plaga" and not ripe_seats(view):
        seat = view["awaiting"][0]
        view = players[seat].view(view["id"], seat=seat)
        moves = view["legal_moves"]
        move = max(moves, key=lambda move: (move.get("card") in CROPS, len(move.get("cards", ()))))
        view = by_seat[seat].page.evaluate(PLAY, [move, view])["view"]


def _once_bots_have_moved(api, match):
    view = api.view(match)
    while any(view["seats"][seat]["bot"] for seat in view["awaiting"]):
        view = api.view(match, after=view["version"], wait=20)
    return view


def catch_up(person, version):
    """Reads the result of each duel on the way."""
    arrived = f'.match[data-version="{version}"], {CONTINUE}'
    while person.sees(arrived).page.locator(CONTINUE).count():
        person.click(CONTINUE)


def move(person, view):
    if person.page.locator(".cover").count():
        name = view["seats"][view["awaiting"][0]]["name"]
        expect(person.page.locator(".cover .lead")).to_have_text(f"Pass the device to {name}")
        assert person.hand.count() == 0
        person.hold()
    if view["game"] == "plaga":
        _plaga_move(person, view)
    elif view["game"] == "cazador":
        _cazador_move(person)
    else:
        _any_move(person)


def _any_move(person):
    """Taps up to three cards, and then the first of each thing that is offered."""
    cards = person.page.locator(".in-hand button:not([data-off])").all()
    for card in cards[: 3 if person.page.locator(".filling").count() else 1]:
        person.click(card)
    if person.page.locator(".chip").count():
        person.click(".chip >> nth=0")
    person.click(".options .button >> nth=0")


def _plaga_move(person, view):
    wanted = [".crop"]
    if person.page.locator(".own .infested").count():
        wanted.append(".remedy")
    if view["version"] <= LAST_QUARRELSOME_VERSION or view["table"]["extra_play"]:
        wanted.append(".card")
    for kind in wanted:
        playable = person.page.locator(f".hand {kind}:not(.idle)")
        if playable.count():
            return _play_card(person, playable.first)
    person.tap("Compost…")
    for card in person.hand.all()[:3]:
        person.click(card)
    return person.click(".holding .primary")


def _play_card(person, card):
    person.click(card)
    if not person.page.locator(UNLIT).count():
        person.tap("Play")
    while person.page.locator(UNLIT).count():
        aimed_at_own = person.page.locator('.own .target[aria-pressed="true"]').count()
        person.click(f"{'.rivals' if aimed_at_own else ''} {UNLIT} >> nth=-1")


def _cazador_move(person):
    if person.hand.count():
        person.click(person.hand.first)
        usable = person.page.locator(".use:not([data-off])")
        if usable.count():
            person.click(usable.first)
            if person.page.get_by_text("Who comes back?").count():
                person.click(usable.first)
            return
        person.tap("Cancel")
    person.click(".moves button >> nth=0")
