"""The console at /admin, in Chromium. Every name in it is full of markup."""

import re

import pytest
from playwright.sync_api import expect

from tests.admin.keys import operator_of
from tests.competition.helpers import Cup
from tests.feed.helpers import WEBHOOKS
from tests.support.api import ok, problem
from tests.support.database import sql
from tests.support.tools import free_port
from tests.talk.helpers import UNRULY, report, say
from tests.web.browser import ASTRAY, DESKTOP, PHONE, Person, chromium

MARKUP = "<img src=x onerror=alert(1)>"
MORE_MARKUP = '"><script>alert(2)</script>&lt;'


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def person(browser, node):
    """An error in its console, or markup that became an element, fails the test."""
    person = Person(browser, node.url, device=DESKTOP)
    person.page.on("dialog", lambda dialog: person.errors.append(dialog.message))
    yield person
    assert person.errors == []
    assert not [each.url for each in person.requests if each.url.endswith("/x")]
    person.context.close()


def sign_in(person, key, path=""):
    person.follow(f"{person.url}/admin#/{path}").fill("Key", f" {key} ").tap("Sign in")
    return person


def confirm(person, action, **fields):
    sheet = person.tap(action).page.get_by_role("dialog")
    for label, text in fields.items():
        sheet.get_by_label(label).fill(text)
    assert person.faults_on_screen() == []
    person.click(sheet.get_by_role("button", name=action, exact=True))


def follow(person, name):
    person.click(person.page.get_by_role("link", name=name).first)


def main(person):
    return person.page.get_by_role("main")


def test_a_report_shows_its_messages_as_text_in_their_box_with_a_ban_beside(person, node, operator):
    pest, victim = node.player(MARKUP), node.player(MORE_MARKUP)
    match = node.lobby(pest, victim)["id"]
    for text in UNRULY:
        ok(say(pest, match, text), 201)
    ok(report(victim, match, pest, UNRULY[0] + "W" * 400), 201)

    sign_in(person, operator.token, "reports").sees(".messages")

    shown = person.page.locator(".console > .paper").first
    expect(shown.locator(".messages .said").first).to_have_text(UNRULY[0])
    for device in (DESKTOP, PHONE):
        assert person.resize(device).faults_on_screen() == []
        assert shown.locator(".said").evaluate_all(ASTRAY) == []
    person.click(shown.get_by_role("button", name="Ban"))
    person.click(person.page.get_by_role("dialog").get_by_role("button", name="Ban", exact=True))
    expect(shown).to_contain_text("Lift the ban")
    assert problem(pest.get("/v1/players/me")) == (403, "banned")
    follow(person, match[:8])
    expect(person.sees(".story").page.locator(".messages .said")).to_have_count(len(UNRULY))


def test_only_a_key_that_works_gets_in_and_a_revoked_one_is_shown_out(person, node, operator):
    with person.expecting_errors("403"):
        sign_in(person, node.player().token)
        expect(person.notice).to_contain_text("not an operator's key")
    person.fill("Key", operator.token).tap("Sign in")
    expect(person.heading).to_have_text("Now")
    expect(person.reload().heading).to_have_text("Now")
    assert operator.token not in person.page.evaluate("JSON.stringify(localStorage) + location")
    operator_of(node, revoke_others=True)
    with person.expecting_errors("401"):
        follow(person, "Players")
        expect(person.heading).to_have_text("Operator's console")


def test_a_match_in_play_is_found_read_and_voided(person, node, operator):
    players = [node.player(MARKUP), node.player(MORE_MARKUP)]
    match = node.started(*players)["id"]
    node.play(match, players, moves=3)
    sign_in(person, operator.token)
    expect(main(person)).to_contain_text(f"{MARKUP} · {MORE_MARKUP}")
    expect(main(person)).to_contain_text("match_summaries")
    assert person.faults_on_screen() == []

    follow(person, match[:8])
    expect(person.page.locator(".story")).to_contain_text(MORE_MARKUP)
    person.tap("Void").tap("Cancel")
    assert node.view(match)["status"] == "playing"
    confirm(person, "Void", Reason=MARKUP)
    expect(main(person)).to_contain_text("No check failed.")
    expect(main(person)).to_contain_text("The deal is not proven to be fair.")
    assert node.view(match)["result"]["reason"] == "voided"
    expect(main(person)).to_contain_text("StatusVoided")
    expect(person.button("Void")).to_have_count(0)

    follow(person, "Actions")
    expect(main(person).get_by_role("row").nth(1)).to_contain_text(
        f"VoidedMatch {match[:8]}{MARKUP}"
    )
    for typed in (f"{node.url}/#/match/{match}", f"PLAGA {match[:8]}"):
        follow(person, "Matches")
        person.fill("match's id", typed).tap("Find")
        expect(person.heading).to_have_text(f"PLAGA {match[:8]}")


def test_a_verdict_says_whether_the_deal_is_proven(person, node, operator):
    ana, beto = node.players(2)
    unproven = node.started(ana, beto)["id"]
    proven = beto.join(ana.create()["code"], entropy=MARKUP)["id"]
    ana.start(proven)
    for match in (unproven, proven):
        ana.command(match, "resign")
    doubt = "No está probado que el reparto fuera limpio."

    sign_in(person, operator.token, f"match/{unproven}").tap("Español")
    expect(main(person)).to_contain_text(doubt)
    expect(main(person)).to_contain_text("dealSin probar")

    person.follow(f"{node.url}/admin#/match/{proven}")
    expect(main(person)).to_contain_text(re.compile(f"dealSe cumple.*{re.escape(MARKUP)}"))
    expect(main(person)).not_to_contain_text(doubt)


def test_a_player_is_found_renamed_linked_banned_and_erased(person, node, operator):
    player = node.player("<b>a/b?c#%</b>")
    match = node.started(player, node.player())["id"]
    sign_in(person, operator.token, "players").fill("Name or id", "A/B?c#%").tap("Find")
    expect(main(person).get_by_role("row")).to_have_count(2)
    follow(person, player.name)
    expect(person.heading).to_have_text(player.name)

    confirm(person, "Rename", Name=MARKUP)
    expect(person.heading).to_have_text(MARKUP)
    confirm(person, "Make a link")
    address = person.page.get_by_label(re.compile("^Code")).input_value()
    code = address.removeprefix(f"{node.url}/#/link/")
    assert ok(node.post("/v1/tokens", {"code": code}), 201)["id"] == player.id

    confirm(person, "Ban")
    expect(main(person)).to_contain_text("Banned")
    assert problem(player.get("/v1/players/me")) == (403, "banned")
    follow(person, "Actions")
    expect(main(person).get_by_role("row").nth(1)).to_contain_text(f"Banned{MARKUP}")
    follow(person, MARKUP)
    confirm(person, "Lift the ban")
    expect(person.button("Ban")).to_be_visible()
    confirm(person, "Erase")
    expect(person.heading).to_have_text("Players")
    assert node.view(match)["seats"][0]["name"] == "Erased"


def test_a_webhook_is_added_with_its_secret_shown_and_ended(person, operator):
    url = f"http://127.0.0.1:{free_port()}/<i>"
    sign_in(person, operator.token, "webhooks")
    confirm(person, "Add a webhook", URL=url, Only="match_voided")
    expect(person.page.get_by_label("Its secret")).to_have_value(re.compile("^whsec_"))
    expect(main(person).get_by_role("row").nth(1)).to_contain_text(f"{url}match_voided")
    confirm(person, "End")
    expect(main(person)).to_contain_text("None.")


def test_a_webhook_that_is_off_is_turned_on(person, operator):
    made = ok(operator.post(WEBHOOKS, {"url": f"http://127.0.0.1:{free_port()}/"}), 201)
    ok(operator.request("PATCH", f"{WEBHOOKS}/{made['id']}", json={"active": False}))
    sign_in(person, operator.token, "webhooks")
    expect(main(person)).to_contain_text("Turned off")

    confirm(person, "Turn on")

    expect(main(person)).not_to_contain_text("Turned off")
    assert [each["active"] for each in ok(operator.get(WEBHOOKS))["items"]] == [True]
    confirm(person, "End")
    expect(main(person)).to_contain_text("None.")


def test_a_webhook_that_begins_to_fail_shows_it(person, node, operator):
    ok(operator.post(WEBHOOKS, {"url": f"http://127.0.0.1:{free_port()}/"}), 201)
    sign_in(person, operator.token, "webhooks").reads("Working")

    node.started(*node.players(2))

    confirm(person.sees_in_time("td:has-text('Failing since')"), "End")


def test_a_players_private_tournament_is_listed_and_cancelled(person, node, operator):
    cup = Cup(node.player("Organiser"), name=MARKUP)

    sign_in(person, operator.token, "tournaments").reads(MARKUP).reads("Organiser")
    person.click(person.button("Cancel the tournament").first).tap("Yes, cancel it")

    assert cup.read()["status"] == "cancelled"


def test_each_screen_fits_a_phone_in_spanish(person, node, operator):
    player = node.player("W" * 32)
    match = node.started(player, node.player(MARKUP))["id"]
    player.command(match, "resign")
    person.page.set_viewport_size(PHONE["viewport"])
    sign_in(person, operator.token).tap("Español")
    expect(person.heading).to_have_text("Ahora")
    for path in ("players", f"player/{player.id}", "matches", f"match/{match}", "record", ""):
        assert person.follow(f"{node.url}/admin#/{path}").faults_on_screen() == [], path


def test_a_job_that_fails_is_shown_on_the_first_screen(person, node, operator):
    failing = """INSERT INTO jobs (kind, key, since, failures, last_error)
                 VALUES ('shown', $1, now(), 3, 'It answered 500.')"""
    sql(node.database_url, failing, MARKUP)
    try:
        row = sign_in(person, operator.token).page.get_by_role("row", name=f"shown {MARKUP}")
        expect(row).to_contain_text("It answered 500.")
        assert person.faults_on_screen() == []
    finally:
        sql(node.database_url, "DELETE FROM jobs WHERE kind = 'shown'")
