"""A well-formed request for each operation, so that a new route is tested by being declared."""

import pytest

from app.api.routes import OPERATIONS

ALL = [operation for group in OPERATIONS.values() for operation in group]
BODIES = {
    "create_player": {"name": "Dani"},
    "create_match": {"game": "plaga"},
    "send_command": {"command": {"type": "add_bot"}},
}


def name_of(operation):
    return operation.handler.__name__


def every_route(where=lambda operation: True):
    chosen = [operation for operation in ALL if where(operation)]
    assert chosen
    return pytest.mark.parametrize("operation", chosen, ids=name_of)


def of_a_match(operation):
    return "{match_id}" in operation.path


def body_for(operation):
    if operation.body is None:
        return None
    return {} if operation.body_optional else BODIES[name_of(operation)]


def path_for(operation, view):
    return operation.path.format(match_id=view["id"], code=view["code"], game=view["game"])


def ask(caller, operation, view, headers=None, **details):
    """The answer for the match in `view`. Of a stream that stays open, only the head is read."""
    if "content" not in details:
        details.setdefault("json", body_for(operation))
    path, headers = path_for(operation, view), caller.headers | (headers or {})
    with caller.http.stream(operation.method, path, headers=headers, **details) as response:
        if not response.headers.get("content-type", "").startswith("text/event-stream"):
            response.read()
        return response
