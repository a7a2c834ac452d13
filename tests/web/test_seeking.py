"""I am in a rated match only if I was there and wanted it."""

import re

from playwright.sync_api import expect

from tests.matchmaking.helpers import invitations, join, seek, seeks
from tests.support.api import ok
from tests.support.database import sql
from tests.support.tools import eventually
from tests.web.browser import DESKTOP, SMALL, TINY
from tests.web.conditions import AT_ITS_WORST, under


def looking(person, clock="2 min a move"):
    person.open("seek/plaga").page.get_by_label("Clock").select_option(label=clock)
    return person.tap("Look for a rival").reads("Looking for a rival")


@under(AT_ITS_WORST)
def test_strangers_meet_and_see_their_ratings_move(newcomer, api):
    ana, beto = newcomer(device=TINY), newcomer(device=DESKTOP)
    for person in (ana, beto):
        person.open().visit("Play a stranger").tap("Look for a rival")
    for person in (ana, beto):
        person.reads("Found: you can play Guest.").tap("Accept")
    assert ana.sees(".match").match == beto.sees(".match").match

    ana.tap("Resign").reads("counts as a loss").tap("Yes, resign")

    expect(beto.page.locator(".rating")).to_have_text(re.compile(r"Your first rating is \d"))
    assert api.checks(beto.match)["deal"] is True
    beto.visit("Your first rating")
    expect(beto.page.locator(".ranking .own")).to_contain_text(re.compile(r"Guest\s+#\w{4}"))


def test_only_a_tap_seeks_and_a_slow_seek_asks_for_no_bot(newcomer, ana):
    person = newcomer(device=SMALL).become(ana)

    looking(person, "24 h a move").tap("Cancel").open("rules/plaga").page.go_back()
    person.sees(".seeking form").reload()

    assert [each["bots_after"] for each in person.posted("/seeks")] == [None]
    assert seeks(ana) == []


def test_bots_are_offered_and_not_forced(newcomer, api, ana):
    person = newcomer(device=SMALL).become(ana).open("seek/plaga")

    def sooner(route):
        assert route.request.post_data_json["bots_after"] == 20
        route.continue_(post_data=route.request.post_data_json | {"bots_after": 0})

    person.page.route("**/seeks?*", sooner, times=1)
    person.tap("Look for a rival").reads("Play with bots?").tap("Accept")

    assert api.view(person.sees(".match").match)["seats"][1]["bot"]


def test_a_hidden_tab_accepts_nothing_and_a_reload_keeps_the_pairing_in_sight(newcomer, api, ana):
    person, beto = looking(newcomer().become(ana)).hide(), api.player("Beto")
    seek(beto, turn_seconds=120)
    [pairing] = invitations(beto, wait=30)
    ok(join(beto, pairing["id"]))

    expect(person.page).to_have_title(re.compile("^●"))
    person.hide(False).open("rules/plaga").reload().reads("Found: you can play Beto.")
    expect(person.call.get_by_role("timer")).to_have_text(re.compile(r"0:\d\d"))
    assert person.posted("/join") == []

    with person.expecting_errors("429"):
        person.tap("Decline").open("seek/plaga").tap("Look for a rival")
    expect(person.notice).to_contain_text(re.compile(r"Try again in \d+\ss"))
    assert api.view(pairing["id"])["started_at"] is None
    assert beto.request("DELETE", f"/v1/seeks/{seeks(beto)[0]['id']}").status_code == 204


def test_a_seek_shows_on_any_screen_and_ends_when_another_match_starts(newcomer, api, players):
    person = looking(newcomer().become(players[0])).open("rules/plaga").reload()
    expect(person.button("Stop looking")).to_be_visible()

    api.started(*players, turn_seconds=60)

    eventually(lambda: person.page.wait_for_timeout(50) or not seeks(players[0]))
    person.open("matches").reads("since another match started")


def test_a_seek_that_the_server_has_dropped_is_not_waited_on(newcomer, server, ana):
    person = looking(newcomer().become(ana))

    sql(server.database_url, "DELETE FROM seeks WHERE player_id = $1", ana.id)

    person.sees_in_time(".seeking form").reads("Your search for a rival has ended.")
