import json

import pytest

from scripts.compatibility import BASELINE, breaking_changes
from tests.openapi.documents import committed, named

GONE = object()
TEXT = {"type": "string"}
VIEW = "paths|/v1/matches/{id}|get"
COMMAND = "paths|/v1/matches/{id}/commands|post"
TICKET = "paths|/v1/matches/{id}/tickets|post"
STREAM = "paths|/v1/matches/{id}/stream|get|responses|200|content|text/event-stream"


def schema(place):
    return "components|schemas|" + place.replace(".", "|properties|")


def changes_after(place, change):
    """`change` is the new value, a function of the old one, or `GONE`."""
    node = document = committed()
    *steps, last = (int(step[1:]) if step[0] == "#" else step for step in place.split("|"))
    for step in steps:
        node = node[step]
    if change is GONE:
        del node[last]
    else:
        node[last] = change(node[last]) if callable(change) else change
    return breaking_changes(committed(), document)


def plus(item):
    return lambda items: [*items, item]


def minus(item):
    return lambda items: [each for each in items if each != item]


def parameter(required):
    return {"name": "new", "in": "query", "required": required, "schema": TEXT}


def test_the_document_keeps_every_promise_of_the_last_release():
    in_the_changelog = [
        "GET /v1/matches/{id}/export: query format was removed",
        "GET /v1/matches/{id}/export: status 400 was removed",
        "Abandon.cause: its enum widened",
        "GET /v1/matches/{id}/export 409: code export_erased was removed",
        "ItemType: its enum widened",
    ]

    only_when_asked_for = ["GET /v1/players/me/stream 200.data[] may now be TalkMessage"]

    changes = breaking_changes(json.loads(BASELINE.read_bytes()), committed())
    assert changes == in_the_changelog + only_when_asked_for


BREAKING = [
    ("paths|/v1/keys", GONE, "GET /v1/keys was removed"),
    ("paths|/v1/matches|get", GONE, "GET /v1/matches was removed"),
    (f"{VIEW}|operationId", "read_match", "its operationId changed"),
    (f"{VIEW}|security", [{"bearer": []}], "no longer takes the same credentials"),
    ("paths|/v1/keys|get|security", [{"bearer": []}], "no longer takes the same credentials"),
    (f"{VIEW}|parameters|#1", GONE, "query seat was removed"),
    (f"{VIEW}|parameters", plus(parameter(True)), "query new became required"),
    (f"{VIEW}|parameters|#4|schema|maximum", 30, "query wait: its maximum narrowed"),
    (f"{VIEW}|parameters|#4|schema|default", 5, "query wait: its default changed"),
    (f"{VIEW}|responses|304", GONE, "status 304 was removed"),
    (f"{VIEW}|responses|200|headers|ETag", GONE, "header ETag was removed"),
    (f"{TICKET}|requestBody|required", True, "body became required"),
    (f"{COMMAND}|responses|409|x-codes", minus("room_full"), "code room_full was removed"),
    (
        f"{STREAM}|schema|anyOf|#1|properties|data|contentSchema",
        named("View"),
        "field entry was removed",
    ),
    (schema("Problem.rule|x-codes"), minus("wrong_pest"), "code wrong_pest was removed"),
    (schema("Room"), GONE, "schema Room was removed"),
    (schema("View.hash"), GONE, "View: field hash was removed"),
    (schema("View|required"), minus("hash"), "View.hash became optional"),
    (schema("View.version"), TEXT, "View.version: type integer was removed"),
    (schema("View.hash"), {"anyOf": [TEXT, {"type": "null"}]}, "View.hash may now be null"),
    (schema("DiceRolled.dice|items"), TEXT, "DiceRolled.dice[]: type integer was removed"),
    (schema("Actor|enum"), plus("referee"), "Actor: its enum widened"),
    (schema("Actor|enum"), minus("bot"), "Actor: value bot was removed"),
    (schema("Event|oneOf"), minus(named("SeatLeft")), "Event: type SeatLeft was removed"),
    (schema("SeatLeft.type|const"), "seat_gone", "SeatLeft.type: its const"),
    (schema("Command|oneOf"), minus(named("Leave")), "Command: type Leave was removed"),
    (schema("NewMatch.public"), GONE, "NewMatch: field public was removed"),
    (schema("NewMatch|required"), plus("public"), "NewMatch.public became required"),
    (schema("NewMatch.turn_seconds|anyOf|#1"), GONE, "turn_seconds: type null was removed"),
    (schema("NewMatch.game|enum"), ["plaga"], "NewMatch.game: its enum narrowed"),
    (schema("NewPlayer.name|maxLength"), 8, "NewPlayer.name: its maxLength narrowed"),
    (schema("NewPlayer.name|pattern"), "^[a-z]+$", "NewPlayer.name: its pattern narrowed"),
    (schema("Language|enum"), minus("es"), "Language: its enum narrowed"),
]
HARMLESS = [
    ("paths|/v1/new", {"get": {}}),
    (f"{VIEW}|description", "In other words."),
    (f"{VIEW}|parameters", plus(parameter(False))),
    (f"{VIEW}|parameters|#4|schema|maximum", 120),
    (f"{COMMAND}|security", plus({})),
    (f"{COMMAND}|responses|409|x-codes", plus("new_code")),
    (schema("View.new"), TEXT),
    (schema("View|required"), plus("new")),
    (schema("Event|oneOf"), plus(named("NewEvent"))),
    (schema("NewMatch.new"), TEXT),
    (schema("NewMatch|required"), minus("game")),
    (schema("NewMatch.game"), {"anyOf": [TEXT, {"type": "null"}]}),
    (schema("Language|enum"), plus("pt")),
]


@pytest.mark.parametrize(("place", "change", "report"), BREAKING, ids=[row[2] for row in BREAKING])
def test_the_guard_names_what_would_break_a_client(place, change, report):
    assert report in "\n".join(changes_after(place, change))


@pytest.mark.parametrize(("place", "change"), HARMLESS, ids=[row[0] for row in HARMLESS])
def test_inputs_may_widen_and_outputs_may_gain_fields(place, change):
    assert changes_after(place, change) == []
