"""`examples/own_users.py` hands a site's user to the client, on a server with sign-up closed."""

import httpx
from playwright.sync_api import expect

from tests.admin.keys import operator_of
from tests.api.nodes import Node
from tests.support.api import Caller, ok
from tests.support.tools import eventually
from tests.web.browser import DESKTOP, Person, chromium


def test_a_signed_in_user_arrives_as_the_same_player_on_any_device(example, migrated_database):
    with migrated_database() as url, Node(url, signup="closed") as node:
        operator = operator_of(node)
        user = {"name": "Ana", "external_id": "ana"}
        ana = Caller(node.http, **ok(operator.post("/v1/admin/players", user), 201))
        match = ana.create()["id"]
        running = example("own_users.py", node.url, "--port", "0", OPERATOR_KEY=operator.token)
        [site] = eventually(lambda: running.lines)

        assert httpx.get(site, auth=("ana", "wrong"), trust_env=False).status_code == 401
        for _ in range(2):
            sent = httpx.get(site, auth=("beto", "demo"), trust_env=False).headers["Location"]
            code = sent.removeprefix(f"{node.url}/#/link/")
            beto = Caller(node.http, **ok(node.post("/v1/tokens", {"code": code}), 201))
            assert beto.name == "Beto"
            assert beto.request("DELETE", "/v1/players/me").status_code == 204

        with chromium() as browser:
            device = DESKTOP | {"http_credentials": {"username": "ana", "password": "demo"}}
            person = Person(browser, node.url, device=device).follow(site)
            assert "link" not in person.page.url
            expect(person.open("matches").page.locator(f'a[href$="{match}"]')).to_be_visible()
            assert operator.token not in str([each.headers for each in person.requests])
