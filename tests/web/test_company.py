"""Finding people to play, and what the player's stream keeps up to date."""

import re

from playwright.sync_api import expect

from tests.competition.helpers import ratings_of
from tests.support.api import ok
from tests.support.tools import eventually
from tests.web.browser import DESKTOP, SMALL, TINY
from tests.web.conditions import AT_ITS_WORST, everywhere, under
from tests.web.positions import rated_match


@everywhere
def test_my_matches_is_live_with_my_turns_first_and_marks_the_title(newcomer, api, players, turn):
    mover, view = turn
    [waiter] = [player for player in players if player is not mover]
    players[0].command(api.started(*players, game="cazador")["id"], "resign")
    person = newcomer().become(waiter).open("matches").reads("Under way")
    expect(person.page).to_have_title("My matches · Tapete")

    mover.command(view["id"], view["legal_moves"][-1])

    first = person.page.locator(".matches a").first
    expect(first).to_contain_text(re.compile(r"PLAGA\s+Your turn"))
    expect(first.locator("time")).to_contain_text(re.compile(r"\d:\d\d"))
    expect(person.page).to_have_title("● My matches · Tapete")


@under(AT_ITS_WORST)
def test_strangers_meet_in_one_tap_and_see_their_ratings_move(newcomer, api):
    ana, beto = newcomer(device=TINY).open(), newcomer(device=DESKTOP).open()
    for person in (ana, beto):
        person.page.get_by_role("link", name="Play a stranger").first.click()
    assert ana.sees(".match").match == beto.sees(".match").match

    ana.tap("Resign").tap("Yes, resign")

    expect(beto.page.locator(".rating")).to_have_text(
        re.compile(r"Your rating:.*\(\+\d", re.DOTALL)
    )
    assert api.checks(beto.match)["deal"] is True
    beto.visit("Your rating")
    expect(beto.page.locator(".ranking .own")).to_contain_text(re.compile(r"Guest\s+#\w{4}"))


def test_a_ratings_change_shows_though_the_table_was_never_open(newcomer, players):
    ana, beto = players
    person = newcomer(device=SMALL).become(ana).open("rules/plaga")

    def rating_after(matches):
        def counted():
            return [each["rating"] for each in ratings_of(ana) if each["matches"] == matches]

        return eventually(counted)[0]

    first = beto.command(rated_match(players)["id"], "resign")["view"]
    won = rating_after(1)
    with person.page.expect_response(f"**/players/{ana.id}?*"):
        second = rated_match(players)
    second = ana.command(second["id"], "resign")["view"]
    lost = rating_after(2)

    for view, told in ((second, f"{lost:.1f}? ({lost - won:+.1f})"), (first, f"({won:+.1f})")):
        expect(person.sit(view).page.locator(".rating")).to_contain_text(told)


def test_a_seek_asks_for_bots_and_ends_with_its_screen(newcomer, api):
    ana = api.player()
    person = newcomer(device=SMALL).become(ana).open("seek/plaga")
    assert person.posted("/seeks")[0]["bots_after"] == 20
    person.visit("Cancel")
    eventually(lambda: ok(ana.get("/v1/seeks"))["items"] == [])

    def sooner(route):
        route.continue_(post_data=route.request.post_data_json | {"bots_after": 0})

    person.page.route("**/seeks?*", sooner, times=1)
    person.page.get_by_role("link", name="Play a stranger").first.click()

    assert api.view(person.sees(".match").match)["seats"][1]["bot"]


@everywhere
def test_a_past_rival_is_challenged_and_answers_from_any_screen(newcomer, players, finished):
    ana = newcomer().become(players[0])
    beto = newcomer().become(players[1]).open("rules/plaga")

    ana.open("matches").click(".rivals-met a").tap("Challenge").sees(".lobby")
    expect(ana.page.locator(".seats .invited")).to_have_text(re.compile(r"Beto\s+Yet to answer"))
    beto.reads("A match with Ana awaits you.").tap("Accept")

    assert ana.sees(".hand").match == beto.sees(".hand").match != finished["id"]
    players[0].command(ana.match, "resign")
    assert players[0].checks(ana.match)["deal"] is True


def test_an_invitation_that_is_declined_leaves_a_way_on(newcomer, players):
    lobby = players[0].create(invite=[players[1].id])
    ana = newcomer().become(players[0]).open(f"match/{lobby['id']}")

    newcomer().become(players[1]).open().tap("Decline")

    ana.reads("The invitation was declined.").tap("Open a new room").sees(".code")


def test_public_rooms_are_joined_and_public_matches_watched(newcomer, api):
    host = newcomer(device=SMALL).open("new/plaga/online").fill("Your name", "Zoe")
    host.click(".tick input").tap("Create the room").sees(".lobby")

    guest = newcomer(device=TINY).open().visit("Public tables").visit("Zoe").tap("Join")
    host.sees(".seats li + li").tap("Start")
    watcher = newcomer(device=DESKTOP).open("public").visit("Zoe")

    assert guest.sees(".hand").match == watcher.reads("You are watching").match


@under(AT_ITS_WORST)
def test_a_tournament_is_made_entered_played_and_followed(newcomer, api, players):
    ana = newcomer().become(players[0]).open().visit("Tournaments")
    ana.visit("Create a tournament").fill("Name of the tournament", "<b>Copa</b>")
    ana.page.get_by_label("Format").select_option(label="Round robin")
    ana.tap("Create a tournament").tap("Enter")
    link = ana.page.get_by_label("Link to the tournament").input_value()
    beto = newcomer(device=DESKTOP).become(players[1]).follow(link).tap("Enter")

    with ana.expecting_errors("409"):
        ana.sees_in_time(".ranking tr + tr").tap("Start the tournament")
    expect(ana.notice).to_be_empty()
    ana.tap("Accept")
    # No timer has run in this tab, so it is the player's stream that has it read the round.
    pairing = beto.reads("Round 1").sees_in_time(".matches").page.locator(".matches .names")
    expect(pairing).to_have_text(re.compile("Ana · Beto|Beto · Ana"))
    beto.tap("Accept").sees(".hand").tap("Resign").tap("Yes, resign")

    beto.open("tournaments").visit("<b>Copa</b>").sees_in_time("[role=status]:text('Finished')")
    expect(beto.page.locator(".ranking tbody tr")).to_have_text(
        [re.compile(r"1\s+Ana\s+1\s*1"), re.compile(r"2\s+Beto\s+You\s+1\s*0")]
    )
