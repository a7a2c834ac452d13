"""A tournament guides its entrants, and every point in it can be traced."""

import re

from playwright.sync_api import expect

from tests.admin.keys import operator_of
from tests.competition.helpers import Cup
from tests.matchmaking.helpers import invitations, join
from tests.support.api import ok
from tests.web.browser import DESKTOP
from tests.web.conditions import AT_ITS_WORST, under


def lines_of(person, name):
    person.page.get_by_label("The points of").select_option(label=name)
    return person.page.locator(".points li")


def patterns(*texts):
    return [re.compile(text.replace(" ", r"\s+")) for text in texts]


@under(AT_ITS_WORST)
def test_a_tournament_is_made_entered_played_and_followed(newcomer, players):
    ana = newcomer().become(players[0]).open().visit("Tournaments")
    ana.visit("Create a tournament").fill("Name of the tournament", "<b>Copa</b>")
    ana.page.get_by_label("Format").select_option(label="Round robin")
    ana.tap("Create a tournament").tap("Enter")
    link = ana.page.get_by_label("Link to the tournament").input_value()
    beto = newcomer(device=DESKTOP).become(players[1]).follow(link).tap("Enter")

    with ana.expecting_errors("409"):
        ana.sees_in_time(".ranking tr + tr").tap("Start the tournament")
    expect(ana.notice).to_be_empty()
    [offer] = patterns(r"Round 1 of 1: you play Beto\. (9:\d\d|10:00) to join · <b>Copa</b>")
    expect(ana.call).to_contain_text(offer)
    ana.tap("Accept")
    # No timer has run in this tab, so it is the player's stream that has it read the round.
    pairing = beto.reads("Round 1").sees_in_time(".matches").page.locator(".matches .names")
    expect(pairing).to_have_text(re.compile("Ana · You|You · Ana"))
    beto.tap("Accept").sees(".hand").tap("Resign").reads("You lose this round").tap("Yes, resign")

    beto.visit("Standings").sees_in_time("[role=status]:text('Finished')")
    expect(beto.page.locator(".ranking tbody tr")).to_have_text(
        patterns(r"1 Ana 1\s*1", r"2 Beto You 1\s*0")
    )
    expect(beto.page.locator(".podium li")).to_have_text(patterns("Ana"))
    ana.open("rules/plaga").sees_in_time(".call").reads("Your place: 1 of 2.")
    other_device = newcomer().become(players[1]).open("tournaments")
    other_device.reads("Mine").visit("<b>Copa</b>")


def test_whatever_costs_a_point_asks_first(newcomer, ana, beto):
    cup = Cup(ana, ana, beto, format="swiss", rounds=3).start()
    person = newcomer().become(ana).open()

    person.tap("Decline").reads("You get no point").tap("Go back").tap("Accept")
    person.reads("Whoever does not come in time loses it.")
    person.tap("Give up this match").reads("even if they have not come").tap("Go back")
    person.visit("Standings").tap("Withdraw").reads("you lose it").tap("Go back")
    assert (cup.points(), cup.standing(ana)["withdrawn"]) == ({"Ana": 0, "Beto": 0}, False)

    person.visit("Go to it").tap("Give up this match").tap("Yes, give it up")
    person.reads("Round 2 of 3: you play Beto.")
    assert cup.points() == {"Beto": 1, "Ana": 0}


def test_one_who_missed_a_round_is_told_and_comes_back(newcomer, api):
    ana, *others = api.players(4)
    cup = Cup(others[0], ana, *others, format="swiss", rounds=5, lobby_seconds=4)
    person = newcomer().become(ana).open(f"tournament/{cup.id}").open("rules/plaga")
    cup.start()
    for each in others:
        ok(join(each, invitations(each, wait=30)[0]["id"]))

    person.sees_in_time(".call:has-text('You are no longer in Cup.')")
    person.reads("You did not accept your match in time").open("matches")
    person.reads("You did not answer in time.").visit("Standings")
    person.reads("You did not accept your match in time").tap("Come back for the next round")

    expect(lines_of(person, "Ana")).to_have_text(patterns(r"Did not come to play \w+ Round 1 0"))
    assert cup.standing(ana)["withdrawn"] is False


def test_each_point_is_a_match_a_bye_or_a_forfeit(newcomer, api, ana, beto, caro):
    cup = Cup(ana, caro, ana, beto).start()
    [match] = cup.round(1, 1)
    cup.begin(match)
    person = newcomer().become(ana).open(f"tournament/{cup.id}").tap("Remove an entrant")
    person.page.get_by_role("dialog").get_by_label("Player").select_option(label="Caro")
    person.tap("Remove").reads("withdrawn")

    beto.command(match["id"], "resign")

    assert cup.finished() == {"Ana": 2, "Beto": 1, "Caro": 0}
    person.sees_in_time(".podium")
    told = {
        "Ana": (r"Against Beto Round 1 \+1", r"Caro was withdrawn Round \d \+1", "Bye"),
        "Beto": (r"Against Ana Round 1 0", r"Caro was withdrawn Round \d \+1", "Bye"),
    }
    for name, lines in told.items():
        shown = lines_of(person, name)
        expect(shown).to_have_count(3)
        for line in patterns(*lines):
            expect(shown.filter(has_text=line)).to_have_count(1)


def test_a_round_with_no_match_is_told_on_any_screen(newcomer, api, ana, beto, caro):
    cup = Cup(ana, ana, beto, caro).start()
    [first] = cup.round(1, 1)
    playing = [each for each in (ana, beto, caro) if each.id in first["invited"]]
    people = {each.id: newcomer().become(each).open("rules/plaga") for each in playing}
    for person in people.values():
        person.reads("Round 1 of 3")
    cup.begin(first)

    playing[0].command(first["id"], "resign")

    [resting] = [each for each in playing if each.id not in cup.round(2, 1)[0]["invited"]]
    person = people[resting.id].sees_in_time(".call:has-text('Round 2 of 3 · Bye.')")
    person.visit("Standings").reads(f"{resting.name} · Bye")


def test_the_last_round_has_no_way_back_and_a_void_shows_after_it(newcomer, server, api, ana, beto):
    cup = Cup(ana, ana, beto).start()
    [match] = cup.round(1, 1)
    cup.begin(match)
    person = newcomer().become(ana).open(f"tournament/{cup.id}")
    person.tap("Withdraw").reads("You cannot come back.").tap("Go back")
    beto.command(match["id"], "resign")
    person.sees_in_time(".podium li").let_time_pass()

    operator = operator_of(api, server.database_url)
    ok(operator.post(f"/v1/admin/matches/{match['id']}/void", {"reason": "A test"}))

    person.sees_in_time(".points li:has-text('Voided, against Beto')")
