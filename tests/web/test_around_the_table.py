"""All that is the same in every game: rooms, mishaps, the clock, and what follows a match."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients.library import checks_of
from tests.support.signing import signers
from tests.web.browser import DESKTOP, HAS_A_RECEIPT, SMALL, TINY
from tests.web.conditions import SMALL_AND_SLOW, everywhere, under
from tests.web.playing import COMMANDS, compost_a_card
from tests.web.positions import reach


def test_a_host_fills_a_room_by_link_and_with_bots(newcomer, api):
    host = newcomer(device=DESKTOP).open("new/plaga/online")
    host.page.get_by_label("Clock").select_option(label="5 min a move")
    host.tap("Create the room").sees(".lobby")
    link = host.page.get_by_label("Link to the room").input_value()
    expect(host.button("Start")).to_be_disabled()
    guest = newcomer().follow(link).fill("Your name", "Beto").tap("Join").sees(".lobby")

    host.sees(".seats li + li").tap("Add a hard bot").tap("Add an easy bot")
    host.click(".seats .round >> nth=1").tap("Start")

    view = api.view(host.match)
    assert [seat["bot"] for seat in view["seats"]] == [None, None, "easy"]
    assert (view["status"], view["turn_seconds"]) == ("playing", 300)
    with guest.expecting_errors("404"):
        expect(guest.follow(link).hand).to_have_count(3)


def test_a_double_tap_makes_one_move(newcomer, api):
    ana = api.player()
    _, view = reach(api, [ana], bool, "cazador", local_players=["Ana", "Beto"])
    person = newcomer(real_time=True).become(ana).sit(view).hold()

    person.page.locator(".attack").nth(1).dblclick()

    person.sees_version(view["version"] + 1)
    assert len(person.posted("/commands")) == 1
    expect(person.notice).to_be_empty()


@pytest.mark.parametrize("mishap", ["lost", "cut short"])
def test_a_move_whose_answer_does_not_arrive_is_made_once(newcomer, api, turn, mishap):
    player, view = turn
    person = newcomer().become(player).sit(view)

    def spoil(route):
        answer = route.fetch()
        if mishap == "lost":
            route.abort()
        else:
            route.fulfill(content_type="application/json", body=answer.body()[:50])

    person.page.route(COMMANDS, spoil, times=1)
    with person.expecting_errors("net::ERR_FAILED"):
        compost_a_card(person)

    assert len(person.posted("/commands")) == 2
    assert person.version == api.view(view["id"])["version"] == view["version"] + 1
    expect(person.notice).to_be_empty()


def test_a_refusal_is_a_sentence(newcomer, turn):
    player, view = turn
    person = newcomer().become(player).sit(view)

    def overtake(route):
        player.command(view["id"], view["legal_moves"][-1])
        route.continue_()

    person.page.route(COMMANDS, overtake)
    with person.expecting_errors("409"):
        compost_a_card(person)
    expect(person.notice).to_contain_text("The table changed just before your tap.")
    assert person.faults_on_screen() == []

    with person.expecting_errors("404"):
        person.open("room/ZZZZZZZ")
    expect(person.page.locator(".paper")).to_contain_text("No open room has that code.")


def test_a_phone_that_slept_catches_up_when_it_wakes(newcomer, api, players, turn):
    player, view = turn
    person = newcomer().become(player)
    # A stream that is never answered is what a connection that died in the night looks like.
    silenced = []
    person.page.route("**/matches/*/stream?*", lambda route: silenced.append(route), times=1)
    with person.page.expect_request("**/matches/*/stream?*"):
        person.sit(view)
    later = api.play(view["id"], players, moves=3)
    assert person.version == view["version"]

    person.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    person.sees_version(later["version"])


def test_the_clock_runs_down_even_on_a_device_whose_own_is_wrong(newcomer, api, players):
    view = api.started(*players, turn_seconds=300)
    person = newcomer(device=DESKTOP, fresh=True).become(players[0])
    person.context.add_init_script("{ const now = Date.now; Date.now = () => now() + 3_600_000; }")

    clock = person.sit(view).page.get_by_role("timer")

    expect(clock).to_have_text(re.compile(r"[34]:\d\d"))


def test_a_spectator_follows_the_match_and_sees_no_hand(newcomer, api, players, turn):
    player, view = turn
    person = newcomer().become(player).sit(view).tap("Spectators")
    link = person.page.get_by_label("Link for spectators").input_value()

    watchers = [newcomer().follow(link), person.follow(link)]
    later = api.play(view["id"], players, moves=1)

    for watcher in watchers:
        watcher.sees_version(later["version"])
        expect(watcher.heading).to_have_text(f"{players[later['awaiting'][0]].name} to play")
        expect(watcher.page.locator(".story .latest")).to_contain_text(player.name)
        assert watcher.hand.count() == watcher.button("Resign").count() == 0


def test_a_player_finds_a_match_resigns_and_gets_a_rematch(newcomer, api, players):
    first = api.started(*players)["id"]
    ana, beto = (newcomer().become(player).open("matches") for player in players)
    for person in (ana, beto):
        assert person.click(".matches a").match == first

    ana.tap("Resign").tap("Keep playing").tap("Resign").tap("Yes, resign")
    expect(beto.page.locator(".aftermath .lead")).to_have_text("You win!")
    beto.tap("Rematch").sees(".lobby")
    ana.tap("Rematch").sees(".lobby")
    beto.sees(".seats li + li").tap("Start")

    expect(ana.hand).to_have_count(3)
    assert ana.match == beto.match != first
    players[0].command(ana.match, "resign")
    assert api.checks(ana.match)["deal"] is True


def test_a_rematch_against_a_bot_starts_at_once(newcomer, api):
    person = newcomer(device=SMALL).open("new/plaga/bot").tap("Play")
    first = person.match

    person.tap("Resign").tap("Yes, resign").tap("Rematch").sees(".hand")

    assert person.match != first
    assert api.view(person.match)["status"] == "playing"
    person.tap("Resign").tap("Yes, resign").sees(".aftermath")
    assert [api.checks(match)["deal"] for match in (first, person.match)] == [True, True]


@under(SMALL_AND_SLOW)
def test_the_replay_steps_back_and_forth(newcomer, players, finished):
    person = newcomer().become(players[0]).sit(finished).tap("Replay")
    expect(person.heading).to_have_text("The deal")
    expect(person.button("Step back")).to_be_disabled()
    dealt = person.version

    person.tap("Step forward").tap("Step forward").tap("Step forward").tap("Step back")

    person.sees_version(dealt + 2)
    expect(person.heading).to_have_text("Move 2 of 5")
    then = players[0].view(finished["id"], version=dealt + 2)["table"]
    expect(person.page.locator(".pile b")).to_have_text(
        [f"{then['deck']}", f"{len(then['compost'])}"]
    )
    expect(person.story).not_to_contain_text("resigns")
    expect(person.tap("Close").story).to_contain_text("resigns")


def test_a_spectators_download_is_evidence_that_verifies(newcomer, finished, tmp_path):
    evidence = newcomer(device=TINY).sit(finished).download()

    assert (evidence["export"]["match_id"], evidence["player_key"]) == (finished["id"], None)
    assert False not in checks_of(evidence, tmp_path).values()


@everywhere
def test_the_browser_audits_for_itself_and_says_what_is_the_servers_word(newcomer, api, finished):
    person = newcomer().sit(finished).tap("Audit")
    findings = person.page.get_by_role("dialog")
    expect(findings).to_contain_text("Every check that was made holds.")
    for check in ("commitment", "chain"):
        expect(findings.locator(f"[data-check={check}]")).to_contain_text("Checked by this browser")
    expect(findings.locator("[data-check=rules]")).to_contain_text("The server's word")

    forged = api.get(f"/v1/matches/{finished['id']}/export").json()
    forged["entries"][3]["by"] = "server"
    person.page.route("**/export?*", lambda route: route.fulfill(json=forged))
    person.tap("Close").tap("Audit")

    expect(findings).to_contain_text("This match does not check out.")
    expect(findings.locator("li.failed")).to_contain_text(["(at entry 4)"])


@pytest.mark.parametrize(
    ("locale", "audit", "doubt", "why"),
    [
        ("en-GB", "Audit", "not proven to be fair", "the server could have chosen"),
        ("es-ES", "Auditoría", "no está probado", "el servidor pudo elegir"),
    ],
)
def test_the_audit_claims_no_fair_deal_without_entropy(
    newcomer, finished, locale, audit, doubt, why
):
    page = newcomer(locale=locale).sit(finished).tap(audit).page

    expect(page.locator(".verdict:not(.passed, .failed)")).to_contain_text(doubt)
    expect(page.locator("[data-check=deal].skipped")).to_contain_text(why)


@pytest.mark.parametrize(
    ("locale", "audit", "why"),
    [("en-GB", "Audit", "This is normal"), ("es-ES", "Auditoría", "Es lo normal")],
)
def test_unsigned_moves_do_not_look_like_a_fault(newcomer, finished, locale, audit, why):
    page = newcomer(locale=locale).sit(finished).tap(audit).page

    expect(page.locator("[data-check=authors].skipped")).to_contain_text(why)
    expect(page.locator(".failed")).to_have_count(0)


WITHOUT_ED25519 = """
const importKey = crypto.subtle.importKey.bind(crypto.subtle);
crypto.subtle.importKey = async (format, key, algorithm, ...rest) => {
  if (algorithm === "Ed25519") throw new DOMException("Unrecognized name", "NotSupportedError");
  return importKey(format, key, algorithm, ...rest);
};
"""


@pytest.mark.parametrize("has_ed25519", [True, False])
def test_the_browser_checks_players_signatures_if_it_can(newcomer, api, has_ed25519):
    ana, beto = signers(api, "Ana", "Beto")
    match = api.started(ana, beto, signed=True)["id"]
    person = newcomer(fresh=True)
    if not has_ed25519:
        person.context.add_init_script(WITHOUT_ED25519)

    page = person.sit(beto.command(match, "resign")["view"]).tap("Audit").page

    source = "Checked by this browser" if has_ed25519 else "The server's word"
    expect(page.locator("[data-check=authors].passed")).to_contain_text(source)
    expect(page.locator("[data-check=chain].passed")).to_contain_text("Checked by this browser")


@pytest.mark.parametrize(("year", "outcome"), [(2999, "passed"), (2000, "failed")])
def test_a_key_counts_only_until_it_is_retired(newcomer, api, turn, year, outcome):
    player, view = turn
    retired = {"retired": True, "retired_at": f"{year}-01-01T00:00:00.000Z"}
    keys = {"items": [key | retired for key in api.get("/v1/keys").json()["items"]]}
    person = newcomer(fresh=True).become(player).sit(view)
    person.page.wait_for_function(HAS_A_RECEIPT)
    person.page.route("**/v1/keys?*", lambda route: route.fulfill(json=keys))

    person.tap("Resign").tap("Yes, resign").tap("Audit")

    person.sees(f"[data-check=public_key].{outcome}")


@pytest.mark.parametrize("meddling", [None, "other text", "a join slipped in"])
def test_the_hosts_browser_holds_the_deal_to_what_it_sent(newcomer, api, players, meddling):
    lobby = api.lobby(*players)
    person = newcomer().become(players[0]).open(f"match/{lobby['id']}").sees(".seats li + li")

    def meddle(route):
        body = route.request.post_data_json
        if meddling == "other text":
            body["command"]["entropy"] = "loaded"
        elif meddling:
            eva = api.player("Eva")
            eva.join(lobby["code"], entropy="loaded")
            left = eva.command(lobby["id"], "leave")["view"]
            body |= {"expected_version": left["version"], "expected_hash": left["hash"]}
        route.continue_(post_data=body)

    person.page.route("**/commands?*", meddle, times=1)
    person.tap("Start").sees(".hand").tap("Resign").tap("Yes, resign").tap("Audit")

    assert api.checks(lobby["id"])["deal"] is True
    said = "the server could have chosen" if meddling else "Random text from Ana was the last"
    expect(person.page.locator("[data-check=deal]")).to_contain_text(said)
    expect(person.page.locator(".verdict.passed")).to_have_count(0 if meddling else 1)


@everywhere
def test_the_language_is_the_browsers_until_it_is_switched(newcomer, turn):
    player, view = turn
    person = newcomer(locale="es-AR").become(player).sit(view)
    story = person.story
    expect(person.heading).to_have_text("Te toca")
    expect(story).to_contain_text(f"Turno de {player.name}")

    person.tap("English")

    expect(story).to_contain_text(f"It is {player.name}'s turn")
    expect(story).not_to_contain_text("Turno")
    expect(person.reload().heading).to_have_text("Your turn")
    expect(person.page.locator("html")).to_have_attribute("lang", "en")
    expect(person.tap("Español").heading).to_have_text("Te toca")
