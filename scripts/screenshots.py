"""Renews the README's pictures, from a real server in real Chromium.

With a folder as its argument, it fills that with every screen instead: on phones and a desktop,
in both languages, and with six players.
"""

# It drives the browser with the tests' fixtures, which carry no annotations.
# mypy: allow-untyped-calls

import sys
from contextlib import ExitStack
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from tests.games.installing import examples_on
from tests.support.api import Api
from tests.support.database import any_postgres, fresh_database
from tests.support.server import Server
from tests.support.tools import ROOT
from tests.web.browser import DESKTOP, SIDEWAYS, SMALL, TALLER, TINY, Person, chromium
from tests.web.positions import lively_gardens, open_duel, plays, reach
from tests.web.tour import INSTALLED, TOURS, installed_games

DEVICES = {
    "tiny": TINY,
    "sideways": SIDEWAYS,
    "desktop": DESKTOP,
    "taller": TALLER,
    "small": SMALL,
}
README_SIZE = {"viewport": {"width": 1200, "height": 820}, "device_scale_factor": 0.75}


def readme_pictures(api: Api, browser: Browser, folder: Path) -> None:
    player, view = reach(api, api.players(4), lively_gardens)
    person = Person(browser, api.url, README_SIZE).become(player).sit(view)
    person.pick(view, plays(view, "rival", "rival_crop")[0]["card"])
    photograph(on_plain_cloth(person), folder / "plaga.png")

    player, view = reach(api, api.players(2), open_duel, "cazador")
    person = Person(browser, api.url, README_SIZE).become(player).sit(view)
    photograph(on_plain_cloth(person), folder / "cazador.png")

    players = api.players(4)
    view = api.play(api.started(*players, game="brisca")["id"], players, moves=11)
    person = Person(browser, api.url, README_SIZE).become(players[view["awaiting"][0]]).sit(view)
    photograph(on_plain_cloth(person.click(".in-hand button >> nth=1")), folder / "brisca.png")


def on_plain_cloth(person: Person) -> Person:
    """The weave and the grain hardly show in a small picture, and would be half of its bytes."""
    person.page.locator("body, .dock").evaluate_all(
        "all => all.forEach(({ style }) => (style.backgroundImage = 'none'))"
    )
    return person


def every_screen(api: Api, browser: Browser, folder: Path) -> None:
    for locale, tour in product(("es", "en"), [*TOURS, installed_games]):
        for name, person in tour(api, partial(Person, browser, api.url, SMALL, locale)):
            for size, device in DEVICES.items():
                photograph(person.resize(device), folder / f"{size}-{locale}-{name}.png")
        for context in browser.contexts:
            context.close()


def photograph(person: Person, path: Path) -> None:
    person.page.screenshot(path=path)
    if person.errors:
        sys.exit(f"The console complained at {path.name}: {person.errors}")


def main(arguments: list[str]) -> None:
    folder = Path(arguments[0]) if arguments else ROOT / "docs/images"
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        database = stack.enter_context(fresh_database(stack.enter_context(any_postgres())))
        packages = Path(stack.enter_context(TemporaryDirectory()))
        games = {"PYTHONPATH": examples_on(packages, **INSTALLED)}
        server = stack.enter_context(Server(database_url=database, env=games)).start()
        take = every_screen if arguments else readme_pictures
        take(stack.enter_context(Api(server.url)), stack.enter_context(chromium()), folder)
    print(f"The pictures are in {folder}")


if __name__ == "__main__":
    main(sys.argv[1:])
