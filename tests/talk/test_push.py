import base64

import pytest

from app.features.push.origins import allowed_origin
from app.jobs import sending
from app.runtime.settings import Settings
from tests.admin.keys import operator_of
from tests.api.helpers import make_plain_move, on_turn, refused_for
from tests.api.nodes import Clock
from tests.api.test_devices import end, link, redeem
from tests.feed.helpers import WEBHOOKS, Receiver
from tests.matchmaking.helpers import decline, invited, join
from tests.support.api import ok
from tests.support.database import sql
from tests.support.tools import eventually
from tests.talk.push_service import PUSH, Device, Phone, decoded, encoded

DEFAULT_ORIGINS = Settings(database_url="").push_origins
BROWSERS = [
    "https://fcm.googleapis.com/fcm/send/abc:APA91b",
    "https://FCM.googleapis.com:443/wp/abc",
    "https://updates.push.services.mozilla.com/wpush/v2/gAAAAA",
    "https://web.push.apple.com/QF8w",
    "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2b",
]
ELSEWHERE = [
    "http://fcm.googleapis.com/x",
    "https://fcm.googleapis.com:8443/x",
    "https://fcm.googleapis.com.example.test/x",
    "https://fcm.googleapis.com@example.test/x",
    "https://example.test\\@fcm.googleapis.com/x",
    "https://example.test/.notify.windows.com",
    "https://example.test#.push.apple.com",
    "https://example.test?.push.apple.com",
    "https://examplepush.apple.com/x",
    "https://fcm.googleapis.com/x\r\nHost: example.test",
    "https://127.0.0.1/x",
    "https://[::1]/x",
    "file:///x",
    "",
]


def subscribers(node, player):
    rows = "SELECT FROM push_subscriptions WHERE player_id = $1"
    return len(sql(node.database_url, rows, player.id))


def all_is_sent(node):
    """Returns once the feed has been gone through, and no push waits."""
    waiting = """SELECT FROM outbox UNION SELECT FROM pushes UNION SELECT FROM consumers
        WHERE name = 'push' AND position < (SELECT position FROM feed_head)"""
    eventually(lambda: not sql(node.database_url, waiting))


def test_an_invitation_a_start_a_turn_and_a_deadline_each_call_the_right_devices(start_node):
    clock = Clock()
    node, _ = start_node(clock=clock), start_node(clock=clock)
    ana, beto, caro = node.players(3)
    with (
        Phone(ana) as anas,
        Phone(beto, lang="es") as betos,
        Phone(redeem(node, link(beto))) as tablet,
        Phone(caro) as arranger,
    ):
        match = invited(caro, ana, beto, seated=False, turn_seconds=3600)
        assert anas.pushes(1) == [
            {
                "type": "invited",
                "match_id": match,
                "title": "You are invited to play",
                "body": "PLAGA",
            }
        ]
        betos.pushes(1), tablet.pushes(1)
        ok(join(ana, match))
        if on_turn(ok(join(beto, match)), ana, beto)[0] is ana:
            make_plain_move(match, ana, beto)
        betos.pushes(2), tablet.pushes(2), anas.pushes(2)
        clock.advance(seconds=60)
        betos.pushes(3), tablet.pushes(3)
        clock.advance(seconds=3180)

        assert [(it["type"], it["title"], it["body"]) for it in betos.pushes(4)[1:]] == [
            ("match_started", "Empezó tu partida", "PLAGA con Ana"),
            ("turn_waiting", "Te toca", "PLAGA con Ana"),
            ("deadline_near", "Se te acaba el tiempo", "PLAGA con Ana"),
        ]
        assert tablet.pushes(4)[2] == {
            "type": "turn_waiting",
            "match_id": match,
            "title": "Your turn",
            "body": "PLAGA with Ana",
        }
        all_is_sent(node)
        assert [len(each.deliveries) for each in (anas, betos, tablet, arranger)] == [2, 4, 4, 0]


def test_every_node_has_the_one_key_that_this_database_made(node, other):
    key = ok(node.get("/v1/push-key"))["public_key"]
    assert key == ok(other.get("/v1/push-key"))["public_key"]
    assert (len(decoded(key)), decoded(key)[0], "=" in key) == (65, 4, False)


def test_the_site_that_the_browser_knows_is_whom_to_contact(ana, beto):
    with Phone(ana) as phone:
        page = {"Origin": "https://cards.example.test:8443"}
        assert ana.request("PUT", PUSH, page, json=phone.device.subscription).status_code == 204
        invited(beto, ana)
        claims = phone.device.claims_in(phone.got(1)[0].headers["Authorization"])
    assert claims["sub"] == "https://cards.example.test"


def test_a_name_cannot_turn_a_notification_round(api, ana):
    with Phone(ana) as phone:
        invited(api.player("\u202e<b>oteB"), ana)
        assert phone.pushes(1)[0]["body"] == "PLAGA with <b>oteB"


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_ends(node, ana, beto, status):
    with Phone(ana, status) as phone:
        invited(beto, ana), invited(beto, ana)
        eventually(lambda: not subscribers(node, ana))
        invited(beto, ana)
        all_is_sent(node)
        assert len(phone.pushes(1)) == 1


@pytest.mark.parametrize("status", [302, 307, 400, 403])
def test_no_redirect_is_followed_and_a_refusal_costs_only_that_push(ana, beto, status):
    with Phone(ana, status) as phone:
        matches = [invited(beto, ana), invited(beto, ana)]
        assert phone.matches(2) == matches
        assert {each.path for each in phone.deliveries} == {"/hook"}


def test_a_429_is_tried_again_when_asked_and_only_if_it_is_still_true(start_node):
    clock = Clock()
    node = start_node(clock=clock)
    ana, beto = node.players(2)
    due = "SELECT due_at FROM jobs WHERE kind = 'deliver_push' AND failures > 0"
    with Phone(ana, (429, "120")) as phone:
        kept = invited(beto, ana)
        [(due_at,)] = eventually(lambda: sql(node.database_url, due))
        assert (due_at - clock.now).total_seconds() == 120

        declined, last = invited(beto, ana), invited(beto, ana)
        ok(decline(ana, declined))
        eventually(lambda: len(sql(node.database_url, "SELECT FROM pushes")) == 3)
        assert sql(node.database_url, due) == [(due_at,)]
        assert len(phone.deliveries) == 1
        clock.advance(seconds=120)

        assert phone.matches(3) == [kept, kept, last]


def test_a_silent_service_holds_up_no_move_no_other_device_and_no_webhook(start_node):
    node = start_node()
    operator, (ana, beto) = operator_of(node), node.players(2)
    with (
        Phone(ana, "silence") as silent,
        Phone(redeem(node, link(ana))) as tablet,
        Receiver() as hook,
    ):
        ok(operator.post(WEBHOOKS, {"url": hook.url, "types": ["match_started"]}), 201)
        first = node.started(ana, beto)["id"]
        silent.pushes(1)

        make_plain_move(first, ana, beto)
        second = node.started(ana, beto)["id"]

        assert (
            tablet.matches(2) == [each.item["match_id"] for each in hook.got(2)] == [first, second]
        )
        assert len(silent.deliveries) == 1


def test_silence_and_a_fault_are_tried_again_for_a_day(start_node, monkeypatch):
    monkeypatch.setattr(sending, "TIMEOUT_SECONDS", 0.5)
    clock = Clock()
    node = start_node(clock=clock)
    ana, beto = node.players(2)
    failed = "SELECT FROM jobs WHERE kind = 'deliver_push' AND failures = $1"
    with Phone(ana, "silence", *[503] * 5) as phone:
        match = invited(beto, ana, lobby_seconds=7 * 86_400)
        eventually(lambda: sql(node.database_url, failed, 1))
        clock.advance(hours=23)
        eventually(lambda: sql(node.database_url, failed, 2))
        clock.advance(hours=1)
        all_is_sent(node)

        assert phone.matches(2) == [match, match]
        assert [each.headers["TTL"] for each in phone.deliveries] == ["86400", "3600"]
        assert subscribers(node, ana) == 1


def test_it_ends_with_its_device_or_when_asked_and_a_ban_silences_it(start_node):
    clock = Clock()
    node = start_node(clock=clock)
    ana, beto, caro = node.players(3)
    lost, tired = redeem(node, link(ana)), redeem(node, link(ana))
    with Phone(ana) as kept, Phone(lost) as stolen, Phone(tired) as quiet, Phone(caro, 503) as pest:
        invited(beto, caro)
        eventually(lambda: sql(node.database_url, "SELECT FROM jobs WHERE failures > 0"))
        banning = {"json": {"banned": True}}
        ok(operator_of(node).request("PATCH", f"/v1/admin/players/{caro.id}", **banning))
        end(ana, lost)
        assert [tired.request("DELETE", PUSH).status_code for _ in range(2)] == [204, 204]
        invited(beto, ana)
        clock.advance(seconds=5)
        all_is_sent(node)

        assert [len(each.deliveries) for each in (kept, stolen, quiet, pest)] == [1, 0, 0, 1]
    clock.advance(minutes=1)
    eventually(lambda: subscribers(node, ana) == 1)


def test_a_device_has_one_subscription_and_a_browser_calls_only_its_last_player(
    node, ana, beto, caro
):
    with Phone(ana) as old, Phone(ana) as shared:
        shared.device.subscribe(ana)
        for_ana = invited(caro, ana)
        shared.pushes(1)
        shared.device.subscribe(beto)
        invited(caro, ana)
        for_beto = invited(caro, beto)
        all_is_sent(node)

        assert (shared.matches(2), old.deliveries) == ([for_ana, for_beto], [])


def test_by_default_only_the_browsers_own_services_are_taken(start_node):
    """Nothing is pushed here, since these players are in no match."""
    node = start_node(push_origins=DEFAULT_ORIGINS)
    ana = node.player()
    for endpoint in (*ELSEWHERE, node.url):
        refused_for(ana.put(PUSH, Device(endpoint).subscription), "endpoint")
    assert subscribers(node, ana) == 0
    assert all(allowed_origin(each, DEFAULT_ORIGINS) for each in BROWSERS)


def test_a_service_that_the_operator_has_struck_off_is_no_longer_called(start_node):
    before = start_node()
    with Phone(ana := before.player()) as phone:
        before.stop()
        node = start_node(push_origins=())
        invited(node.player("Beto"), ana)
        all_is_sent(node)
        assert phone.deliveries == []


def test_keys_are_read_in_any_base64_and_wrong_ones_are_refused_by_name(node, ana, beto):
    with Phone(ana) as phone:
        given = phone.device.subscription
        for name, size in (("p256dh", 65), ("auth", 15)):
            for wrong in ("", "ñ", "a", encoded(bytes([4] * size))):
                keys = given["keys"] | {name: wrong}
                refused_for(ana.put(PUSH, given | {"keys": keys}), f"keys.{name}")
        keys = {name: base64.b64encode(decoded(it)).decode() for name, it in given["keys"].items()}
        body = given | {"keys": keys, "expirationTime": 1_900_000_000_000}
        assert ana.put(PUSH, body).status_code == 204

        assert [invited(beto, ana)] == phone.matches(1)
