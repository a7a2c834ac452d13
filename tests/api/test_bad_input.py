"""Each kind of bad input, on every route that reads any: a 4xx that names the cause."""

import json

import pytest
from msgspec.structs import fields

from tests.api.helpers import refused_for, without
from tests.api.routes import body_for, every_route
from tests.support.api import ok, problem

pytestmark = pytest.mark.slow

LARGEST = 256 * 1024
BROKEN = [b"{", b'{"a":}', b"{'a': 1}", b"{} {}", b"name=Ana", b"\x00", b'{"a": NaN}', b"{\xff}"]
NOT_OBJECTS = [b"[]", b"null", b"3", b'"text"']
# As JSON text. No field of any body or command takes any of these.
NEVER_RIGHT = ["9" * 30, "-" + "9" * 30, "9" * 5000, "1.5", "1e999", "[[]]", '{"x": {}}']
NEVER_TEXT = [r'"a\u0000"', r'"\ud800"', r'"a\udc00b"']
# Any text may be looked for, and not found.
LOOKED_UP = {("game", "game_not_found"), ("invite", "player_not_found"), ("code", "code_not_found")}
NUMBERS = {"turn_seconds", "seat", "expected_version", "rival", "function", "after"}
NUMBERS |= {"lobby_seconds", "seats", "bots_after", "rounds"}
COMMANDS = [
    {"type": "add_bot", "level": "easy"},
    {"type": "remove_seat", "seat": 1},
    {"type": "start", "entropy": "x"},
    {"type": "plaga.compost", "cards": ["tomate"]},
    {"type": "plaga.play", "card": "oruga", "rival": 1, "rival_crop": None, "own_crop": None},
    {"type": "cazador.attack", "stat": "pina"},
    {"type": "cazador.use", "card": "siesta", "function": 0, "character": None},
]
BAD_QUERIES = {
    "seat": ["-1", "zero", "1.0", ""],
    "version": ["0", "-1", "1e1", ""],
    "after": ["-1", "one", "0x1", "٣"],
    "wait": ["-1", "60.5", "61", "nan", "inf", "1e999", "soon"],
    "limit": ["0", "-1", "1001", "1.5"],
    "status": ["over", "LOBBY"],
    "my_turn": ["maybe", "2"],
    "messages": ["maybe", "2"],
    "lang": ["fr"],
    "cursor": ["x", "e30", "ñ", "MjAzMCAx"],
    "game": [],
    "type": ["MATCH_ENDED", ""],
    "format": ["0", "3", "two"],
    "player_id": ["me", ""],
    "after_hash": ["x", ""],
    "q": [],
}

with_a_body = every_route(lambda operation: operation.body)


@pytest.fixture
def refuse(stage, operation):
    """Sends a request that would succeed, but for what the test gives. Nothing may change."""
    ready = stage.ready(operation)

    def state():
        paths = ("/v1/players/me", "/v1/players/me/matches", "/v1/players/me/devices")
        actions = ok(stage.operator.get("/v1/admin/actions", limit=1))
        return actions, [ok(player.get(path)) for player in ready.players for path in paths]

    before = state()
    yield ready.send
    assert state() == before


def with_text(document, text):
    return json.dumps(document).replace('"HERE"', text).encode()


def wrong_values(field):
    return NEVER_RIGHT + (['"3"', '"0"', "true"] if field in NUMBERS else ["3"])


@with_a_body
def test_broken_json_is_refused(refuse, operation):
    for content in BROKEN + NOT_OBJECTS + ([] if operation.body_optional else [b"", b" "]):
        answer = refuse(content=content)
        assert problem(answer) == (400, "invalid_request"), content
        assert any(word in answer.json()["detail"] for word in ("JSON", "UTF")), answer.text


@with_a_body
def test_an_unknown_field_is_refused_by_name(refuse, operation):
    refused_for(refuse(json=body_for(operation) | {"colour": 1}), "colour")
    for name in ["", "\x00", "\ud800", "a` - at `$.b[9]", "x" * 100_000]:
        answer = refuse(content=json.dumps(body_for(operation) | {name: 1}))
        assert problem(answer) == (400, "invalid_request")
        assert len(answer.content) < 1000


@every_route(lambda operation: operation.body and any(f.required for f in fields(operation.body)))
def test_a_missing_field_is_refused_by_name(refuse, operation):
    for required in [field.name for field in fields(operation.body) if field.required]:
        refused_for(refuse(json=without(body_for(operation), required)), required)


@with_a_body
def test_a_wrong_type_or_a_huge_number_is_refused_by_name(refuse, operation):
    for field in fields(operation.body):
        for text in wrong_values(field.name):
            content = with_text(body_for(operation) | {field.name: "HERE"}, text)
            refused_for(refuse(content=content), field.name)


@with_a_body
def test_a_400_says_in_spanish_what_is_allowed(refuse, operation):
    for field in fields(operation.body):
        answer = refuse(json=body_for(operation) | {field.name: 1.5}, params={"lang": "es"})
        assert answer.json()["field"] == field.name
        assert not {"or", "to", "of", "text"} & set(answer.json()["detail"].split())


@with_a_body
def test_nul_and_lone_surrogates_are_refused_in_every_field(refuse, operation):
    for field in fields(operation.body):
        for text in [*NEVER_TEXT, *(f"[{each}]" for each in NEVER_TEXT)]:
            answer = refuse(content=with_text(body_for(operation) | {field.name: "HERE"}, text))
            if (field.name, problem(answer)[1]) not in LOOKED_UP:
                assert problem(answer) == (400, "invalid_request")
                assert any(word in answer.json()["detail"] for word in (field.name, "surrogate"))


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command["type"])
def test_every_field_of_a_command_is_read_as_strictly(ana, command):
    match = ana.create()["id"]
    refused_for(ana.send(match, command | {"colour": 1}, expected_version=1), "command.colour")
    for field in command:
        for text in [*wrong_values(field), NEVER_TEXT[0]]:
            body = {"command": command | {field: "HERE"}, "expected_version": 1}
            answer = ana.request(
                "POST", f"/v1/matches/{match}/commands", content=with_text(body, text)
            )
            refused_for(answer, f"command.{field}")
    assert ana.view(match)["version"] == 1


@with_a_body
def test_deep_nesting_is_refused(refuse, operation):
    for depth in (200, 900, 1400, 9_000, 40_000):
        for nest in ("[" * depth + "]" * depth, '{"a":' * depth + "1" + "}" * depth):
            bodies = [body_for(operation) | {each.name: "HERE"} for each in fields(operation.body)]
            for content in [nest, *(with_text(body, nest) for body in bodies)]:
                assert problem(refuse(content=content)) == (400, "invalid_request")


@with_a_body
def test_a_body_over_256_kib_is_too_large_however_it_is_sent(refuse, operation):
    content = json.dumps(body_for(operation)).encode().ljust(LARGEST + 1)
    assert problem(refuse(content=content)) == (413, "too_large")
    assert problem(refuse(content=iter([content[:1000], content[1000:]]))) == (413, "too_large")
    assert problem(refuse(content=content * 20)) == (413, "too_large")


@with_a_body
def test_a_bom_any_content_type_and_exactly_256_kib_are_simply_read(stage, operation):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    for start, size, headers in [(b"\xef\xbb\xbf", 0, {}), (b"", 0, form), (b"", LARGEST, {})]:
        ready = stage.ready(operation)
        content = start + json.dumps(ready.body).encode().ljust(size)
        answer = ready.send(content=content, headers=headers)
        assert answer.status_code == operation.status, answer.text


@every_route(lambda operation: operation.query)
def test_a_query_value_out_of_range_is_refused_by_name(refuse, operation):
    for name in set(operation.query) - {"ticket"}:
        digits = [] if name == "q" else ["9" * 30]
        for value in [*BAD_QUERIES[name], *digits, "9" * 5000, "\x00"]:
            answer = refuse(params={name: value})
            refused_for(answer, name)
            assert "or null" not in answer.json()["detail"]
            assert answer.json()["field"] == name
