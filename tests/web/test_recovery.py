"""The page goes on listening, whatever fails, and holds the server to what it said."""

from playwright.sync_api import expect

from tests.clients.library import checks_of
from tests.support.api import Api
from tests.support.database import sql
from tests.web.browser import HAS_A_RECEIPT, SMALL
from tests.web.conditions import everywhere
from tests.web.playing import CONTINUE, compost_a_card


def restore(server, view):
    """As a backup of that version would leave the match."""
    url, kept = server.database_url, (view["id"], view["version"])
    sql(url, "DELETE FROM entries WHERE match_id = $1 AND version > $2", *kept)
    head = "UPDATE matches SET version = $2, hash = $3 WHERE match_id = $1"
    sql(url, head, *kept, view["hash"])


@everywhere
def test_faults_on_the_stream_and_the_story_do_not_freeze_the_table(newcomer, api, players, turn):
    player, view = turn
    person = newcomer().become(player)
    for broken in ("**/matches/*/stream?*", "**/transcript?*"):
        person.page.route(broken, lambda route: route.fulfill(status=500), times=4)

    with person.expecting_errors("500"):
        person.sit(view)
        person.sees_version(api.play(view["id"], players, moves=1)["version"])
        expect(person.story).to_contain_text("The match starts")
    expect(person.notice).to_be_empty()


def test_a_match_opens_once_its_address_may_read_again(newcomer, api, players):
    view = api.started(*players)
    person = newcomer().become(players[0])
    refusal = {"json": {"code": "rate_limited"}, "content_type": "application/problem+json"}
    person.page.route("**/log?*", lambda route: route.fulfill(status=429, **refusal), times=4)

    with person.expecting_errors("429"):
        person.sit(view).sees(".hand")
    expect(person.notice).to_be_empty()


def test_no_connection_goes_once_the_server_is_back_on_any_screen(newcomer):
    person = newcomer().open()

    with person.expecting_errors("net::ERR_"):
        person.context.set_offline(True)
        person.page.evaluate("location.hash = '/public'")
        person.reads("No connection").open("rules/plaga")
        person.context.set_offline(False)
        expect(person.text("No connection")).to_be_hidden()


def test_seven_windows_of_one_browser_all_follow_the_match(newcomer, api, players, turn):
    player, view = turn
    person = newcomer(real_time=True).become(player).sit(view)
    windows = [person.page]
    for _ in range(6):
        person.page = person.context.new_page()
        windows.append(person.sit(view).page)

    compost_a_card(person)

    for person.page in windows:
        person.sees_version(view["version"] + 1)


def test_a_slow_network_does_not_skip_the_first_duel(newcomer, api, network):
    person = newcomer(device=SMALL)
    network.become(delay=0.3)
    attacker = 0
    while attacker == 0:
        match = person.open("new/cazador/bot").tap("Play").match
        events = [event for entry in api.log(match) for event in entry["events"]]
        attacker = next(each for each in events if "duel_started" in each["type"])["attacker"]

    person.sees(CONTINUE)

    expect(person.page.locator(".die.best")).to_have_count(2)


def test_the_client_works_under_a_path_prefix(newcomer, server):
    base = f"{server.url}/cards"
    person = newcomer(base)
    asked = []

    def proxy(route):
        asked.append(route.request.url)
        route.continue_(url=route.request.url.replace(base, server.url))

    person.context.route("**/*", proxy)

    person.open().choose("plaga", "Online").tap("Create the room").sees(".lobby")
    link = person.page.get_by_label("Link to the room").input_value()
    person.tap("Add an easy bot").tap("Start").tap("Resign").tap("Yes, resign").tap("Audit")

    assert link.startswith(f"{base}/#/room/")
    assert [url for url in asked if not url.startswith(base)] == []


def test_after_a_restore_the_table_goes_back_and_the_receipt_tells(
    newcomer, api, server, players, turn, tmp_path
):
    player, backup = turn
    lost = api.play(backup["id"], players, moves=2)
    person = newcomer().become(player)
    with person.page.expect_response("**/receipt?*"):
        person.sit(lost)
    person.page.wait_for_function(HAS_A_RECEIPT)

    with person.expecting_errors("409"):
        restore(server, backup)
        person.sees_version(backup["version"]).reads("has gone back to an earlier point")
    person.tap("Close").tap("Resign").tap("Yes, resign").tap("Audit")

    expect(person.page.locator("li.failed")).to_have_attribute("data-check", "receipts")
    checks = checks_of(person.tap("Close").download(), tmp_path)
    assert [name for name in checks if checks[name] is False] == ["receipts"]


def test_a_damaged_match_fails_its_audit_here_too(newcomer, start_server):
    damages = [
        "DELETE FROM entries WHERE match_id = $1 AND version = 2",
        "UPDATE matches SET hash = repeat('0', 64) WHERE match_id = $1",
    ]
    server = start_server()
    with Api(server.url) as api:
        ana, beto = api.players(2)
        matches = [ana.command(api.started(ana, beto)["id"], "resign")["view"] for _ in damages]
    server.stop()
    person = newcomer(server.start().url)

    for view, damage in zip(matches, damages, strict=True):
        sql(server.database_url, damage, view["id"])
        with person.expecting_errors("500"):
            person.open(f"match/{view['id']}").tap("Audit")
        person.reads("This match does not check out.")
