"""From the home screen to the result, in each way to play. Against a bot, every move is clicked."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Api
from tests.web.browser import DESKTOP, HOME_NETWORK
from tests.web.playing import load_deck, play, skip_to_the_last_round

pytestmark = pytest.mark.parametrize("game", ["plaga", "cazador"])

MARKUP = "<img src=x onerror=alert`1`>&\"'"


@pytest.fixture
def own_server(start_server):
    server = start_server()
    with Api(server.url) as api:
        yield server, api


def assert_played_out(view, *people):
    assert view["result"]["reason"] == {"plaga": "harvest", "cazador": "knockout"}[view["game"]]
    for person in people:
        expect(person.heading).to_have_text("The match is over")
        assert person.page.locator("main :is(img:not(.brand *), i, u, s)").count() == 0
        assert person.faults_on_screen() == []


def test_two_browsers_play_in_one_room_through_a_reload_and_a_crash(game, newcomer, own_server):
    server, api = own_server
    host, guest = newcomer(server.url, device=DESKTOP), newcomer(server.url)
    host.open().choose(game, "Online").fill("Your name", MARKUP)
    if game == "cazador":
        load_deck(host)
    code = host.tap("Create the room").sees(".code").page.locator(".code").text_content()
    guest.open().fill("Got a room code?", f" {code.lower()}").tap("Join").sees(".chips")
    expect(guest.page.locator(".chips")).to_have_text(MARKUP)
    guest.fill("Your name", "Beto").tap("Join").sees(".lobby")
    expect(host.page.locator(".seats bdi")).to_have_text([MARKUP, "Beto"])
    host.tap("Start")

    view = play(api, [host, guest], moves=1)
    guest.reload().sees_version(view["version"])
    assert host.faults_on_screen() == []
    with host.expecting_errors("net::ERR_"), guest.expecting_errors("net::ERR_"):
        server.kill()
        expect(guest.page.get_by_text("No connection to the server")).to_be_visible()
        server.start()
        view = play(api, [host, guest], moves=1)
    expect(guest.page.get_by_text("No connection to the server")).to_be_hidden()
    skip_to_the_last_round(api, [host, guest])
    view = play(api, [host, guest])

    assert_played_out(view, host, guest)
    winner, loser = (guest, host) if view["result"]["winner"] else (host, guest)
    name = view["seats"][view["result"]["winner"]]["name"]
    expect(winner.page.locator(".aftermath .lead")).to_have_text("You win!")
    expect(loser.page.locator(".aftermath .lead")).to_have_text(f"{name} wins")
    expect(guest.story).to_contain_text(MARKUP)
    entries = api.get(f"/v1/matches/{view['id']}/export").json()["entries"]
    joined, started = (entry["command"]["entropy"] for entry in entries[1:3])
    assert len(joined) == len(started) == 32
    assert joined != started
    assert (api.checks(view["id"])["deal"], api.checks(view["id"])["authors"]) == (True, True)


def test_two_people_share_one_device_on_a_home_network(game, newcomer, server, api):
    phone = newcomer(f"http://{HOME_NETWORK}:{server.port}").open()
    withheld = "[isSecureContext, 'subtle' in crypto, 'randomUUID' in crypto]"
    assert phone.page.evaluate(withheld) == [False, False, False]
    phone.choose(game, "On one device").fill("Player 1", MARKUP).fill("Player 2", "Beto")
    if game == "cazador":
        load_deck(phone)
    phone.tap("Play")

    play(api, [phone, phone], moves=2)
    phone.reload().sees(".cover")
    skip_to_the_last_round(api, [phone, phone])
    view = play(api, [phone, phone])

    assert_played_out(view, phone)
    assert phone.download()["player_key"] == view["seats"][0]["key"] is not None
    findings = phone.tap("Close").tap("Audit").page.get_by_role("dialog")
    expect(findings).to_contain_text("this one only compared receipts")
    expect(findings.locator("[data-check=chain]")).to_contain_text("The server's word")
    expect(findings.locator("[data-check=deal].passed")).to_contain_text("The server's word")
    expect(findings.locator("[data-check=receipts].passed")).to_contain_text("by this browser")


def test_two_taps_start_a_match_against_a_bot(game, newcomer, api):
    person = newcomer(fresh=True).open().choose(game, "Against a bot").tap("Play")

    view = play(api, [person])

    assert [seat["bot"] for seat in view["seats"]] == [None, "hard"]
    assert_played_out(view, person)
    assert [asked.url for asked in person.requests if not asked.url.startswith(person.url)] == []
