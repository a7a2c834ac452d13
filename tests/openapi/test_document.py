import json
import re
import subprocess
import sys

import openapi_spec_validator
import pytest
import schemathesis

from domain.installed import REGISTRY
from domain.refusals import Code
from domain.registry import GameRegistry
from scripts.compatibility import breaking_changes
from scripts.reference_pages import document_text
from scripts.renew_openapi import generated
from tests.api.routes import ALL
from tests.conformance.games import GAMES
from tests.openapi.documents import PATH, committed, named, nodes, operations, validator
from tests.support.server import tapete
from tests.support.tools import ROOT

DOCUMENT = committed()
SCHEMAS = DOCUMENT["components"]["schemas"]


def test_the_generated_files_are_fresh():
    stale = [name for name, text in generated().items() if (ROOT / name).read_bytes() != text]
    assert not stale, "run `make openapi`"


def test_the_server_serves_the_committed_document(api):
    response = api.get("/openapi.json")
    assert response.content == PATH.read_bytes()
    assert api.get("/openapi.json", {"If-None-Match": response.headers["etag"]}).status_code == 304


@pytest.mark.slow
def test_starting_a_node_does_not_build_the_document():
    program = (
        "import sys, app.server.root as root, app.runtime.settings as settings;"
        "root.Node(settings.Settings(database_url='postgresql://unused')).application();"
        "sys.exit('app.http.openapi.document' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0


@pytest.mark.slow
def test_it_is_valid_openapi_3_1():
    assert DOCUMENT["openapi"].startswith("3.1.")
    schemathesis.openapi.from_dict(committed()).validate()
    openapi_spec_validator.validate(committed())


@pytest.mark.parametrize("name", ["get_export", "get_audit", "get_transcript", "get_log"])
def test_a_long_read_declares_both_its_refusals(name):
    assert operations(DOCUMENT)[name]["responses"].keys() >= {"429", "503"}


def test_every_operation_is_described_under_its_own_id():
    described = operations(DOCUMENT)
    assert len(described) == len(ALL)
    for operation in described.values():
        assert operation["summary"] and operation["description"]
        assert all(parameter["description"] for parameter in operation["parameters"])


@pytest.mark.parametrize("name", operations(DOCUMENT))
def test_every_example_fits_its_schema(name):
    operation = operations(DOCUMENT)[name]
    for content in operation.get("requestBody", {}).get("content", {}).values():
        assert content["examples"]
        for example in content["examples"].values():
            validator(DOCUMENT, content["schema"]).validate(example["value"])
    for response in operation["responses"].values():
        for content in response.get("content", {}).values():
            validator(DOCUMENT, content["schema"]).validate(content["example"])


def test_the_example_of_the_stream_carries_an_update():
    stream = operations(DOCUMENT)["stream_match"]["responses"]["200"]["content"]
    content = stream["text/event-stream"]
    version, data = re.fullmatch(r"id: (\d+)\ndata: (.*)\n\n", content["example"]).groups()
    _, message = content["schema"]["anyOf"]
    validator(DOCUMENT, message["properties"]["data"]["contentSchema"]).validate(json.loads(data))
    assert json.loads(data)["version"] == int(version)


def test_the_example_of_an_export_verifies(tmp_path):
    answer = operations(DOCUMENT)["get_export"]["responses"]["200"]["content"]["application/json"]
    (tmp_path / "export.json").write_text(json.dumps(answer["example"]))
    assert tapete("verify", tmp_path / "export.json").returncode == 0


def test_the_server_takes_every_example_of_a_new_match(api):
    body = operations(DOCUMENT)["create_match"]["requestBody"]["content"]["application/json"]
    ana = api.player()
    for example in body["examples"].values():
        assert ana.post("/v1/matches", example["value"]).status_code == 201


@pytest.mark.parametrize(
    "name", ["join_room", "accept_invitation", "request_rematch", "send_command"]
)
def test_every_example_that_can_carry_entropy_does(name):
    body = operations(DOCUMENT)[name]["requestBody"]["content"]["application/json"]
    sent = [each["value"].get("command", each["value"]) for each in body["examples"].values()]
    assert [each["entropy"] for each in sent if each.get("type") in (None, "start")] == ["RANDOM"]


def test_no_object_lacks_fields_but_the_catalogue_of_a_later_game():
    shapeless = [
        node.get("title")
        for node in nodes(SCHEMAS)
        if node.get("type") == "object"
        and not (node.get("properties") or node.get("additionalProperties"))
    ]
    assert shapeless == ["LaterCatalog"]


@pytest.mark.parametrize(
    ("union", "field"),
    [(name, "type") for name in ("Command", "RecordedCommand", "Move", "Event")]
    + [("Table", "game")],
)
def test_unions_are_discriminated_by_a_required_constant(union, field):
    discriminator = SCHEMAS[union]["discriminator"]
    assert discriminator["propertyName"] == field
    assert SCHEMAS[union]["oneOf"] == [{"$ref": to} for to in discriminator["mapping"].values()]
    for tag, target in discriminator["mapping"].items():
        member = SCHEMAS[target.rpartition("/")[2]]
        assert member["properties"][field]["const"] == tag
        assert field in member["required"]


def test_a_client_cannot_send_what_only_the_server_records():
    sent, recorded = (
        SCHEMAS[n]["discriminator"]["mapping"] for n in ("Command", "RecordedCommand")
    )
    assert recorded.keys() - sent.keys() == {"create", "join", "abandon", "decline"}


@pytest.mark.parametrize("field", ["game", "reason", "bot", "code", "rule"])
def test_names_that_may_grow_are_open_strings(field):
    tables = SCHEMAS["Table"]["oneOf"]  # Their `game` tells them apart.
    is_open = {
        name: validator(DOCUMENT, schema["properties"][field]).is_valid("something_new")
        for name, schema in SCHEMAS.items()
        if field in schema.get("properties", {}) and named(name) not in tables
    }
    assert is_open and [name for name in is_open if not is_open[name]] == []


def test_every_code_has_a_meaning_and_a_route():
    listed = {code for node in nodes(DOCUMENT["paths"]) for code in node.get("x-codes", ())}
    # Only an embedder's own guard answers `forbidden`.
    assert set(Code) == listed | {Code.METHOD_NOT_ALLOWED, Code.FORBIDDEN}


def test_no_pattern_needs_a_look_around():
    patterns = {node["pattern"] for node in nodes(SCHEMAS) if "pattern" in node}
    assert patterns and not [pattern for pattern in patterns if "(?" in pattern]


def test_each_catalogue_fits_its_own_schema(api):
    for game in REGISTRY:
        catalog = api.get(f"/v1/games/{game.id}").json()["catalog"]
        validator(DOCUMENT, named(type(game.catalog).__name__)).validate(catalog)


@pytest.mark.parametrize("game", [game.id for game in REGISTRY])
def test_all_that_a_real_match_sends_fits_the_document(api, game):
    ana = api.player()
    match = ana.create(game)["id"]
    ana.command(match, "add_bot")
    ana.start(match)
    api.play(match, [ana])

    update = validator(DOCUMENT, named("Update"))
    for caller in (ana, api):
        with caller.stream(match, after=0) as stream:
            updates = list(stream)
        assert updates[-1]["view"]["result"]
        for each in updates:
            update.validate(each)
    validator(DOCUMENT, named("Export")).validate(api.get(f"/v1/matches/{match}/export").json())


def test_a_new_game_joins_the_document_and_breaks_no_client():
    (new,) = set(GAMES) - set(REGISTRY.all_versions)
    wider = json.loads(document_text(GameRegistry(*REGISTRY.all_versions, new)))
    assert new.id in wider["components"]["schemas"]["Table"]["discriminator"]["mapping"]
    assert breaking_changes(DOCUMENT, wider) == []
