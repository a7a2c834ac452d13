"""The OpenAPI 3.1 document, made from the operations and types that the server runs on."""

from importlib.metadata import version

import msgspec

from app.api.openapi.codes import rules_of
from app.api.openapi.examples import examples_for
from app.api.openapi.paths import ANSWER_HEADERS, describe, path_of
from app.api.openapi.shapes import Json, reachable, schemas_of
from app.api.problems import Problem
from app.api.routes import OPERATIONS
from domain.shelf import Shelf

_INTRODUCTION = """\
Turn-based card games with hidden hands and provable deals. To play a match against a bot:

1. `POST /v1/players` gives a `token`. Send it as `Authorization: Bearer TOKEN`; on this page,
   paste it under **Authorize**.
2. `POST /v1/matches` opens a lobby. Keep its `id`.
3. `POST /v1/matches/{id}/commands` with `{"command": {"type": "add_bot"}}`, and then with
   `{"command": {"type": "start"}}`.
4. `GET /v1/matches/{id}` gives your view. When `awaiting` holds `you`, send one of its
   `legal_moves` as the `command`. Otherwise wait, with `?after=VERSION&wait=30`.
5. The match is over when `result` is not `null`.

Every field of an answer is always present, and `null` when it is empty. Version 1 may gain
routes, optional inputs, output fields and games, so ignore what you do not know.
"""
_TAGS = {
    "players": "Who you are: a name and a token.",
    "games": "The games, and their cards.",
    "lobbies": "Getting a seat: in a new match, by a room code, or in a rematch.",
    "matches": "Playing and watching.",
    "audits": "Proof that a deal was fair and that a log was not rewritten.",
    "health": "For operators.",
}
_BEARER = {"type": "http", "scheme": "bearer", "description": "From `POST /v1/players`."}


def document_for(shelf: Shelf) -> Json:
    examples, paths = examples_for(shelf), dict[str, Json]()
    for tag, group in OPERATIONS.items():
        for operation in group:
            described = describe(operation, tag, examples[operation.handler.__name__])
            paths.setdefault(path_of(operation), {})[operation.method.lower()] = described
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Tapete",
            "version": version("tapete"),
            "description": _INTRODUCTION,
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "servers": [{"url": "/"}],
        "tags": [{"name": tag, "description": _TAGS[tag]} for tag in OPERATIONS],
        "paths": paths,
        "components": {
            "securitySchemes": {"bearer": _BEARER},
            "headers": ANSWER_HEADERS,
            "schemas": reachable(_schemas(shelf), paths),
        },
    }


def document_text(shelf: Shelf) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document_for(shelf)), indent=2) + b"\n"


def _schemas(shelf: Shelf) -> Json:
    operations = [operation for group in OPERATIONS.values() for operation in group]
    schemas = schemas_of(
        shelf,
        bodies=[operation.body for operation in operations if operation.body],
        answers=[Problem, *(operation.answer for operation in operations if operation.answer)],
        queries=[operation.query for operation in operations if operation.query],
    )
    rules = {rule.value for kind in rules_of(shelf).values() for rule in kind}
    # An open string, but the compatibility guard must know today's values.
    schemas["Problem"]["properties"]["rule"]["x-codes"] = sorted(rules)
    return schemas
