"""Finding people to play, and what the player's stream keeps up to date."""

import re

from playwright.sync_api import expect

from tests.competition.helpers import ratings_of
from tests.support.tools import eventually
from tests.web.browser import DESKTOP, SMALL, TINY
from tests.web.conditions import everywhere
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

    fell = f"Your rating fell by {won - lost:.1f}, to {lost:.1f}.".replace("-", "\N{MINUS SIGN}")
    for view, told in ((second, fell), (first, f"Your first rating is {won:.1f}.")):
        expect(person.sit(view).page.locator(".rating")).to_contain_text(told)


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

    ana.reads("Beto declined.").tap("Open a new room").sees(".code")


def test_public_rooms_are_joined_and_public_matches_watched(newcomer, api):
    host = newcomer(device=SMALL).open("new/plaga/online").fill("Your name", "Zoe")
    host.click(".tick input").tap("Create the room").sees(".lobby")

    guest = newcomer(device=TINY).open().visit("Public tables").visit("Zoe").tap("Join")
    host.sees(".seats li + li").tap("Start")
    watcher = newcomer(device=DESKTOP).open("public").visit("Zoe")

    assert guest.sees(".hand").match == watcher.reads("You are watching").match
