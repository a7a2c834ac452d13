"""Messages, blocks and reports, as a player meets them."""

import pytest
from playwright.sync_api import expect

from tests.admin.keys import operator_of
from tests.api.helpers import make_plain_move
from tests.matchmaking.helpers import invited
from tests.support.api import ok
from tests.support.tools import eventually
from tests.talk.helpers import UNRULY, blocked_by, reports_of, say, texts
from tests.web.browser import ASTRAY, DESKTOP, SIDEWAYS, TALLER, TINY
from tests.web.conditions import everywhere
from tests.web.playing import compost_a_card
from tests.web.positions import reach
from tests.web.test_in_sight import HIDDEN, out_of_sight

PLACES = "all => all.map((each) => JSON.stringify(each.getBoundingClientRect()))"


def said(person):
    return person.page.locator(".message .said")


def sheet(person):
    return person.page.get_by_role("dialog")


def open_talk(person):
    return person if person.page.locator(".talk.open").count() else person.click(".opener")


@everywhere
def test_a_phrase_is_read_in_ones_own_language_and_a_draft_outlasts_the_deal(
    newcomer, api, players
):
    match = api.lobby(*players)["id"]
    ana = newcomer().become(players[0]).open(f"match/{match}")
    beto = newcomer(locale="es-AR").become(players[1]).open(f"match/{match}")

    beto.tap("Espérame")
    expect(ana.page.locator(".last-said")).to_have_text("Beto Wait for me")
    expect(ana.page.locator(".last-said")).to_be_in_viewport()
    beto.fill("Tu mensaje", "ya llego")
    ana.tap("Start")
    beto.sees(".match").tap("Enviar")

    expect(said(open_talk(ana.sees(".match")))).to_have_text(["Wait for me", "ya llego"])
    expect(said(beto)).to_have_text(["Espérame", "ya llego"])
    expect(beto.page.get_by_label("Tu mensaje")).to_have_value("")
    assert texts(players[0], match) == ["Espérame", "ya llego"]


@pytest.mark.parametrize(
    "device", [TINY, TALLER, SIDEWAYS, DESKTOP], ids=["tiny", "tall", "side", "desk"]
)
def test_no_message_moves_a_control_covers_a_card_or_leaves_its_box(newcomer, api, players, device):
    player, view = reach(api, players, bool)
    [rival] = [each for each in players if each is not player]
    person = newcomer(device=device).become(player).sit(view).sees(".talk")
    controls = person.page.locator(".garden, .hand .card, .menu > button, .opener")
    before = controls.evaluate_all(PLACES)

    for text in UNRULY:
        ok(say(rival, view["id"], text), 201)
        expect(person.page.locator(".talk .said").last).to_contain_text(text[-5:])
        assert controls.evaluate_all(PLACES) == before
        assert person.page.locator(".garden, .hand .card").evaluate_all(HIDDEN) == []
        assert person.page.locator(".said").evaluate_all(ASTRAY) == []
    assert person.page.locator(".bubble :is(a, button)").count() == 0

    expect(said(open_talk(person)).first).to_have_text(UNRULY[0])
    assert said(person).evaluate_all(ASTRAY) == person.overflow() == []
    assert out_of_sight(person, ".hand .card, .talk input") == {}


def test_what_is_unread_is_counted_until_it_is_opened_also_after_a_reload(newcomer, api, players):
    ana, beto = players
    view = api.started(ana, beto)
    person = newcomer(fresh=True).become(ana).open("matches").sees(".matches")
    eventually(lambda: [each for each in person.requests if "messages=true" in each.url])
    make_plain_move(view["id"], *players)
    person.sees(".awaited" if view["awaiting"] == [1] else "body:not(:has(.awaited))")

    ok(say(beto, view["id"], "one"), 201), ok(say(beto, view["id"], "two"), 201)

    expect(person.page.get_by_role("img", name="New message")).to_be_visible()
    expect(person.reload().page.get_by_role("img", name="New message")).to_be_visible()
    person.click(".matches a").sees(".match").reload().tap("Messages: 2 unread").reload()
    expect(person.button("Messages")).to_be_visible()


def test_on_a_phone_back_escape_and_a_card_each_give_the_board_its_place_again(newcomer, turn):
    player, view = turn
    person = newcomer(device=TINY).become(player).open().sit(view)

    for close in (person.page.go_back, lambda: person.press("Escape"), person.hand.first.click):
        open_talk(person).sees(".talk.open")
        assert person.page.locator(".garden").evaluate_all(HIDDEN) == []
        close()
        assert person.sees(".talk:not(.open)").match == view["id"]


def test_an_erased_players_messages_leave_an_open_lobby(newcomer, api, players):
    match = api.lobby(*players)["id"]
    ok(say(players[1], match, "an insult"), 201)
    person = newcomer().become(players[0]).open(f"match/{match}").sees(".message")

    with person.expecting_errors("404"):
        assert players[1].request("DELETE", "/v1/players/me").status_code == 204
        expect(said(person)).to_have_count(0)


def test_a_message_that_hangs_holds_up_no_move_and_a_refused_one_is_kept(newcomer, turn):
    player, view = turn
    person = open_talk(newcomer().become(player).sit(view))
    with person.expecting_errors("400"):
        person.fill("Your message", "\u200b").tap("Send")
        expect(person.notice).to_contain_text("That cannot be sent")
    expect(person.page.get_by_label("Your message")).to_have_value("\u200b")
    person.tap("Close")

    waiting = []
    person.page.route("**/messages*", lambda route: waiting.append(route), times=1)
    person.tap("Hello!").fill("Your message", "are you there?").tap("Send").tap("Thanks!")
    expect(person.page.locator(".unsent")).to_have_count(3)
    compost_a_card(person)

    person.sees_version(view["version"] + 1)
    waiting[0].continue_()
    expect(said(open_talk(person))).to_have_text(["Hello!", "are you there?", "Thanks!"])


@everywhere
def test_a_message_leads_to_a_report_and_a_block_which_is_undone_under_me(
    newcomer, api, server, players
):
    ana, beto = players
    view = api.started(ana, beto)
    ok(say(beto, view["id"], "an insult"), 201)
    person = open_talk(newcomer().become(ana).sit(view)).sees(".message")

    person.click(".message").fill("Details", "twice").tap("Report").reads("Reported.")
    person.tap("Block").reads("Blocked.").tap("Close")

    [made] = reports_of(operator_of(api, server.database_url), view["id"])
    assert (made["player_id"], made["reason"]) == (beto.id, "Insults or harassment: twice")
    assert blocked_by(ana) == [beto.id]
    expect(said(person)).to_have_count(0)
    person.open("me").sees(".blocked").tap("Unblock")
    expect(person.page.locator(".blocked")).to_have_count(0)
    assert blocked_by(ana) == []


@pytest.mark.parametrize("place", ["lobby", "table", "page", "invitation"])
def test_a_name_is_one_tap_from_a_block(newcomer, api, players, place):
    ana, beto = players
    person = newcomer().become(ana)
    match place:
        case "lobby":
            person.open(f"match/{api.lobby(beto, ana)['id']}").click(".seats .name")
        case "table":
            open_talk(person.sit(api.started(beto, ana))).tap("Beto: block or report")
        case "page":
            person.open(f"player/{beto.id}").tap("Block Beto…")
        case "invitation":
            invited(beto, ana)
            person.open("matches").tap("Block Beto…")

    assert person.button("Report").count() == (place in ("lobby", "table"))
    person.tap("Block").reads("Blocked.")

    assert blocked_by(ana) == [beto.id]
    expect(person.call).to_have_count(0)


def test_nobody_talks_to_bots_or_from_the_spectators_link(newcomer, api, players):
    person = newcomer().become(players[0])

    person.open(f"match/{api.started(players[0], bots=['easy'])['id']}").sees(".match")
    assert person.page.locator(".talk").count() == 0
    person.open(f"watch/{api.started(*players)['id']}").sees(".match")
    assert person.page.locator(".talk").count() == 0
