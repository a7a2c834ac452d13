"""One operation as OpenAPI describes it."""

import inspect
import re
from http import HTTPStatus
from itertools import groupby

import msgspec

from app.api.inputs import LONGEST_KEY
from app.api.openapi.codes import MEANINGS, codes_of
from app.api.openapi.examples import MATCH_ID, REFUSALS, ROOM_CODE, Example
from app.api.openapi.shapes import Json, query_fields, reference
from app.api.operations import Operation
from app.api.problems import PROBLEM_JSON, STATUS, problem_of
from app.api.replies import JSON
from app.api.routes.stream import EVENT_STREAM
from app.api.schemas import RegisteredPlayer
from domain.refusals import Code, Refusal

_TEXT: Json = {"type": "string"}
_SECURITY: Json = {"none": [], "optional": [{}, {"bearer": []}], "required": [{"bearer": []}]}
_IN_PATH = {
    "id": ("The `id` of a match.", MATCH_ID),
    "code": ("A room code: 4 to 8 letters, in any case.", ROOM_CODE),
    "game": ("The `id` of a game.", "plaga"),
}
_REQUEST_HEADERS: dict[str, tuple[str, Json]] = {
    "Idempotency-Key": (
        "Any text that is new for each request and the same for its repeats, such as a UUID.",
        _TEXT | {"minLength": 1, "maxLength": LONGEST_KEY},
    ),
    "If-None-Match": ("The `ETag` of the view that you have.", _TEXT),
    "Last-Event-ID": (
        "The `id` of the last message that you got. An `EventSource` sends it by itself.",
        _TEXT | {"pattern": "^[0-9]{0,18}$"},
    ),
}


def _header(description: str, schema: Json = _TEXT) -> Json:
    return {"description": description, "required": True, "schema": schema}


ANSWER_HEADERS = {
    "X-Request-Id": _header(
        "Names this request in the server's log. It is yours if you sent one, "
        "of 1 to 64 letters, digits, `.`, `_` and `-`."
    ),
    "ETag": _header("For `If-None-Match`."),
    "Location": _header("The path of the new match."),
    "Retry-After": _header("Seconds to wait.", {"type": "integer", "minimum": 1}),
    "WWW-Authenticate": _header("`Bearer`."),
    "Cache-Control": _header("`private, no-cache`: the answer depends on who asks."),
    "Vary": _header("Includes `Authorization`."),
    "X-Accel-Buffering": _header("`no`: a proxy must pass each message on at once."),
}
_HEADERS_BY_STATUS = {401: ["WWW-Authenticate"], 429: ["Retry-After"], 503: ["Retry-After"]}


def path_of(operation: Operation) -> str:
    return operation.path.replace("{match_id}", "{id}")


def describe(operation: Operation, tag: str, example: Example) -> Json:
    summary, _, description = (inspect.getdoc(operation.handler) or "").partition("\n\n")
    described = {
        "operationId": operation.handler.__name__,
        "tags": [tag],
        "summary": summary.removesuffix("."),
        "description": description,
        "security": _SECURITY[operation.token],
        "parameters": _parameters(operation),
    }
    if operation.body:
        bodies = {
            title.lower().replace(",", "").replace(" ", "_"): {"summary": title, "value": body}
            for title, body in msgspec.to_builtins(example.bodies).items()
        }
        described["requestBody"] = {
            "required": not operation.body_optional,
            "content": {JSON: {"schema": reference(operation.body.__name__), "examples": bodies}},
        }
    return described | {"responses": _successes(operation, example) | _problems(operation)}


def _parameters(operation: Operation) -> list[Json]:
    found = []
    for name in re.findall(r"{(\w+)}", path_of(operation)):
        description, example = _IN_PATH[name]
        found.append(_parameter(name, "path", description, _TEXT) | {"example": example})
    for name, schema in (query_fields(operation.query) if operation.query else {}).items():
        found.append(_parameter(name, "query", schema.pop("description"), schema))
    found += [_parameter(name, "header", *_REQUEST_HEADERS[name]) for name in operation.headers]
    return found


def _parameter(name: str, place: str, description: str, schema: Json) -> Json:
    return {
        "name": name,
        "in": place,
        "description": description,
        "required": place == "path",
        "schema": schema,
    }


def _successes(operation: Operation, example: Example) -> Json:
    is_private = operation.token != "none" or operation.answer is RegisteredPlayer
    headers = ["Cache-Control", "Vary"] if is_private else []
    others = {}
    if "If-None-Match" in operation.headers:
        headers.append("ETag")
        others["304"] = _response("The view is the one that you have.", headers)
    if operation.status == 201 and operation.path == "/v1/matches":
        headers.append("Location")
    schema = reference(operation.answer.__name__) if operation.answer else _TEXT
    content = _content(operation.media_type, schema, example.answer)
    description = HTTPStatus(operation.status).phrase
    if operation.media_type == EVENT_STREAM:
        # In OpenAPI 3.1, generators take this for the whole body, and validators for each message.
        content[EVENT_STREAM]["schema"] = {"anyOf": [_TEXT, _message(schema)]}
        others["204"] = _response("The match is over, and you have its last entry.", headers)
        headers.append("X-Accel-Buffering")
        description = "Server-sent events. The `data` of each is an `Update`, as JSON."
    return {str(operation.status): _response(description, headers) | {"content": content}} | others


def _message(data: Json) -> Json:
    return {
        "title": "StreamMessage",
        "description": "One server-sent event. Its `id` is the version.",
        "type": "object",
        "properties": {
            "id": _TEXT | {"pattern": "^[0-9]+$"},
            "data": _TEXT | {"contentMediaType": JSON, "contentSchema": data},
        },
        "required": ["id", "data"],
    }


def _problems(operation: Operation) -> Json:
    by_status = groupby(codes_of(operation), key=STATUS.__getitem__)
    return {str(status): _problem(status, list(codes)) for status, codes in by_status}


def _problem(status: int, codes: list[Code]) -> Json:
    description = "\n".join(f"- `{code}`: {MEANINGS[code]}" for code in codes)
    plain = Refusal(codes[0], MEANINGS[codes[0]])
    example = problem_of(next((each for each in REFUSALS if each.code in codes), plain))
    response = _response(description, _HEADERS_BY_STATUS.get(status, []))
    if Code.REQUEST_TIMEOUT in codes:
        response["headers"] = {}  # The connection gives this answer, and knows of no request id.
    return response | {
        "x-codes": [code.value for code in codes],
        "content": _content(PROBLEM_JSON, reference("Problem"), example),
    }


def _response(description: str, headers: list[str]) -> Json:
    named = {name: {"$ref": f"#/components/headers/{name}"} for name in [*headers, "X-Request-Id"]}
    return {"description": description, "headers": named}


def _content(media_type: str, schema: Json, example: object) -> Json:
    return {media_type: {"schema": schema, "example": msgspec.to_builtins(example)}}
