"""What a node makes of a request that came through a proxy, or from afar."""

import json
from types import SimpleNamespace

import pytest

from app.http import proxies
from app.http.proxies import MOST_WARNINGS, Proxies
from tests.admin.keys import operator_of
from tests.support.api import Api, problem

FORWARDING = ["Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Via"]
FORWARDING += ["CF-Connecting-IP", "True-Client-IP", "X-Envoy-External-Address"]
FORWARDED = [(b"x-forwarded-for", b"192.0.2.1")]


@pytest.mark.parametrize("trusted", [(), ("127.0.0.1",)])
def test_through_a_proxy_the_metrics_need_the_operators_key(start_node, trusted):
    node = start_node(trusted_proxies=trusted)
    ana, operator = node.player(), operator_of(node)

    assert "tapete_ready" in node.get("/metrics").text
    for name in FORWARDING:
        headers = {name: "127.0.0.1"}
        assert problem(node.get("/metrics/", headers)) == (401, "unauthenticated"), name
        assert problem(ana.get("/metrics", headers)) == (403, "operator_only")
        assert "tapete_ready" in operator.get("/metrics", headers).text


def test_only_a_private_peer_that_is_no_proxy_is_spared_the_key():
    near = ["127.0.0.1", "::1", "10.1.0.1", "172.31.0.1", "192.168.0.1", "fd00::1"]
    near += ["::ffff:10.1.0.1"]
    far = ["192.0.2.1", "172.32.0.1", "100.64.0.1", "2001:db8::1", "2001::1", "::ffff:192.0.2.1"]
    far += ["10.0.0.7", "::ffff:10.0.0.7", "unknown"]
    known = Proxies(["127.0.0.1", "10.0.0.0/24"])

    assert [host for host in near + far if known.is_direct_and_private((host, 1), [])] == near
    assert not known.is_direct_and_private(None, [])


def test_an_untrusted_proxy_is_named_once_and_nothing_that_it_sent_is(start_server):
    server = start_server()
    for _ in range(3):
        with Api(server.url) as api:
            api.get("/healthz", {"X-Forwarded-For": "192.0.2.99"})
    server.stop()

    [line] = [json.loads(each) for each in server.log.splitlines() if "untrusted_proxy" in each]
    assert (line["level"], line["address"]) == ("warning", "127.0.0.1")
    assert "192.0.2.99" not in server.log


def test_neither_a_trusted_proxy_nor_a_client_is_warned_of_and_warnings_are_few(monkeypatch):
    known, strangers = Proxies(["10.0.0.0/8"]), [f"192.0.2.{n}" for n in range(100)]
    warned = []
    monkeypatch.setattr(
        proxies, "log", SimpleNamespace(warning=lambda _, **line: warned.append(line))
    )

    known.warn_if_untrusted(("10.0.0.1", 1), FORWARDED)
    known.warn_if_untrusted(("198.51.100.1", 1), [(b"host", b"forwarded")])
    for host in strangers:
        known.warn_if_untrusted((host, 1), FORWARDED)

    assert [line["address"] for line in warned] == strangers[:MOST_WARNINGS]
