import socket
from contextlib import ExitStack
from datetime import timedelta
from types import SimpleNamespace

import pytest
from standardwebhooks import Webhook

from app.jobs import sending
from app.jobs.delivery import LONGEST_BACK_OFF
from app.jobs.runner import back_off
from tests.admin.keys import operator_of
from tests.api.helpers import NO_MATCH, finished, refused_for
from tests.api.nodes import Clock
from tests.feed.helpers import WEBHOOKS, Receiver, happenings, items, latest
from tests.support.api import ok, problem
from tests.support.database import sql
from tests.support.tools import eventually


@pytest.fixture
def hook(operator):
    """Makes a receiver and its webhook, for this test alone."""
    with ExitStack() as made:

        def make(*answers, **body):
            receiver = made.enter_context(Receiver(*answers))
            receiver.made = ok(operator.post(WEBHOOKS, {"url": receiver.url, **body}), 201)
            made.callback(operator.request, "DELETE", f"{WEBHOOKS}/{receiver.made['id']}")
            return receiver

        yield make


def listed(operator, receiver):
    return next(each for each in ok(operator.get(WEBHOOKS))["items"] if each["url"] == receiver.url)


def ids(deliveries):
    return [each.headers["webhook-id"] for each in deliveries]


def test_each_item_comes_once_in_order_and_verifies(node, other, operator, hook, ana, beto):
    finished(node, ana, beto)
    after, receiver = latest(operator), hook()

    for at in (node, other, node):
        finished(at, ana.via(at), beto.via(at))

    eventually(lambda: listed(operator, receiver)["position"] == after + 6)
    verify = Webhook(receiver.made["secret"]).verify
    verified = [verify(each.body, each.headers) for each in receiver.deliveries]
    assert happenings(verified) == happenings(items(operator, after))
    assert verified[-1] == items(operator, after)[-1]
    assert len(set(ids(receiver.deliveries))) == 6


def test_it_takes_the_types_and_the_start_that_are_asked_for(node, operator, hook, ana, beto):
    after = latest(operator)
    match = finished(node, ana, beto)
    node.started(ana, beto)

    receiver = hook(types=["match_ended"], after=after)

    eventually(lambda: listed(operator, receiver)["position"] == after + 3)
    assert happenings(each.item for each in receiver.deliveries) == [("match_ended", match)]
    assert receiver.made.keys() == {"id", "url", "types", "secret"}
    assert receiver.made["secret"] not in operator.get(WEBHOOKS).text


def test_a_failure_is_tried_again_later_with_the_same_id_also_after_a_restart(start_node):
    clock = Clock()
    node = start_node(clock=clock)
    operator = operator_of(node)
    with Receiver(500, 302) as receiver:
        ok(operator.post(WEBHOOKS, {"url": receiver.url}), 201)
        finished(node, *node.players(2))
        first = eventually(lambda: listed(operator, receiver)["failing_since"])
        assert listed(operator, receiver)["last_error"] == "It answered 500."
        node.stop()
        operator = operator.via(start_node(clock=clock))
        assert len(receiver.deliveries) == 1

        clock.advance(seconds=1)
        eventually(lambda: listed(operator, receiver)["last_error"] == "It answered 302.")
        assert listed(operator, receiver)["failing_since"] == first
        clock.advance(days=2)
        eventually(lambda: listed(operator, receiver)["position"] == 2)

    assert [(each.path, each.item["position"]) for each in receiver.deliveries] == [
        ("/hook", position) for position in (1, 1, 1, 2)
    ]
    assert len(set(ids(receiver.deliveries[:3]))) == 1
    assert listed(operator, receiver)["failing_since"] is None


def test_it_waits_for_as_long_as_the_receiver_asks(start_node):
    node = start_node(clock=Clock())
    operator = operator_of(node)
    waits = {
        "60": (60, 60),
        "Tue, 01 Jan 2030 00:05:00 GMT": (300, 300),
        "9" * 30: (86_400, 86_400),
        **dict.fromkeys(["0", "-5", "soon", "Mon, 01 Jan 2001 00:00:00 GMT"], (0.8, 1)),
    }
    pauses = """SELECT url, due_at - $1::timestamptz
                FROM webhooks JOIN jobs ON key = webhook_id::text WHERE failures = 1"""
    with ExitStack() as stack:
        receivers = [stack.enter_context(Receiver((429, each))) for each in waits]
        for each in receivers:
            ok(operator.post(WEBHOOKS, {"url": each.url}), 201)
        node.started(*node.players(2))
        eventually(lambda: len(sql(node.database_url, pauses, node.clock.now)) == len(waits))

    found = dict(sql(node.database_url, pauses, node.clock.now))
    for receiver, (least, most) in zip(receivers, waits.values(), strict=True):
        assert least <= found[receiver.url].total_seconds() <= most
    assert len(set(found.values())) > 4, "those that back off do not all come back together"


def test_a_repeat_with_the_same_key_gets_the_same_webhook(node, other, operator):
    key = {"Idempotency-Key": "once"}
    with Receiver() as receiver:
        body = {"url": receiver.url}
        made, repeated = (
            ok(operator.via(at).post(WEBHOOKS, body, key), 201) for at in (node, other)
        )
        refused = operator.post(WEBHOOKS, body | {"types": ["restored"]}, key)
        anothers = ok(operator_of(node).post(WEBHOOKS, body, key), 201)
        count = len(ok(operator.get(WEBHOOKS))["items"])
        for each in (made, anothers):
            operator.request("DELETE", f"{WEBHOOKS}/{each['id']}")

    assert (repeated, count) == (made, 2)
    assert problem(refused) == (422, "idempotency_key_reused")
    assert anothers["secret"] != made["secret"]


def test_one_that_was_turned_off_goes_on_from_where_it_was(node, operator, hook, ana, beto):
    receiver = hook(410)
    path, match = f"{WEBHOOKS}/{receiver.made['id']}", finished(node, ana, beto)
    eventually(lambda: not listed(operator, receiver)["active"])

    on = ok(operator.request("PATCH", path, json={"active": True}))

    assert (on["active"], on["failing_since"], on["last_error"]) == (True, None, None)
    assert happenings(each.item for each in receiver.got(3)) == [
        (each, match) for each in ("match_started", "match_started", "match_ended")
    ]
    for _ in range(2):
        assert not ok(operator.request("PATCH", path, json={"active": False}))["active"]
    actions = [each["action"] for each in ok(operator.get("/v1/admin/actions", limit=3))["items"]]
    assert actions == ["turn_webhook_off", "turn_webhook_on", "create_webhook"]
    unknown = operator.request("PATCH", f"{WEBHOOKS}/{NO_MATCH}", json={"active": True})
    assert problem(unknown) == (404, "not_found")


def test_the_pause_doubles_up_to_ten_minutes():
    pauses = [back_off(failures, LONGEST_BACK_OFF) for failures in (1, 2, 3, 11, 100_000)]

    assert pauses == [timedelta(seconds=each) for each in (1, 2, 4, 600, 600)]


def test_a_410_turns_it_off(node, operator, hook, ana, beto):
    gone, witness = hook(410), hook(500)

    finished(node, ana, beto)

    witness.got(3)
    assert len(gone.deliveries) == 1
    assert (listed(operator, gone)["active"], listed(operator, witness)["active"]) == (False, True)


def test_receivers_that_hang_or_never_finish_delay_nothing_else(node, hook, ana, beto):
    # More than the pool has connections.
    silent = [hook("silence") for _ in range(12)]
    endless, well = hook("endless", "endless"), hook()
    match = node.started(ana, beto)["id"]
    for each in silent:
        each.got(1)

    ana.command(match, "resign")

    assert [each.item["type"] for each in well.got(2)] == ["match_started", "match_ended"]
    assert [each.item["type"] for each in endless.got(2)] == ["match_started", "match_ended"]
    assert [len(each.deliveries) for each in silent] == [1] * 12


def test_silence_counts_as_a_failure(node, operator, hook, ana, beto, monkeypatch):
    monkeypatch.setattr(sending, "TIMEOUT_SECONDS", 0.3)
    receiver = hook("silence")

    node.started(ana, beto)

    error = eventually(lambda: listed(operator, receiver)["last_error"])
    assert error == "It did not answer within 0.3 s."


def test_a_refused_connection_is_named(node, operator, ana, beto):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        made = ok(operator.post(WEBHOOKS, {"url": url}), 201)
        node.started(ana, beto)
        error = eventually(lambda: listed(operator, SimpleNamespace(url=url))["last_error"])
        operator.request("DELETE", f"{WEBHOOKS}/{made['id']}")

    assert error == "The request failed: ConnectionRefusedError."


def test_making_and_ending_one_are_recorded_and_nothing_comes_after(
    node, operator, hook, ana, beto
):
    ended, witness = hook(), hook()
    path = f"{WEBHOOKS}/{ended.made['id']}"

    assert operator.request("DELETE", path).status_code == 204
    finished(node, ana, beto)

    witness.got(2)
    assert ended.deliveries == []
    for unknown in (path, f"{WEBHOOKS}/{NO_MATCH}", f"{WEBHOOKS}/x"):
        assert problem(operator.request("DELETE", unknown)) == (404, "not_found")
    actions = "SELECT action FROM operator_actions WHERE target = $1 ORDER BY number"
    recorded = [row[0] for row in sql(node.database_url, actions, ended.made["id"])]
    assert recorded == ["create_webhook", "delete_webhook"]


def test_bad_input_makes_no_webhook(operator, ana):
    with Receiver() as receiver:
        url = receiver.url
        spoiled = [
            "",
            "/hook",
            "http://",
            url[7:],
            f"ftp{url[4:]}",
            f"{url} ",
            f"{url}\n",
            f"{url}\0",
        ]
        for each in spoiled:
            refused_for(operator.post(WEBHOOKS, {"url": each}), "url")
        for types in ([], ["match_paused"]):
            refused_for(operator.post(WEBHOOKS, {"url": url, "types": types}), "types")
        ahead = {"url": url, "after": latest(operator) + 1}
        assert problem(operator.post(WEBHOOKS, ahead)) == (400, "version_ahead")
        assert problem(ana.post(WEBHOOKS, {"url": url})) == (403, "operator_only")

    assert ok(operator.get(WEBHOOKS))["items"] == []
