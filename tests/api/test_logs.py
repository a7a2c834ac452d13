import json
import re
from datetime import datetime
from types import SimpleNamespace

import pytest

from domain.games.plaga.cards import COPIES
from tests.api.helpers import send_bytes
from tests.api.routes import ALL, ask
from tests.support.api import Api, Caller, ok
from tests.support.database import sql
from tests.support.server import Server

pytestmark = pytest.mark.slow

# The decoder's message for this row quotes the card.
DAMAGE = """
    UPDATE entries SET events = jsonb_set(events, '{0,type}', '"tirachinas"')
    WHERE match_id = $1 AND version = 3
"""


def misplace(secret, api):
    """Sends it wherever a careless client might, and a careless server might log it."""
    api.get(f"/v1/matches/{secret}")
    api.get(f"/{secret}", token=secret)
    api.get("/v1/players/me", {"Authorization": secret})
    api.post("/v1/players", {secret: secret})
    send_bytes(api, f"GET /?ticket={secret} HTTP/9 {secret}\r\n\r\n".encode())


@pytest.fixture(scope="module")
def logged(migrated_database):
    """The whole log of a node that served every route, well and badly used, and hit a fault."""
    with (
        migrated_database() as url,
        Server("--log-level", "debug", database_url=url) as server,
        Api(server.start().url) as api,
    ):
        ana, beto = api.players(2)
        secrets = [ana.token, beto.token]
        for game in ("plaga", "cazador"):
            lobby = api.lobby(ana, beto, game=game)
            match, ticket = lobby["id"], ana.ticket(lobby["id"])
            secrets += [ticket, lobby["code"]]
            ana.start(match)
            api.play(match, [ana, beto], moves=6)
            ana.send(match, {"type": "plaga.play", "card": "tomate", "rival": 9})
            with api.stream(match, ticket=ticket) as stream:
                next(stream)
            for operation in ALL:
                # What ends a player or its tokens is asked by someone else.
                ends = operation.path.startswith("/v1/players/me") and operation.method != "GET"
                asker = api.player() if ends else ana
                secrets.append(asker.token)
                ask(asker, operation, lobby)
                ask(Caller(api.http, ticket), operation, lobby)
            ana.command(match, "resign")
            secrets.append(ok(api.get(f"/v1/matches/{match}/export"))["seed"])
        for secret in secrets:
            misplace(secret, api)

        named = ana.get(f"/v1/matches/{match}", {"X-Request-Id": "from-the-proxy"})
        unnamed = ana.get("/v1/players/me", {"X-Request-Id": 'not "plain"'})
        deck = ok(api.get("/v1/games/cazador"))["catalog"]["deck"]
        cards = [*COPIES, *(card["id"] for card in deck["characters"] + deck["rompepelotas"])]

        server.stop()
        sql(url, DAMAGE, match)
        server.start()
        failed = api.get(f"/v1/matches/{match}")
        server.stop()
        return SimpleNamespace(
            text=server.log + server.output,
            lines=[json.loads(line) for line in server.log.splitlines()],
            secrets=secrets,
            cards=cards,
            match=match,
            named=named,
            unnamed=unnamed,
            failed=failed,
        )


def lines_of(logged, response):
    return [line for line in logged.lines if line["request_id"] == response.headers["X-Request-Id"]]


def test_every_line_is_json_with_a_time_a_level_an_event_and_a_request_id(logged):
    for line in logged.lines:
        assert line.keys() >= {"at", "level", "event", "request_id"}
        assert datetime.fromisoformat(line["at"]).tzname() == "UTC"
    ids = [line["request_id"] for line in logged.lines if line["event"] == "request"]
    assert all(ids)
    assert len(set(ids)) == len(ids) > 100


def test_a_request_is_logged_by_its_route_under_the_id_that_it_brought(logged):
    [line] = lines_of(logged, logged.named)
    assert line["request_id"] == "from-the-proxy"
    assert (line["method"], line["route"]) == ("GET", "/v1/matches/{match_id}")
    assert (line["match_id"], line["status"]) == (logged.match, 200)


def test_an_id_that_is_not_plain_is_replaced(logged):
    [line] = lines_of(logged, logged.unnamed)
    assert re.fullmatch(r"[\w-]+", line["request_id"])


def test_a_fault_is_logged_by_its_type_and_place_under_the_requests_id(logged):
    assert logged.failed.status_code == 500
    assert "tirachinas" not in logged.failed.text
    named, fault = [line for line in lines_of(logged, logged.failed) if line["level"] == "error"]
    assert (named["event"], named["match_id"]) == ("match_damaged", logged.match)
    assert (fault["event"], fault["error"]) == ("request_failed", ["ValidationError"])
    assert fault["trace"]


def test_no_line_holds_a_token_ticket_room_code_seed_or_card(logged):
    words = set(re.findall(r"\w+", logged.text))
    assert [card for card in logged.cards if card in words] == []
    long_ones = [secret for secret in logged.secrets if len(secret) > 8]
    assert [secret for secret in long_ones if secret in logged.text] == []
    assert words.intersection(logged.secrets) <= {"POST", "HEAD", "HTTP"}  # Each could be a code.
