"""What holds for every screen of the client, and for the page at /docs."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.tools import ROOT
from tests.web.browser import DESKTOP, SMALL, TINY
from tests.web.conditions import AT_ITS_WORST, under
from tests.web.tour import TOURS

EMOJI = re.compile("[\U0001f000-\U0001faff\ufe0f]")
# The controls that no scrolling brings under a finger.
OUT_OF_REACH = """async () => {
  await new Promise(requestAnimationFrame);
  const within = document.querySelector("dialog[open]") ?? document;
  const controls = [...within.querySelectorAll("a, button, input, select")];
  const covered = controls.reverse().filter((control) => {
    if (!control.checkVisibility()) return false;
    control.scrollIntoView({ block: "center", inline: "center" });
    const [{ x, y, width, height }] = control.getClientRects();
    return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
  return covered.map((control) => control.outerHTML);
}"""


def faults_in_any_window(person):
    expect(person.page.locator(".notice")).to_have_count(0)
    misfits = [
        (size["viewport"], fault)
        for size in (DESKTOP, SMALL, TINY)
        for fault in person.resize(size).overflow() + person.page.evaluate(OUT_OF_REACH)
    ]
    return misfits + person.faults_on_screen()


@under(AT_ITS_WORST)
@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_every_screen_is_accessible_and_fits_any_window(newcomer, api, tour):
    screens = tour(api, partial(newcomer, locale="es-AR"))

    faults = {name: faults_in_any_window(person) for name, person in screens}

    assert len(faults) > 1
    assert {name: found for name, found in faults.items() if found} == {}


def test_the_page_runs_no_script_and_no_style_but_its_own_files(newcomer):
    person = newcomer(fresh=True).open()

    person.page.evaluate(
        """() => {
          const script = document.createElement("script");
          script.append("window.ran = true");
          const style = document.createElement("style");
          style.append("h1 { display: none }");
          document.head.append(script, style);
        }"""
    )

    assert person.page.evaluate("window.ran") is None
    expect(person.heading).to_be_visible()
    assert ["Content Security Policy" in error for error in person.errors] == [True, True]
    person.errors.clear()


def test_every_card_of_the_built_in_deck_has_a_drawing(newcomer, api):
    deck = api.get("/v1/games/cazador").json()["catalog"]["deck"]

    page = newcomer().open("rules/cazador").page

    expect(page.locator(".picture svg")).to_have_count(
        len(deck["characters"] + deck["rompepelotas"])
    )


def test_a_page_whose_scripts_do_not_come_says_what_to_do(newcomer):
    person = newcomer(fresh=True)
    person.page.route("**/main.js", lambda route: route.abort(), times=1)

    with person.expecting_errors("net::ERR_FAILED"):
        person.page.goto(person.url)
    person.reads("reload the page").reload()

    expect(person.text("reload the page")).to_be_hidden()


def test_the_client_needs_no_font_for_emoji():
    files = [path for path in (ROOT / "app/web/static").rglob("*") if path.is_file()]
    files = [path for path in files if path.suffix != ".png"]

    assert [path.name for path in files if EMOJI.search(path.read_text("utf-8"))] == []


def test_the_api_can_be_tried_at_docs_with_nothing_from_another_host(newcomer, server):
    person = newcomer(device=DESKTOP, real_time=True)
    person.page.goto(f"{server.url}/docs")
    call = person.page.locator('.opblock-post:has([data-path="/v1/players"])')

    call.locator(".opblock-summary-control").click()
    call.locator("textarea").fill('{"name": "Eva"}')
    call.get_by_role("button", name="Execute").click()

    answer = call.locator(".live-responses-table .response")
    expect(answer.locator(".response-col_status")).to_have_text("201")
    expect(answer).to_contain_text('"name": "Eva"')
    ours = (f"{server.url}/", "data:")
    assert [asked.url for asked in person.requests if not asked.url.startswith(ours)] == []
    # In the same test, since the page takes seconds to draw.
    call.locator(".opblock-summary-control").click()
    sends_fresh_entropy_in_place_of_the_samples(person)


def sends_fresh_entropy_in_place_of_the_samples(person):
    call = person.page.locator('.opblock-post:has([data-path="/v1/rooms/{code}/join"])')
    call.locator(".opblock-summary-control").click()
    call.get_by_placeholder("code").fill("KQZT")
    person.page.route("**/join", lambda route: route.fulfill(json={}))

    sent = set()
    for _ in range(2):
        with person.page.expect_request("**/join") as asked:
            call.get_by_role("button", name="Execute").click()
        sent.add(asked.value.post_data_json["entropy"])

    assert len(sent - {"RANDOM"}) == 2
