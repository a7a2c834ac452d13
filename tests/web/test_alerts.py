"""Notifications, the installed client, sounds, and slow play."""

import json
import re
import struct
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from playwright.sync_api import expect

from app.web import routes
from tests.api.helpers import make_plain_move
from tests.feed.helpers import Receiver
from tests.matchmaking.helpers import invited, join
from tests.support.api import ok
from tests.support.database import sql
from tests.support.tools import eventually, require
from tests.talk.push_service import Device
from tests.web.browser import FLAGS, PHONE, Person
from tests.web.conditions import everywhere
from tests.web.playing import compost_a_card
from tests.web.positions import reach

DAY = 86_400
NOTIFY_ME = "Notify me when it is my turn"
# Subscribing would call Google's service, and nothing can tap the browser's own question.
STAND_INS = """(subscription) => {
  const held = () => localStorage.held ? { toJSON: () => subscription, unsubscribe } : null;
  const unsubscribe = async () => delete localStorage.held;
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async (options) => {
    localStorage.held = JSON.stringify(options);
    return held();
  };
  Object.defineProperty(Notification, "permission", { get: () => localStorage.asked ?? "default" });
  Notification.requestPermission = async () => (localStorage.asked = "granted");
}"""
SHOWN = "async () => (await registration.getNotifications()).map((it) => [it.title, it.body])"
# Only a real tap may raise a window or open one, so those two calls are noted instead.
TAP = """async () => {
  const asked = [];
  WindowClient.prototype.focus = async () => asked.push("focus");
  clients.openWindow = async (url) => asked.push(new URL(url, location).href);
  const [notification] = await registration.getNotifications();
  const event = new NotificationEvent("notificationclick", { notification });
  await new Promise((resolve) => dispatchEvent(Object.assign(event, { waitUntil: resolve })));
  return asked;
}"""
COUNT_PUSHES = """() => {
  self.handled = 0;
  const wait = ExtendableEvent.prototype.waitUntil;
  PushEvent.prototype.waitUntil = function (work) {
    wait.call(this, work.then(() => (self.handled += 1)));
  };
}"""
LISTEN = """() => {
  [window.notes, window.buzzes] = [[], 0];
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) {
    notes.push(this.frequency.value);
    start.call(this, at);
  };
  navigator.vibrate = () => (window.buzzes += 1);
}"""


@pytest.fixture(scope="module")
def whole_browser(browser):
    with browser.browser_type.launch(
        executable_path=require("chromium-browser"), args=FLAGS
    ) as whole:
        yield whole


@pytest.fixture
def service():
    with Receiver() as receiver:
        receiver.device = Device(receiver.url)
        yield receiver


@pytest.fixture
def person(whole_browser, server, service, ana):
    """In a browser that has notifications."""
    person = Person(whole_browser, server.url, permissions=["notifications"]).become(ana)
    person.context.add_init_script(f"({STAND_INS})({json.dumps(service.device.subscription)})")
    yield person
    person.context.close()
    assert person.errors == []


class Worker:
    def __init__(self, person):
        person.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        self._person, self._count, found = person, 0, []
        [self.inside] = eventually(
            lambda: person.page.evaluate("0") or person.context.service_workers
        )
        self.inside.evaluate(COUNT_PUSHES)
        self._tools = person.context.new_cdp_session(person.page)
        self._tools.on("ServiceWorker.workerRegistrationUpdated", found.append)
        self._tools.send("ServiceWorker.enable")
        eventually(lambda: person.page.evaluate("0") or any(it["registrations"] for it in found))
        self._id = next(it["registrations"] for it in found if it["registrations"])[0][
            "registrationId"
        ]

    def shows(self, push):
        """Hands it a push, as the browser would, and gives the notifications that are then up."""
        given = {"origin": self._person.url, "registrationId": self._id, "data": json.dumps(push)}
        self._tools.send("ServiceWorker.deliverPushMessage", given)
        self._count += 1
        eventually(lambda: self.inside.evaluate("handled") == self._count)
        return self.inside.evaluate(SHOWN)


def subscribers(server):
    rows = "SELECT player_id::text, language FROM push_subscriptions"
    return {tuple(row) for row in sql(server.database_url, rows)}


def notice_of(match):
    return {"type": "turn_waiting", "match_id": match, "title": "Your turn", "body": "<b>PLAGA"}


def test_from_a_tap_that_explains_to_a_notification_that_opens_the_match(
    person, service, ana, beto
):
    person.open("me").reads("even with Tapete closed")
    assert person.page.evaluate("localStorage.asked") is None
    person.tap(NOTIFY_ME).reads("This device notifies you")
    key = ok(ana.get("/v1/push-key"))["public_key"]
    asked = json.loads(person.page.evaluate("localStorage.held"))
    assert asked == {"userVisibleOnly": True, "applicationServerKey": key}

    match, worker = invited(beto, ana), Worker(person)
    push = service.device.decrypt(service.got(1)[0].body)

    assert worker.shows(push) == [["You are invited to play", "PLAGA with Beto"]]
    assert worker.inside.evaluate(TAP) == ["focus"]
    expect(person.sees(".lobby").button("Accept")).to_be_visible()
    assert person.match == match
    eventually(lambda: worker.inside.evaluate(SHOWN) == [])


def test_none_shows_for_the_table_in_sight_and_opening_a_table_takes_its_own_down(
    person, api, ana, beto
):
    here, there = api.started(ana, beto), api.started(ana, beto)
    worker = Worker(person.open().sit(here))
    person.page.evaluate("Notification.requestPermission()")

    assert worker.shows(notice_of(here["id"])) == []
    assert worker.shows(notice_of(there["id"])) == [["Your turn", "<b>PLAGA"]]
    assert len(worker.shows(notice_of(there["id"]))) == 1
    person.hide()
    assert len(worker.shows(notice_of(here["id"]))) == 2
    person.hide(False)
    eventually(lambda: len(worker.inside.evaluate(SHOWN)) == 1)


def test_with_no_window_of_the_client_a_tap_opens_one_at_the_match(person, api, ana, beto):
    match = api.started(ana, beto)["id"]
    worker = Worker(person.open())
    person.follow(f"{person.url}/admin")

    assert len(worker.shows(notice_of(match))) == 1
    assert worker.inside.evaluate(TAP) == [f"{person.url}/#/match/{match}"]


def test_the_subscription_follows_the_language_and_ends_when_asked_or_signed_out(
    person, server, api, ana, beto
):
    def mine():
        return {language for id, language in subscribers(server) if id == ana.id}

    view = reach(api, [ana, beto], lambda view: view["you"] == 1, turn_seconds=DAY)[1]
    person.sit(view).tap(NOTIFY_ME).reads("even with Tapete closed")
    assert person.page.evaluate("localStorage.asked") is None
    person.tap("Yes, notify me")
    assert mine() == {"en"}
    person.open("me").tap("Español")
    eventually(lambda: mine() == {"es"})
    person.tap("English")
    eventually(lambda: mine() == {"en"})

    person.tap("Stop notifications")
    assert (mine(), person.page.evaluate("localStorage.held")) == (set(), None)
    assert person.sit(view).button(NOTIFY_ME).count() == 0

    person.open("me").tap(NOTIFY_ME).click(".devices button").click("dialog[open] .danger")
    eventually(lambda: person.page.evaluate("localStorage.held") is None)


def test_a_browser_that_becomes_someone_else_stops_calling_its_last_player(
    person, server, api, ana, beto
):
    worker = Worker(person.open("me").tap(NOTIFY_ME))
    assert worker.shows(notice_of(api.started(ana, beto)["id"])) and (ana.id, "en") in subscribers(
        server
    )

    person.fill("Device or recovery code", ok(beto.post("/v1/players/me/links"), 201)["code"]).tap(
        "Continue"
    )

    eventually(lambda: person.page.evaluate("0") or (ana.id, "en") not in subscribers(server))
    assert worker.inside.evaluate(SHOWN) == []


def test_it_can_be_installed(whole_browser, server, api, tmp_path):
    launch = whole_browser.browser_type.launch_persistent_context
    # A private window, which a test's usual one is, installs nothing.
    with launch(tmp_path, executable_path=require("chromium-browser"), args=FLAGS, **PHONE) as own:
        page = own.new_page()
        page.goto(server.url)
        tools = own.new_cdp_session(page)
        assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        apple = page.locator("[rel=apple-touch-icon]").get_attribute("href")

    icons = ok(api.get("/static/manifest.webmanifest"))["icons"]
    sizes = {f"/static/{each['src']}": each["sizes"] for each in icons} | {f"/{apple}": "180x180"}
    for path, size in sizes.items():
        assert "{}x{}".format(*struct.unpack(">II", api.get(path).content[16:24])) == size


def test_the_worker_keeps_nothing_and_an_open_page_moves_on_after_an_upgrade(
    whole_browser, start_node, monkeypatch, tmp_path
):
    node = start_node()
    ana, beto = node.players(2)
    person = Person(whole_browser, node.url).become(ana).sit(view := node.started(ana, beto))
    person.page.wait_for_function("() => navigator.serviceWorker.controller")
    responses = []
    person.page.on("response", lambda each: responses.append(each.from_service_worker))
    person.reload().sees(".hand .card")
    assert responses and not any(responses)
    assert person.page.evaluate("caches.keys()") == []

    old = node.get("/service-worker.js").text
    (changed := tmp_path / "check-export.mjs").write_bytes(
        routes._CHECKER.read_bytes() + b"// New."
    )
    monkeypatch.setattr(routes, "_CHECKER", changed)
    port = int(node.url.rpartition(":")[2])
    node.stop()
    assert start_node(port=port).get("/service-worker.js").text != old
    with person.page.expect_event("load"):
        person.hide().hide(False)

    person.sees_version(view["version"])
    person.context.close()


def test_an_invitation_a_start_and_my_turn_each_sound_once_unless_switched_off(newcomer, ana, beto):
    person = newcomer(fresh=True).become(ana).open()
    person.page.evaluate(LISTEN)

    def tunes_after(step, text):
        step()
        expect(person.call).to_contain_text(text) if text else expect(person.call).to_have_count(0)
        return person.page.evaluate("[notes.splice(0).length, buzzes]")

    def pass_the_turn():
        make_plain_move(match, beto, ana)

    person.visit("Me")
    match = invited(beto, ana)
    assert tunes_after(lambda: None, "awaits you") == [3, 1]
    awaited = ok(join(ana, match))["legal_moves"]
    eventually(lambda: person.page.evaluate("buzzes") == 2)
    assert person.page.evaluate("notes.splice(0).length") == 3
    person.open(f"match/{match}").sees(".match").open("me")
    if awaited:
        assert tunes_after(pass_the_turn, None) == [0, 2]
    assert tunes_after(pass_the_turn, "Your move") == [2, 3]

    person.page.get_by_label("Sound and vibration").uncheck()
    tunes_after(pass_the_turn, None)
    assert tunes_after(pass_the_turn, "Your move") == [0, 3]
    expect(person.reload().page.get_by_label("Sound and vibration")).not_to_be_checked()


@everywhere
def test_after_each_move_comes_the_match_with_the_least_time_left(newcomer, api, players):
    def awaiting_ana(seconds):
        view = api.started(*players, turn_seconds=seconds)
        return view if view["awaiting"] == [0] else make_plain_move(view["id"], *players)["view"]

    first, last, second = map(awaiting_ana, (2 * 3600, DAY, 5 * 3600))
    person = newcomer().become(players[0]).open("matches")
    clocks = person.page.locator(".matches .clock")
    expect(clocks).to_have_text([re.compile(each) for each in ("^[12] h", "^[45] h", "^2[34] h")])
    person.click(".matches a >> nth=0")

    for view, left in ((first, 2), (second, 1), (last, 0)):
        assert person.sees_version(view["version"]).match == view["id"]
        assert person.page.locator("a.onward").count() == 0
        compost_a_card(person)
        person.sees_version(view["version"] + 1)
        expect(person.page.locator("a.onward")).to_have_text([f"Next match{left}"] * bool(left))
        if left:
            person.visit("Next match")


def test_with_a_tenth_of_a_slow_turn_left_i_am_warned_even_if_i_put_the_call_away(
    newcomer, api, players
):
    player, view = reach(api, players, bool, turn_seconds=DAY)
    person = newcomer(fresh=True).become(player).open().sees(".call").tap("Put away")

    # The page takes the server's time from this header.
    def later(route):
        answer, date = route.fetch(), datetime.now(UTC) + timedelta(hours=22)
        route.fulfill(
            response=answer, headers=answer.headers | {"date": format_datetime(date, True)}
        )

    person.page.route(re.compile(r"/v1/(?!.*stream)"), later)
    person.visit("Leaderboard")

    expect(person.call).to_contain_text("Your time is running out")
    person.sit(view).sees(".status .clock.hurry").sees(".warning")
    person.page.unroute_all(behavior="ignoreErrors")
