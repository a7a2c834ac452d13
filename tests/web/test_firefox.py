"""Firefox plays a match of each game."""

import pytest
from playwright.sync_api import expect

from tests.web.browser import DESKTOP, firefox
from tests.web.playing import SHORT_DECK, play

pytestmark = pytest.mark.slow

# Firefox cannot be told to prefer reduced motion, so here the cards fly.
WINDOW = DESKTOP | {"reduced_motion": None}


@pytest.fixture(scope="module")
def browser():
    with firefox() as launched:
        yield launched


def test_firefox_plays_plaga_against_a_bot_and_audits_it(newcomer, api):
    person = newcomer(device=WINDOW).open().choose("plaga", "Against a bot").tap("Play")

    assert play(api, [person])["result"]["reason"] == "harvest"

    expect(person.tap("Audit").page.locator(".verdict")).to_contain_text("holds")
    expect(person.page.locator("[data-check=signature]")).to_contain_text("by this browser")


def test_firefox_plays_cazador_on_one_device(newcomer, api):
    ana = api.player()
    settings = {"local_players": ["Ana", "Beto"], "options": {"deck": SHORT_DECK}}
    view = api.started(ana, game="cazador", **settings)
    person = newcomer(device=WINDOW).become(ana).sit(view)

    assert play(api, [person, person])["result"]["reason"] == "knockout"

    expect(person.heading).to_have_text("The match is over")
