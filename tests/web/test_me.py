"""My name, my devices, and erasing myself."""

import json

from playwright.sync_api import expect

from tests.support.api import ok, problem
from tests.web.browser import DESKTOP, SMALL, TINY
from tests.web.conditions import AT_ITS_WORST, everywhere, under


@everywhere
def test_a_new_name_is_the_same_player(newcomer, api):
    ana = api.player()
    person = newcomer().become(ana).open().visit("Me")

    person.fill("Your name", "Anita").tap("Save").reads("Saved.")
    person.open("new/plaga/bot").fill("Your name", "Ana María").tap("Play")

    seat = api.view(person.match)["seats"][0]
    assert (seat["player_id"], seat["name"]) == (ana.id, "Ana María")


def test_a_link_brings_me_to_another_device_until_i_sign_that_out(newcomer, turn):
    player, view = turn
    first = newcomer(device=DESKTOP).become(player).open("me").tap("Continue on another device")
    expect(first.page.get_by_role("img", name="QR code")).to_be_visible()
    code = first.page.get_by_label("Code for the other device").input_value()

    second = newcomer(device=TINY).open(f"link/{code}/match/{view['id']}").sees(".hand")

    assert code not in second.page.url
    assert [asked.url for asked in first.requests + second.requests if code in asked.url] == []
    with second.expecting_errors("401"):
        first.tap("Close").sees_in_time(".other").click(".other button").tap("Yes, sign out")
        second.reads("You are watching").reads("This device has been signed out.")


def test_a_link_asks_before_it_makes_me_someone_else(newcomer, players):
    code = ok(players[1].post("/v1/players/me/links"), 201)["code"]

    person = newcomer().become(players[0]).open(f"link/{code}/me").tap("Continue as Beto")

    expect(person.page.get_by_label("Your name")).to_have_value("Beto")
    expect(person.button("Continue as Ana")).to_be_visible()


@under(AT_ITS_WORST)
def test_a_recovery_code_works_once(newcomer, turn):
    person = newcomer().become(turn[0]).open("me").tap("Make a recovery code")
    code = person.page.get_by_label("Recovery code", exact=True).input_value()

    other = newcomer(device=SMALL).open("me").fill("Device or recovery code", f" {code.lower()}")
    other.tap("Continue").reads("Your turn")

    with other.expecting_errors("404"):
        other.open(f"link/{code}").reads("wrong, used or expired")


@under(AT_ITS_WORST)
def test_erasing_myself_leaves_a_match_that_still_passes_its_audit(newcomer, players, finished):
    person = newcomer().become(players[0]).open("me")

    with person.expecting_errors("40"):
        person.tap("Erase me").tap("Yes, erase me").sees(".home").reads("has been erased")

    assert problem(players[0].get("/v1/players/me")) == (401, "unauthenticated")
    assert person.page.evaluate("localStorage['tapete.players']") == "[]"
    person.sit(finished).reads("Erased wins").tap("Audit").reads("Every check that was made holds")
    expect(person.page.locator("[data-check=erasure]")).to_contain_text("by this browser")


def test_what_the_first_release_kept_in_the_browser_still_works(newcomer, api, players):
    """It made a player for each name, and kept one room and the commitments."""
    eva = api.player("Eva")
    lobby = api.lobby(*players)
    players[0].start(lobby["id"])
    kept = {
        "players": [{"id": p.id, "name": p.name, "token": p.token} for p in (eva, players[0])],
        "room": {"id": lobby["id"], "code": lobby["code"], "at": 0},
        "commitments": [[lobby["id"], "0" * 64]],
        "language": "es",
    }
    person = newcomer(fresh=True)
    for key, value in kept.items():
        stored = json.dumps(json.dumps(value))
        person.context.add_init_script(
            f"if (location.host) localStorage['tapete.{key}'] ??= {stored}"
        )

    person.open("me").tap("Seguir como Ana")
    expect(person.open("matches").page.locator(".matches a")).to_contain_text("Beto")
    with person.expecting_errors("404"):
        person.open(f"room/{lobby['code']}").sees(".hand")
    person.tap("Rendirse").tap("Sí, me rindo").tap("Auditoría")

    expect(person.page.locator("li.failed")).to_have_attribute("data-check", "commitment")


def test_the_receipts_and_starts_that_the_second_release_kept_still_count(newcomer, api, players):
    lobby = api.lobby(*players)
    match, start = lobby["id"], {"type": "start", "entropy": "loaded"}
    players[0].command(match, start, expected_version=2)
    receipt = api.get(f"/v1/matches/{match}/receipt").json()
    view = players[1].command(match, "resign")["view"]
    person = newcomer(fresh=True).become(players[0])
    for key, value in {"receipts": [receipt], "starts": ["3 as sent"]}.items():
        stored = json.dumps(json.dumps([[match, value]]))
        person.context.add_init_script(
            f"if (location.host) localStorage['tapete.{key}'] ??= {stored}"
        )

    person.sit(view).tap("Audit").sees("[data-check=deal].skipped")

    assert receipt in person.tap("Close").download()["receipts"]
