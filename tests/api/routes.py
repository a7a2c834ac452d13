"""A well-formed request for each operation, so that a new route is tested by being declared."""

from collections import defaultdict
from typing import NamedTuple

import pytest
from litestar.params import QueryParameter

from app.features.players.guards import operator_required, token_or_ticket
from app.runtime.settings import Settings
from app.server.root import Node
from tests.api.helpers import NO_MATCH


class Operation(NamedTuple):
    name: str
    method: str
    path: str
    status: int
    token: str
    takes_ticket: bool
    for_the_operator: bool
    query: list
    body: type | None
    body_optional: bool
    samples: dict


def operation_of(path, method, handler):
    guards, data = handler.resolve_guards(), handler.parsed_data_field
    ways = [way for guard in guards for way in guard.security]
    parameters = handler.parsed_fn_signature.parameters.values()
    return Operation(
        name=handler.handler_name,
        method=method,
        path=path,
        status=handler.status_code,
        token="none" if not ways else "optional" if {} in ways else "required",
        takes_ticket=any(isinstance(guard, type(token_or_ticket)) for guard in guards),
        for_the_operator=any(type(guard) is type(operator_required) for guard in guards),
        query=[
            each.kwarg_definition.name or each.name
            for each in parameters
            if isinstance(each.kwarg_definition, QueryParameter)
        ],
        body=data and data.annotation,
        body_optional=bool(data and data.has_default),
        samples=handler.opt.get("bodies", {}),
    )


ALL = [
    operation_of(route.path_format, method, handler)
    for route in Node(Settings(database_url="postgresql://unused")).application().app.routes
    for method, (handler, _) in sorted(route.route_handler_map.items())
    if method not in ("HEAD", "OPTIONS") and handler.resolve_include_in_schema()
]
BODIES = {
    "create_player": {"name": "Dani"},
    "create_match": {"game": "plaga"},
    "send_command": {"command": {"type": "add_bot"}},
}


def name_of(operation):
    return operation.name


def every_route(where=lambda operation: True):
    chosen = [operation for operation in ALL if where(operation)]
    assert chosen
    return pytest.mark.parametrize("operation", chosen, ids=name_of)


def of_a_match(operation):
    return "{match_id}" in operation.path


def body_for(operation):
    if operation.body is None:
        return None
    if operation.body_optional:
        return {}
    return BODIES.get(name_of(operation)) or next(iter(operation.samples.values()))


def path_for(operation, view):
    return filled(operation.path, view)


def filled(path, view):
    """The view may have an `other_id`, for a path that names something else than a match."""
    known = {"match_id": view["id"], "code": view["code"], "game": view["game"]}
    return path.format_map(defaultdict(lambda: view.get("other_id", NO_MATCH), known))


def ask(caller, operation, view, headers=None, **details):
    """The answer for the match in `view`. Of a stream that stays open, only the head is read."""
    if "content" not in details:
        details.setdefault("json", body_for(operation))
    path, headers = path_for(operation, view), caller.headers | (headers or {})
    with caller.http.stream(operation.method, path, headers=headers, **details) as response:
        if not response.headers.get("content-type", "").startswith("text/event-stream"):
            response.read()
        return response
