"""The browser is one player at a time, and says so when it stops being one."""

import pytest
from playwright.sync_api import expect

from tests.admin.keys import operator_of
from tests.matchmaking.helpers import invited
from tests.support.api import Caller, ok, problem
from tests.support.tools import eventually

DEVICES = "/v1/players/me/devices"


@pytest.fixture
def operator(api, server):
    return operator_of(api, server.database_url)


def devices(player):
    return ok(player.get(DEVICES))["items"]


def another_device(api, player):
    code = ok(player.post("/v1/players/me/links"), 201)["code"]
    return Caller(api.http, **ok(api.post("/v1/tokens", {"code": code}), 201))


def test_a_hand_over_signs_out_the_last_user_and_adds_no_device(newcomer, api, operator, players):
    ana, beto = players
    match, person = api.started(ana, api.player("Caro"))["id"], newcomer()

    def hand_over(player, onward):
        code = ok(operator.post(f"/v1/admin/players/{player.id}/links"), 201)["code"]
        return person.open(f"link/{code}/{onward}")

    with person.expecting_errors("401"):
        for _ in range(2):
            hand_over(ana, f"match/{match}").sees(".hand")
        assert len(devices(ana)) == 2

        hand_over(beto, "matches").reads("You have no matches yet.")

    person.open(f"match/{match}").reads("You are watching")
    expect(person.open("me").page.locator("main")).not_to_contain_text("Ana")
    assert len(devices(ana)) == 1


def test_another_players_name_and_matches_are_not_mine(newcomer, api, ana, beto, caro):
    match = api.started(ana, caro)["id"]
    code = ok(beto.post("/v1/players/me/links"), 201)["code"]
    person = newcomer().become(ana).open(f"link/{code}/matches").tap("Continue as Beto")

    person.reads("You have no matches yet.").open(f"match/{match}").reads("You are watching")
    person.open("new/plaga/bot").fill("Your name", "Ana")
    expect(person.page.get_by_text("This renames Beto.")).to_be_visible()
    person.tap("Play")

    assert api.view(person.match)["seats"][0]["player_id"] == beto.id


def test_signing_out_warns_only_if_it_drops_the_only_way_in(newcomer, ana):
    person = newcomer().become(ana).open("me")

    person.tap("Sign out").reads("This is your only way in").tap("Cancel")
    person.tap("Make a recovery code").tap("Close").tap("Sign out").reads("you will need a code")
    person.tap("Yes, sign out").sees(".home")

    assert problem(ana.get("/v1/players/me")) == (401, "unauthenticated")
    expect(person.call).to_have_count(0)


def test_nothing_ends_the_recovery_code_unsaid_and_a_new_one_is_offered(newcomer, api, ana):
    old_phone = another_device(api, ana)
    ok(old_phone.post("/v1/players/me/recovery-code"), 201)
    person = newcomer().become(ana).open("me")

    person.tap("Replace the recovery code").reads("will stop working").tap("Cancel")
    assert person.posted("/recovery-code") == []
    person.click(".other button").reads("it will stop working too").tap("Yes, sign out")

    person.reads("Your recovery code no longer works.").open("rules/plaga")
    invited(api.player("Beto"), ana)
    person.reads("A match with Beto awaits you.").tap("Decline").visit("Make a new one")
    person.tap("Make a new one").reads("Write it down now").tap("Close")
    expect(person.call).to_have_count(0)


@pytest.mark.parametrize("taps", [["Save"], ["Erase me", "Yes, erase me"]])
def test_a_device_that_was_signed_out_says_so_and_does_nothing(newcomer, api, ana, taps):
    elsewhere, person = another_device(api, ana), newcomer(fresh=True).become(ana)
    # With no stream, the page learns of it only from the tap.
    person.page.route("**/me/stream*", lambda route: None)
    person.open("me").fill("Your name", "Anita")
    assert (
        elsewhere.request("DELETE", f"{DEVICES}/{devices(elsewhere)[0]['id']}").status_code == 204
    )
    eventually(lambda: ana.get("/v1/players/me").status_code == 401)

    with person.expecting_errors("401"):
        for name in taps:
            person.tap(name)
        person.reads("This device has been signed out. To be Ana again")

    expect(person.notice).to_contain_text("Nothing was done" if "Save" in taps else "not been")
    assert (person.posted("/v1/players"), ok(elsewhere.get("/v1/players/me"))["name"]) == (
        [],
        "Ana",
    )


def test_a_ban_shows_as_a_ban_until_it_is_lifted(newcomer, api, operator, ana, beto):
    person = newcomer().become(ana).sit(api.started(ana, beto))

    def ban(banned):
        ok(operator.request("PATCH", f"/v1/admin/players/{ana.id}", json={"banned": banned}))

    with person.expecting_errors("403"):
        ban(True)
        person.reads("has banned Ana.").reads("The server took Ana out of the match.")
        expect(person.open("me").page.locator(".me")).to_contain_text("has banned Ana.")
        expect(person.page.locator(".count")).to_have_count(0)
        person.tap("Sign out").reads("you lose this player for good").tap("Cancel")
        ban(False)
        expect(person.sees_in_time(".devices").page.locator("main")).not_to_contain_text("banned")
