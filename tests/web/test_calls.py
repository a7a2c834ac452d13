"""Whatever starts, ends or waits for me reaches me on any screen, and groups stay together."""

import re

import pytest
from playwright.sync_api import expect

from tests.admin.keys import operator_of
from tests.games.installing import brisca_on
from tests.matchmaking.helpers import decline, invitations, invited, join
from tests.support.api import Api, ok
from tests.support.tools import eventually
from tests.web.browser import TINY
from tests.web.conditions import everywhere
from tests.web.network import network_to
from tests.web.positions import rated_match

TIME_LEFT = re.compile(r"\d:\d\d")


@everywhere
def test_a_guest_who_reads_the_rules_is_told_of_the_start_and_the_end(newcomer, api, ana, beto):
    lobby = api.lobby(ana, beto, turn_seconds=300)
    person = newcomer().become(beto).open("rules/plaga").reads("You are in a room with Ana.")

    view = ana.start(lobby["id"])["view"]
    if view["awaiting"] == [0]:
        person.reads("Your match with Ana has started.")
        api.play(lobby["id"], [ana, beto], moves=1)
    expect(person.reads("Your move against Ana.").call.get_by_role("timer")).to_have_text(TIME_LEFT)

    ana.command(lobby["id"], "resign")
    person.reads("Your match with Ana is over: You win!").visit("See it").open("rules/plaga")
    expect(person.call).to_have_count(0)


def test_what_ended_while_the_page_was_closed_is_told_once(newcomer, api, ana, beto):
    match = api.started(ana, beto)
    person = newcomer(fresh=True).become(ana).sit(match)
    person.page.goto("about:blank")

    beto.command(match["id"], "resign")

    person.open().reads("Your match with Beto is over").tap("Put away").reload()
    expect(person.open("matches").reads("You win!").call).to_have_count(0)


def test_a_call_reaches_a_table_in_play(newcomer, api, turn, caro):
    player, view = turn
    person = newcomer().become(player).sit(view)

    invited(caro, player, turn_seconds=30)

    expect(person.call.get_by_text("PLAGA · 30\u00a0s a move")).to_be_visible()
    person.reads("A match with Caro awaits you.").tap("Put away")
    expect(person.call).to_have_count(0)
    expect(person.open("matches").button("Accept")).to_be_visible()


def test_a_challenger_hears_no_and_yes_and_a_called_off_challenge_says_so(newcomer, api, ana, beto):
    caro, dani = api.players(4)[2:]
    person = newcomer().become(ana).open("rules/plaga")

    refused = invited(ana, beto)
    person.reads("Your match is waiting for Beto.")
    ok(decline(beto, refused))
    person.reads("Your match with Beto did not start.").reads("Beto declined.").tap("Put away")

    taken = invited(ana, caro)
    person.reads("waiting for Caro")
    ok(join(caro, taken))
    expect(person.call).to_contain_text(re.compile("with Caro has started|move against Caro"))

    ana.command(invited(ana, dani), "leave")
    rows = person.open("matches").page.locator(".matches a")
    expect(rows.filter(has_text="Dani")).to_contain_text("You called it off.")
    expect(rows.filter(has_text="Beto")).to_contain_text("Beto declined.")


def test_an_invitation_that_is_taken_back_says_so(newcomer, ana, beto):
    match = invited(ana, beto)
    person = newcomer().become(beto).open().reads("A match with Ana awaits you.")

    ana.command(match, "leave")

    person.reads("is no longer open").reads("Ana called it off.")


def test_an_invitation_that_closed_while_i_had_no_signal_says_why(newcomer, server, ana, beto):
    match = invited(ana, beto)
    with network_to(server) as network:
        person = newcomer(network.url).become(beto).open().reads("A match with Ana awaits you.")

        with person.expecting_errors("net::"):
            network.down = True
            ana.command(match, "leave")
            person.sees_in_time(".notice")
            network.down = False

            person.sees_in_time(".call:has-text('Ana called it off.')")
            person.page.goto("about:blank")


def test_news_gives_way_to_what_is_newer(newcomer, api, ana, beto, caro):
    person = newcomer().become(beto).open("rules/plaga")
    for each in (caro, ana):
        match = invited(each, beto)
        person.reads(f"A match with {each.name} awaits you.")
        each.command(match, "leave")
        person.reads(f"{each.name} called it off.")

    again = invited(ana, beto)
    person.tap("Accept").sees(".hand").open("rules/plaga")
    ana.command(again, "resign")

    calls = person.reads("You win!").open("matches").page.locator(".call")
    expect(calls).to_have_text([re.compile("You win!"), re.compile("Caro called it off.")])


def test_a_fast_challenge_lapses_when_its_maker_leaves(newcomer, api, ana, beto):
    person = newcomer(fresh=True).become(ana).open(f"player/{beto.id}").tap("Challenge")
    match = person.reads("Closing or reloading this page calls it off.").match
    assert api.log(match)[0]["events"][0]["lobby_seconds"] == 120

    person.page.goto("about:blank")

    eventually(lambda: invitations(beto) == [])


def test_my_matches_has_the_most_urgent_first_and_says_where_i_am_out(newcomer, api, ana, beto):
    left = api.started(ana, beto, api.player("Caro"))["id"]
    ana.command(left, "resign")
    for seconds in (300, 86_400, None):
        api.started(ana, local_players=["Uno", "Dos"], turn_seconds=seconds)

    rows = newcomer().become(ana).open("matches").page.locator(".matches a")

    told = (r"[45]:\d\d", r"24 h|23 h 59 min", "to play", r"You are out\s+You · Beto · Caro")
    expect(rows).to_have_text([re.compile(each) for each in told])


@pytest.mark.parametrize("elsewhere", [False, True])
def test_guests_whose_host_has_gone_stay_together(newcomer, api, ana, beto, caro, elsewhere):
    lobby = api.lobby(ana, beto, caro)
    people = [newcomer().become(each) for each in (beto, caro)]
    absent = {"seats": [{"seat": seat, "present": seat > 0} for seat in range(3)]}
    for person in people:
        person.page.route("**/presence?*", lambda route: route.fulfill(json=absent))
        person.open(f"match/{lobby['id']}").reads("The host is away.")

    people[0].tap("Play without the host")
    if elsewhere:
        people[1].open("rules/plaga").reads("To accept is to leave the room.")
    people[1].tap("Accept" if elsewhere else "Go with Beto")

    assert people[0].sees(".hand").match == people[1].sees(".hand").match != lobby["id"]
    assert [seat["name"] for seat in api.view(lobby["id"])["seats"]] == ["Ana"]


def test_a_rematchs_host_sees_who_is_missing_and_is_asked_before_starting(newcomer, api):
    ana, beto, caro, dani = players = api.players(4)
    match = api.started(*players)["id"]
    view = [each.command(match, "resign") for each in players[1:]][-1]["view"]
    person = newcomer().become(ana).sit(view).tap("Rematch").sees(".invited")

    ok(beto.post(f"/v1/matches/{match}/rematch"))
    ok(decline(caro, person.match))

    person.sees_in_time(".invited:has-text('Declined')")
    missing = [re.compile(r"Caro\s+Declined"), re.compile(r"Dani\s+Yet to answer")]
    expect(person.page.locator(".invited")).to_have_text(missing)
    person.tap("Start").reads(f"Yet to answer: {dani.name}.").tap("Start without them")
    person.sees(".hand")


def test_a_declined_rematch_reaches_its_host_and_is_no_longer_offered(newcomer, api, ana, beto):
    view = ana.command(api.started(ana, beto)["id"], "resign")["view"]
    host = newcomer(device=TINY).become(ana).sit(view).tap("Rematch")
    expect(host.page.locator(".invited")).to_be_in_viewport()
    host.open("rules/plaga").reads("Your match is waiting for Beto.")

    guest = newcomer().become(beto).open().reads("You can join until it starts").tap("Decline")

    host.sees_in_time(".call:has-text('Beto declined the rematch.')")
    expect(guest.sit(view).page.locator(".aftermath")).not_to_contain_text("wants a rematch")


def test_a_banned_rival_is_not_said_to_have_declined(newcomer, server, api, ana, beto):
    view = ana.command(api.started(ana, beto)["id"], "resign")["view"]
    operator = operator_of(api, server.database_url)
    ok(operator.request("PATCH", f"/v1/admin/players/{beto.id}", json={"banned": True}))
    person = newcomer().become(ana).sit(view)

    with person.expecting_errors("404"):
        person.tap("Rematch").sees_in_time(".invited:has-text('Can no longer play')")


def test_a_lobby_shows_teams_and_a_full_room_is_not_listed(newcomer, start_server, tmp_path):
    server = start_server(env={"PYTHONPATH": brisca_on(tmp_path)})
    with Api(server.url) as api:
        players = api.players(4)
        full = api.lobby(*players, game="brisca", public=True)
        api.lobby(api.player("Zoe"), public=True)
        person = newcomer(server.url).become(players[1]).open(f"match/{full['id']}")

        teams = [re.compile(f"Team {team}") for team in (1, 2, 1, 2)]
        expect(person.page.locator(".seats li")).to_have_text(teams)
        expect(person.open("public").page.locator(".matches .names")).to_have_text(["Zoe"])


def test_a_void_and_an_erasure_show_at_once(newcomer, server, api, players):
    ana, beto = players
    view = beto.command(rated_match(players)["id"], "resign")["view"]
    person = newcomer(fresh=True).become(ana).sit(view).reads("You win!")

    operator = operator_of(api, server.database_url)
    ok(operator.post(f"/v1/admin/matches/{view['id']}/void", {"reason": "A test"}))
    expect(person.page.locator(".aftermath")).to_contain_text(re.compile(r"Voided\s+The operator"))

    assert beto.request("DELETE", "/v1/players/me").status_code == 204
    expect(person.reads("Erased").page.locator("main")).not_to_contain_text("Beto")
    expect(person.tap("Español").reads("Borrado").page.locator("main")).not_to_contain_text(
        "Erased"
    )


def test_an_erased_name_leaves_a_match_that_never_started(newcomer, ana, beto):
    ok(decline(beto, invited(ana, beto)))
    person = newcomer().become(ana).open("matches").reads("Beto declined.")

    with person.expecting_errors("404"):
        assert beto.request("DELETE", "/v1/players/me").status_code == 204
        person.reads("Someone declined.")


def test_one_who_left_early_is_not_given_as_the_reason_of_a_win(newcomer, api, ana, beto, caro):
    match = api.started(ana, beto, caro)["id"]
    caro.command(match, "resign")
    api.play(match, [ana, beto])

    person = newcomer().become(ana).open(f"match/{match}")

    expect(person.page.locator(".aftermath")).to_contain_text("The harvest is in.")
