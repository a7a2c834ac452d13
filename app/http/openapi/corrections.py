"""What Litestar's document gets wrong or cannot know: errors, guards, streams, headers, unions."""

import re
from http import HTTPStatus
from itertools import groupby
from types import NoneType
from typing import Any, get_args

from litestar import Litestar
from litestar.handlers import HTTPRouteHandler
from litestar.routes import HTTPRoute

from app.http.openapi.examples import Examples
from app.http.openapi.schemas import Json, reachable, reference, schemas_of
from app.http.problems import PROBLEM_JSON, Problem
from app.http.routing import Guard
from domain.match.commands import MatchRule
from domain.refusals import Code
from domain.registry import GameRegistry

_TEXT: Json = {"type": "string"}
_EVENT_STREAM = "text/event-stream"
_WITHOUT_DATABASE = ("/v1/games", "/healthz")
_HEADERS = {
    "X-Request-Id": "Names this request in the server's log. It is yours if you sent one, "
    "of 1 to 64 letters, digits, `.`, `_` and `-`.",
    "ETag": "For `If-None-Match`.",
    "Location": "The path of what was made.",
    "Retry-After": "Seconds to wait.",
    "WWW-Authenticate": "`Bearer`.",
    "Cache-Control": "`private, no-cache`: the answer depends on who asks.",
    "Vary": "Includes `Authorization`.",
    "X-Accel-Buffering": "`no`: a proxy must pass each message on at once.",
}
_LANG_OF_PROBLEMS = {
    "name": "lang",
    "in": "query",
    "description": "With `es`, a problem's `detail` is in Spanish.",
    "required": False,
    "schema": _TEXT,
}
_HEADERS_BY_STATUS = {401: ["WWW-Authenticate"], 429: ["Retry-After"], 503: ["Retry-After"]}


def correct(document: Json, app: Litestar, registry: GameRegistry) -> Json:
    operations = [
        (route.path_format, method.lower(), handler)
        for route in app.routes
        if isinstance(route, HTTPRoute) and route.path_format in document["paths"]
        for method, (handler, _) in sorted(route.route_handler_map.items())
        if method not in ("HEAD", "OPTIONS")
    ]
    schemas = _schemas([handler for *_, handler in operations], registry)
    examples, paths = Examples(registry, schemas), dict[str, Json]()
    for path, method, handler in operations:
        operation = document["paths"][path][method]
        _correct_request(operation, handler, schemas, examples)
        _correct_responses(operation, path, handler, examples)
        if path.startswith("/v1") and all(
            each["name"] != "lang" for each in operation["parameters"]
        ):
            operation["parameters"].append(_LANG_OF_PROBLEMS)
        paths.setdefault(_with_id(path, operation), {})[method] = operation
    headers = {
        name: {"description": text, "required": True, "schema": _TEXT}
        for name, text in _HEADERS.items()
    }
    headers["Retry-After"]["schema"] = {"type": "integer", "minimum": 1}
    document["components"] |= {"headers": headers, "schemas": reachable(schemas, paths)}
    return document | {"paths": paths}


def _with_id(path: str, operation: Json) -> str:
    """The document calls a path's first id `id`, whatever it is the id of."""
    if not (first := re.search(r"\{(\w+_id)\}", path)):
        return path
    next(each for each in operation["parameters"] if each["name"] == first[1])["name"] = "id"
    return path.replace(first[0], "{id}")


def _schemas(handlers: list[HTTPRouteHandler], registry: GameRegistry) -> Json:
    """msgspec's in place of Litestar's, which know no game's types and have no discriminators."""
    returned = [each.parsed_fn_signature.return_type.annotation for each in handlers]
    # Out of `Response[...]`. A 204 returns `None`.
    answers = [next(iter(get_args(each)), each) for each in returned if each is not NoneType]
    bodies = [each.parsed_data_field.annotation for each in handlers if each.parsed_data_field]
    schemas = schemas_of(registry, bodies, [Problem, *answers])
    rules = {rule.value for game in registry for rule in (*MatchRule, *game.rules)}
    # An open string, but the compatibility guard must know today's values.
    schemas["Problem"]["properties"]["rule"]["x-codes"] = sorted(rules)
    return schemas


def _correct_request(
    operation: Json, handler: HTTPRouteHandler, schemas: Json, examples: Examples
) -> None:
    summary, _, operation["description"] = operation["description"].partition("\n\n")
    del operation["deprecated"]
    operation["summary"] = summary.removesuffix(".")
    operation["security"] = [way for guard in _guards(handler) for way in guard.security]
    operation["parameters"] = [
        _parameter(each, schemas, examples) for each in operation.get("parameters", ())
    ]
    if data := handler.parsed_data_field:
        schema = reference(data.annotation.__name__)
        content = {"schema": schema, "examples": examples.bodies(schema, handler.opt.get("bodies"))}
        operation["requestBody"] = {
            "required": not data.has_default,
            "content": {"application/json": content},
        }


def _parameter(given: Json, schemas: Json, examples: Examples) -> Json:
    """A parameter is left out, never `null`. A choice of values is called by its name."""
    schema = given["schema"].pop("oneOf", [{}])[0] | given["schema"]
    del schema["description"]
    if choices := set(schema.get("enum", ())) - {None}:
        name = next(name for name, each in schemas.items() if set(each.get("enum", ())) == choices)
        schema = reference(name) | {key: schema[key] for key in schema.keys() & {"default"}}
    parameter = {key: given[key] for key in ("name", "in", "description", "required")}
    if given["in"] == "path":
        parameter["example"] = examples.of(schema, given["name"])
    return parameter | {"schema": schema}


def _correct_responses(
    operation: Json, path: str, handler: HTTPRouteHandler, examples: Examples
) -> None:
    status = handler.status_code
    success = operation["responses"][str(status)]
    headers = sorted(
        {*success.get("headers", ()), *(("Cache-Control", "Vary") * len(_guards(handler)))}
    )
    responses = {str(status): success}
    description = HTTPStatus(status).phrase
    if any(each["name"] == "If-None-Match" for each in operation["parameters"]):
        headers.append("ETag")
        responses["304"] = _response("It is the same as what you have.", headers)
    for media_type, content in success.get("content", {}).items():
        content["example"] = examples.of(content["schema"], handler.opt.get("example", ""))
        if media_type == _EVENT_STREAM:
            description = f"Server-sent events. {success['description']}"
            content |= _stream(content["schema"], examples.message(content["example"]))
            if ending := handler.opt.get("ending"):
                responses["204"] = _response(ending, headers)
            headers.append("X-Accel-Buffering")
    success |= _response(description, headers)
    for other, meaning in handler.opt.get("also", {}).items():
        responses[str(other)] = success | {"description": meaning}
    for each, codes in groupby(_codes(operation, path, handler), lambda code: code.status):
        responses[str(each)] = _problem(each, list(codes), examples)
    operation["responses"] = responses


def _stream(data: Json, example: str) -> Json:
    message = {
        "title": "StreamMessage",
        "description": "One server-sent event. To resume, send its `id` as `Last-Event-ID`.",
        "type": "object",
        "properties": {
            "id": _TEXT | {"pattern": "^[0-9]+$"},
            "data": _TEXT | {"contentMediaType": "application/json", "contentSchema": data},
        },
        "required": ["id", "data"],
    }
    # In OpenAPI 3.1, generators take this for the whole body, and validators for each message.
    return {"schema": {"anyOf": [_TEXT, message]}, "example": example}


def _codes(operation: Json, path: str, handler: HTTPRouteHandler) -> list[Code]:
    """Those that the route declares, and those that follow from what it reads."""
    codes = {*handler.opt.get("errors", ()), Code.INTERNAL_ERROR}
    codes.update(*(guard.errors for guard in _guards(handler)))
    for parameter in operation["parameters"]:
        codes.add(Code.NOT_FOUND if parameter["in"] == "path" else Code.INVALID_REQUEST)
    if "requestBody" in operation:
        codes |= {Code.INVALID_REQUEST, Code.REQUEST_TIMEOUT, Code.TOO_LARGE}
    if handler.media_type != _EVENT_STREAM and not path.startswith(_WITHOUT_DATABASE):
        # An address has quotas of connections and of long work, whichever route it asks.
        codes |= {Code.RATE_LIMITED, Code.UNAVAILABLE}
    return [code for code in Code if code in codes]


def _problem(status: int, codes: list[Code], examples: Examples) -> Json:
    description = "\n".join(f"- `{code}`: {code.meaning}" for code in codes)
    response = _response(description, _HEADERS_BY_STATUS.get(status, []))
    if Code.REQUEST_TIMEOUT in codes:
        response["headers"] = {}  # The connection gives this answer, and knows of no request id.
    content = {"schema": reference("Problem"), "example": examples.problem(codes)}
    return response | {"x-codes": codes, "content": {PROBLEM_JSON: content}}


def _response(description: str, headers: list[str]) -> Json:
    named = {name: {"$ref": f"#/components/headers/{name}"} for name in [*headers, "X-Request-Id"]}
    return {"description": description, "headers": named}


def _guards(handler: HTTPRouteHandler) -> list[Any]:
    return [guard for guard in handler.resolve_guards() if isinstance(guard, Guard)]
