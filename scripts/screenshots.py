"""Renews the README's pictures, from a real server in real Chromium.

With a folder as its argument, it fills that with every screen instead: on a phone and a desktop,
in both languages, and with six players whose names are as long as can be.
"""

import sys
from contextlib import ExitStack
from itertools import product
from pathlib import Path

from tests.support.api import Api
from tests.support.database import any_postgres, fresh_database
from tests.support.server import Server
from tests.support.tools import ROOT
from tests.web.browser import DESKTOP, PHONE, Person, chromium
from tests.web.positions import crop_states, plays, reach, ripe_seats

LONG_NAMES = [
    "María de los Ángeles Etchegaray",
    "W" * 32,
    "李",
    "<b>Ñandú</b> 🦆",
    "Bartolomé Fernández de la Vega",
    "Fito",
]
README_SIZE = {"viewport": {"width": 1280, "height": 800}, "device_scale_factor": 0.75}


def lively_gardens(view):
    return len(crop_states(view)) == 4 and ripe_seats(view) and plays(view, "rival", "rival_crop")


def open_duel(view):
    table = view["table"]
    rolled = [len(side["dice"]) for side in table["seats"]]
    return table["phase"] == "respond" and len(table["hand"]) > 1 and min(rolled) > 2


def sit(person, player, view):
    person.become(player).open(f"match/{view['id']}").sees_version(view["version"])
    return person


def pick_an_attack(person, view):
    card = plays(view, "rival", "rival_crop")[0]["card"]
    person.hand.nth(view["table"]["hand"].index(card)).click()


def readme_pictures(api, browser, folder):
    player, view = reach(api, api.players(4), lively_gardens)
    person = sit(Person(browser, api.url, README_SIZE), player, view)
    pick_an_attack(person, view)
    person.page.screenshot(path=folder / "plaga.png")
    player, view = reach(api, api.players(2), open_duel, "cazador")
    person = sit(Person(browser, api.url, README_SIZE), player, view)
    person.page.screenshot(path=folder / "cazador.png")


def every_screen(api, browser, folder):
    devices = {"phone": PHONE, "desktop": DESKTOP}
    for (size, device), locale in product(devices.items(), ("es", "en")):
        for tour in (round_the_tables, plaga_tables, cazador_table):
            for name, person in tour(api, lambda: Person(browser, api.url, device, locale)):  # noqa: B023
                person.page.locator("h1").wait_for()
                person.page.screenshot(path=folder / f"{size}-{locale}-{name}.png")
                assert person.errors == []
            for context in browser.contexts:
                context.close()


def round_the_tables(api, newcomer):
    players = [api.player(name) for name in LONG_NAMES]
    lobby = api.lobby(*players, turn_seconds=60)
    other = api.lobby(*players[1:5])
    api.started(*players[:2], game="cazador")
    person = newcomer().become(players[0])
    for name, path in {
        "home": "",
        "new-bot": "new/plaga/bot",
        "new-online": "new/cazador/online",
        "new-local": "new/plaga/local",
        "room": f"room/{other['code']}",
        "lobby": f"match/{lobby['id']}",
        "my-matches": "matches",
        "rules-plaga": "rules/plaga",
        "rules-cazador": "rules/cazador",
        "not-found": "new/chess/bot",
    }.items():
        person.page.goto("about:blank")
        yield name, person.open(path)
    local = api.started(players[0], local_players=LONG_NAMES[:3])
    yield "cover", sit(newcomer(), players[0], local)


def plaga_tables(api, newcomer):
    players = [api.player(name) for name in LONG_NAMES]
    for seats in (6, 2):
        player, view = reach(api, players[:seats], lively_gardens, turn_seconds=300)
        person = sit(newcomer(), player, view)
        pick_an_attack(person, view)
        yield f"plaga-{seats}", person
    person.page.locator(".holding .stack button").last.click()
    yield "plaga-composting", person
    person.page.locator("button.pile").click()
    yield "plaga-compost", person
    person.page.keyboard.press("Escape")
    for place, name in enumerate(("rules", "spectators", "resign")):
        person.page.locator(".menu > button").nth(place).click()
        yield f"sheet-{name}", person
        person.page.keyboard.press("Escape")
    person.sees_version(api.play(view["id"], players)["version"])
    yield "over", person
    person.page.locator(".aftermath .row button").nth(2).click()
    person.page.locator(".findings").wait_for()
    yield "audit", person
    person.page.keyboard.press("Escape")
    person.page.locator(".aftermath .row button").nth(1).click()
    person.page.get_by_role("slider").fill("12")
    person.sees_version(12)
    yield "replay", person


def cazador_table(api, newcomer):
    players = [api.player(name) for name in LONG_NAMES[:2]]
    player, view = reach(
        api,
        players,
        lambda view: view["table"]["hand"] and view["table"]["phase"] == "attack",
        "cazador",
    )
    yield "cazador-attack", sit(newcomer(), player, view)
    player, view = reach(api, players, open_duel, "cazador", turn_seconds=300)
    person = sit(newcomer(), player, view)
    yield "cazador-respond", person
    person.hand.first.click()
    yield "cazador-card", person
    while view["table"]["phase"] == "respond":
        view = players[view["awaiting"][0]].command(view["id"], "cazador.pass")["view"]
    person.page.locator(".dock > .primary").wait_for()
    yield "cazador-settled", person
    for each in players[:1]:
        each.command(view["id"], "resign")
    person.page.reload()
    yield "cazador-over", person


def main(arguments):
    folder = Path(arguments[0]) if arguments else ROOT / "docs/images"
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        database = stack.enter_context(fresh_database(stack.enter_context(any_postgres())))
        server = stack.enter_context(Server(database_url=database)).start()
        take = every_screen if arguments else readme_pictures
        take(stack.enter_context(Api(server.url)), stack.enter_context(chromium()), folder)
    print(f"The pictures are in {folder}")


if __name__ == "__main__":
    main(sys.argv[1:])
