"""What holds for every answer: CORS, caching, and errors as problem documents."""

from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.api.helpers import NO_MATCH, answer_on, send_bytes, wire
from tests.api.routes import ALL, ask, every_route, path_for
from tests.support.api import ok, problem

PAGE = {"Origin": "https://cards.example"}
CLIENT_HEADERS = {"authorization", "content-type", "idempotency-key", "last-event-id"}


def listed(response, header):
    return {each.strip().lower() for each in response.headers.get(header, "").split(",")}


def assert_open_to_every_origin(response):
    assert response.headers["access-control-allow-origin"] == "*"
    assert listed(response, "access-control-expose-headers") >= {"etag", "location", "retry-after"}
    assert "set-cookie" not in response.headers


@every_route()
def test_every_route_is_open_to_every_origin(api, ana, operation):
    lobby = ana.create()
    asking = {
        "Access-Control-Request-Method": operation.method,
        "Access-Control-Request-Headers": ",".join(CLIENT_HEADERS),
    }
    preflight = api.request("OPTIONS", path_for(operation, lobby), PAGE | asking)
    assert preflight.is_success
    assert preflight.headers["access-control-allow-origin"] == "*"
    assert operation.method.lower() in listed(preflight, "access-control-allow-methods")
    assert listed(preflight, "access-control-allow-headers") >= CLIENT_HEADERS
    for caller in (ana, api):
        assert_open_to_every_origin(ask(caller, operation, lobby, PAGE))


def test_an_operator_can_name_the_origins(start_node):
    node = start_node(cors_origins=(PAGE["Origin"],))
    path = f"/v1/matches/{node.player().create()['id']}"
    allowed, foreign = node.get(path, PAGE), node.get(path, {"Origin": "https://other.example"})
    assert allowed.headers["access-control-allow-origin"] == PAGE["Origin"]
    assert "access-control-allow-origin" not in foreign.headers
    assert listed(allowed, "vary") == listed(foreign, "vary") == {"origin", "authorization"}


@every_route(lambda operation: operation.token != "none")
def test_an_answer_that_depends_on_the_caller_is_private(api, ana, operation):
    lobby = ana.create()
    for caller in (ana, api):
        answer = ask(caller, operation, lobby, PAGE)
        assert answer.headers["cache-control"] == "private, no-cache"
        assert "authorization" in listed(answer, "vary")


@every_route()
def test_an_unknown_query_parameter_is_ignored(stage, operation):
    answer = stage.ready(operation).send(params="_=1&_=2&%ff=%00&=")
    assert answer.status_code == operation.status


@pytest.mark.parametrize("path", ["/healthz", "/readyz", "/metrics", "/openapi.json", "/docs"])
def test_the_service_routes_need_no_token(api, path):
    assert api.get(path).status_code == 200


@pytest.mark.parametrize(
    "path",
    ["/v2/games", "/v1", "/v1/rooms", f"/v1/matches/{NO_MATCH}/x", "/%00", "/static/..%2f..%2fx"],
)
def test_an_unknown_path_is_a_problem_document(api, path):
    answer = api.get(path, PAGE | {"Accept": "text/html"})
    assert problem(answer) == (404, "not_found")
    assert answer.json()["title"] and answer.json()["detail"]
    assert_open_to_every_origin(answer)


@every_route()
def test_a_wrong_method_is_a_problem_document_that_lists_the_right_ones(stage, operation):
    path = path_for(operation, {"id": NO_MATCH, "code": "ABCD", "game": "plaga"})
    right = {each.method for each in ALL if each.path == operation.path}
    for method in {"GET", "POST", "PUT", "DELETE", "PATCH", "TRACE", "PROPFIND"} - right:
        answer = stage.node.request(method, path)
        assert problem(answer) == (405, "method_not_allowed")
        assert operation.method.lower() in listed(answer, "allow")
    asking = stage.operator if operation.for_the_operator else stage.node
    assert operation.method.lower() in listed(asking.request("OPTIONS", path), "allow")


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"hello\r\n\r\n",
        b"GET /\xff HTTP/1.1\r\nHost: x\r\n\r\n",
        b"GET /healthz HTTP/1.1\r\nHost: x\r\nX: a\x00b\r\n\r\n",
        b"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: many\r\n\r\n",
        b"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: " + b"9" * 30 + b"\r\n\r\n",
        b"POST /v1/players HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
        b"GET /healthz HTTP/1.1\r\nHost: x\r\nX: " + b"a" * 66_000,
    ],
    ids=lambda sent: ascii(sent[-30:]),
)
def test_broken_http_is_a_problem_document(api, request_bytes):
    answer = send_bytes(api, request_bytes)
    assert problem(answer) == (400, "invalid_request")
    assert answer.headers["access-control-allow-origin"] == "*"


@pytest.mark.parametrize(
    "head",
    [
        b"CONNECT /v1/games HTTP/1.1\r\nHost: x",
        b"OPTIONS * HTTP/1.1\r\nHost: x",
        b"OPTIONS /v1/games HTTP/1.1\r\nHost: x",
        b"GET //v1//games/ HTTP/1.1\r\nHost: x",
        b"GET /v1/games HTTP/1.0",
        b"GET /v1/games HTTP/1.1\r\nHost: [",
        b"GET /nowhere HTTP/1.1\r\nHost: \xff\r\nAccept: \xff;q=x\r\nCookie: ;=\xff",
        b"GET /v1/rooms/%20 HTTP/1.1\r\nHost: x",
        b"GET /v1/games HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket",
    ],
    ids=ascii,
)
def test_an_odd_request_never_causes_a_500(api, head):
    answer = send_bytes(api, head + b"\r\n\r\n")
    assert answer.is_success or problem(answer)[0] < 500


@pytest.mark.parametrize(
    "offer", [b"Upgrade: h2c", b"upgrade: h2c", b"Upgrade: TLS/1.2", b"Upgrade: websocket"]
)
def test_an_offer_of_another_protocol_does_not_lose_the_body(api, offer):
    head = b"POST /v1/players HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\n%b\r\n" % offer
    answer = send_bytes(api, head + b'Content-Length: 14\r\n\r\n{"name":"Ana"}')
    assert ok(answer, 201)["name"] == "Ana"


def test_a_client_that_asks_before_sending_its_body_is_told_to_go_on(api):
    with wire(api) as connection:
        connection.sendall(
            b"POST /v1/players HTTP/1.1\r\nHost: x\r\n"
            b"Expect: 100-continue\r\nContent-Length: 14\r\n\r\n"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 100")
        connection.sendall(b'{"name":"Ana"}')
        assert ok(answer_on(connection), 201)["name"] == "Ana"


def test_a_connection_is_kept_while_it_is_used_and_closed_once_it_is_idle(start_node, monkeypatch):
    monkeypatch.setattr("app.server.run._KEEP_ALIVE_SECONDS", 0.5)
    node = start_node()
    match = node.started(*node.players(2))

    with closing(HTTPConnection(node.http.base_url.netloc.decode(), timeout=10)) as client:
        for path in ["/healthz", f"/v1/matches/{match['id']}?after={match['version']}&wait=0.8"]:
            client.request("GET", path)
            assert client.getresponse().read()

        assert client.sock.recv(1) == b""
