"""No screen is a dead end: rooms, rematches, names and the clock."""

import re

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.clients.library import checks_of
from tests.support.api import ok
from tests.support.signing import signers
from tests.web.browser import DESKTOP, SMALL
from tests.web.conditions import ON_A_DESKTOP, SMALL_AND_SLOW, TINY_AND_BROKEN, everywhere, under

# Headless Chromium never hides a tab.


def go_away(player):
    """Signs out, keeping a token to come back with. Just falling silent would take 30 seconds."""
    [device] = ok(player.get("/v1/players/me/devices"))["items"]
    code = ok(player.post("/v1/players/me/links"), 201)["code"]
    spare = ok(player.post("/v1/tokens", {"code": code}), 201)["token"]
    assert player.request("DELETE", f"/v1/players/me/devices/{device['id']}").is_success
    player.token = spare


@everywhere
def test_guests_of_a_host_who_is_away_open_a_new_room_in_one_tap(newcomer, api, players):
    lobby = api.lobby(*players, game="cazador", turn_seconds=60)
    guest = newcomer().become(players[1]).open(f"match/{lobby['id']}").reads("The host will start")
    go_away(players[0])
    guest.sees_in_time(".who.away").reads("The host is away")

    room = api.view(guest.tap("Open a new room").sees(".lobby .start").match)

    assert (room["game"], room["turn_seconds"], room["host"]) == ("cazador", 60, 0)
    assert [seat["name"] for seat in api.view(lobby["id"])["seats"]] == ["Ana"]


def test_news_of_a_match_renews_who_is_present_and_a_hidden_tab_asks_nothing(
    newcomer, api, players
):
    ana, beto = players
    lobby = api.lobby(ana, beto)
    go_away(ana)
    guest = newcomer(fresh=True).become(beto).open(f"match/{lobby['id']}").reads("The host is away")

    ana.command(lobby["id"], "add_bot")
    guest.reads("The host will start")

    guest.hide()
    go_away(ana)
    with pytest.raises(PlaywrightTimeout), guest.page.expect_request("**/presence?*", timeout=300):
        guest.let_time_pass()
    guest.hide(False)
    guest.reads("The host is away")


def test_a_host_who_wanders_off_is_called_back(newcomer, api, players):
    host = newcomer(device=DESKTOP).become(players[0]).open()
    lobby = api.lobby(*players)

    assert host.reads("Waiting in your room: Beto.").visit("Go to it").match == lobby["id"]


@under(TINY_AND_BROKEN)
def test_the_lobbys_own_address_is_a_way_in_and_a_removed_guest_is_told(newcomer, api):
    host = newcomer().open("new/plaga/online").fill("Your name", "Ana").tap("Create the room")
    assert api.view(host.match)["turn_seconds"] == 120
    guest = newcomer().follow(host.page.url).fill("Your name", "Beto").tap("Join")

    host.sees(".seats li + li").tap("Remove Beto").tap("Remove")
    guest.reads("The host has removed you.").visit("Join again").tap("Join").sees(".lobby")
    code = host.page.locator(".code").text_content()
    host.sees(".seats li + li").tap("Remove Beto").tap("Remove and bar")

    guest.reads("The host has removed you.")
    expect(host.page.locator(".code")).not_to_have_text(code)
    assert host.page.url.endswith(host.page.locator(".code").text_content())


def test_a_pasted_link_finds_its_room_and_a_full_one_offers_no_seat(newcomer, api, players, server):
    lobby = api.lobby(*players, game="cazador")
    message = f"Come and play: {server.url}/#/room/{lobby['code']} !"

    person = newcomer(device=SMALL).open().fill("Got a room code?", message).tap("Join")

    assert person.reads("The room is full").button("Join").count() == 0
    players[1].command(lobby["id"], "leave")
    expect(person.sees_in_time("form.stack").button("Join")).to_be_visible()


def test_a_browser_signs_in_a_signed_room_and_another_device_is_told_why_it_cannot(
    newcomer, api, ana, tmp_path
):
    [beto] = signers(api, "Beto")
    lobby = beto.create(signed=True)
    person = newcomer().become(ana).open(f"room/{lobby['code']}").tap("Join").sees(".lobby")
    view = beto.command(lobby["id"], {"type": "start", "entropy": "rain"})["view"]

    other = newcomer().become(ana).sit(view).tap("Resign")
    with other.expecting_errors("403"):
        other.tap("Yes, resign").reads("on another device")
    person.sees(".hand").reload().tap("Resign").tap("Yes, resign")

    assert set(checks_of(person.download(), tmp_path).values()) == {True}


@under(TINY_AND_BROKEN)
def test_a_room_link_leads_a_player_seated_elsewhere_to_the_match(newcomer, api, players):
    lobby = api.lobby(*players)
    players[0].start(lobby["id"])
    person = newcomer().become(players[1])

    with person.expecting_errors("404"):
        assert person.open(f"room/{lobby['code']}").match == lobby["id"]


@everywhere
def test_a_room_with_a_day_for_each_move_waits_a_week(newcomer):
    host = newcomer().open("new/plaga/online")
    host.reads("composts one of your cards. The third time in a row, you lose")
    host.page.get_by_label("Clock").select_option(label="24 h a move")

    host.tap("Create the room").sees(".lobby")

    assert host.posted("/matches")[0]["lobby_seconds"] == 7 * 86_400


@everywhere
def test_a_rematch_is_offered_and_outlives_whoever_asked(newcomer, api, players, finished):
    ana, beto = players
    person = newcomer().become(ana).sit(finished)
    first = ok(beto.post(f"/v1/matches/{finished['id']}/rematch"))
    expect(person.page.locator(".aftermath .offer")).to_have_text("Beto wants a rematch.")

    beto.command(first["id"], "leave")
    expect(person.page.locator(".offer")).to_have_count(0)

    assert person.tap("Rematch").sees(".lobby").match != first["id"]


@under(TINY_AND_BROKEN)
def test_a_player_late_for_the_rematch_is_told_and_can_play_again(newcomer, api, players, finished):
    ana, beto = players
    rematch = ok(beto.post(f"/v1/matches/{finished['id']}/rematch"))["id"]
    beto.command(rematch, "add_bot")
    beto.start(rematch)
    person = newcomer().become(ana).sit(finished).reads("The rematch has started without you.")
    beto.command(rematch, "resign")

    person.reload().reads("The rematch has been played.").tap("Play again").sees(".lobby")

    [invitation] = ok(beto.get("/v1/players/me/invitations"))["items"]
    assert invitation["id"] == person.match


@pytest.mark.parametrize(
    ("twin", "condition"),
    [("Irene", TINY_AND_BROKEN), ("Irene\u3164", SMALL_AND_SLOW), ("\u0406rene", ON_A_DESKTOP)],
)
def test_names_that_look_alike_are_told_apart(newcomer, api, twin):
    players = [api.player("Irene"), api.player(twin)]
    view = players[0].command(api.started(*players)["id"], "resign")["view"]

    person = newcomer().become(players[0]).sit(view)

    expect(person.page.locator(".aftermath .lead")).to_have_text(f"{twin} (seat 2) wins")
    expect(person.page.locator(".who small")).to_have_text(["seat 2", "seat 1 · You"])
    expect(person.page.locator(".story")).to_contain_text(f"{twin} (seat 2) wins")


def test_a_name_cannot_turn_itself_round(newcomer, api):
    players = [api.player("Irene"), api.player("\u202eenerI")]

    person = newcomer().become(players[0]).sit(api.started(*players))

    assert person.page.locator(".who bdi").all_text_contents() == ["enerI", "Irene"]


@under(SMALL_AND_SLOW)
def test_timeouts_are_warned_of_and_named_as_what_lost_the_match(newcomer, api):
    ana = api.player()
    lobby = ana.create(turn_seconds=1, bots=["easy"])
    person = newcomer().become(ana).open(f"match/{lobby['id']}")

    person.tap("Start")

    person.sees(".warning:not(.hopeful)").reads(re.compile("Your time ran out(,| twice)"))
    expect(person.page.locator(".aftermath")).to_contain_text("Your time ran out three times")


@everywhere
def test_back_closes_a_sheet_and_then_leaves_the_match(newcomer, turn):
    player, view = turn
    person = newcomer().become(player).open("matches").sit(view).tap("Rules")

    person.page.evaluate("history.back()")
    expect(person.page.get_by_role("dialog")).to_have_count(0)
    assert person.match == view["id"]

    person.tap("Rules").tap("Close").page.evaluate("history.back()")
    expect(person.heading).to_have_text("My matches")
