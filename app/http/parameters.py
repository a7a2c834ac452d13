"""The parameters that many routes take, and the strict reading of all of them."""

import re
from functools import cache
from typing import Annotated, Any, cast, get_args
from urllib.parse import parse_qsl, urlencode

import msgspec
from litestar import Request
from litestar.handlers import BaseRouteHandler
from litestar.params import HeaderParameter, PathParameter, QueryParameter
from msgspec import inspect as shapes

from domain.reading import convert, members
from domain.refusals import InvalidInput
from domain.values import Language

LONGEST_KEY = 128
_MOST_FIELDS = 100

MatchId = Annotated[str, PathParameter(description="The `id` of a match.")]
PlayerId = Annotated[str, PathParameter(description="The `id` of a player.")]
IdempotencyKey = Annotated[
    str | None,
    HeaderParameter(
        name="Idempotency-Key",
        description="Any text that is new for each request and the same for its repeats, "
        "such as a UUID.",
        schema_extra={"minLength": 1, "maxLength": LONGEST_KEY},
    ),
]
Lang = Annotated[
    Language | None,
    QueryParameter(description="The language of a view's `words`, and of a problem's `detail`."),
]

_QUOTED = re.compile(r'"([^"\\]|\\["\\])+"')
_WHOLE = re.compile(r"-?[0-9]{1,18}")
_DECIMAL = re.compile(r"(?=\.?[0-9])[0-9]{0,18}(\.[0-9]{0,30})?([eE][-+]?[0-9]{1,3})?|-0(\.0)?")


def between(least: int, most: int, description: str) -> QueryParameter:
    # Litestar leaves a bound of 0 out of the document.
    return QueryParameter(
        ge=least, le=most, description=description, schema_extra={"minimum": least}
    )


def version_parameter(description: str, least: int = 0) -> QueryParameter:
    return between(least, 2**31 - 1, description)


def key_in(header: str | None) -> str | None:
    """The key of an `Idempotency-Key`, as it is stored. Litestar gives headers in Latin-1."""
    if header is None:
        return None
    try:
        key = header.encode("latin-1").decode()
    except UnicodeDecodeError:
        key = header
    # The draft standard writes it in quotes, and most clients do not.
    if _QUOTED.fullmatch(key):
        key = re.sub(r"\\(.)", r"\1", key[1:-1])
    if not 0 < len(key) <= LONGEST_KEY:
        raise InvalidInput(
            "Idempotency-Key", f"1 to {LONGEST_KEY} characters", f"de 1 a {LONGEST_KEY} caracteres"
        )
    return key


def lang_in(query_string: bytes) -> Language | None:
    """For a route that does not take `Lang`, and so must ignore a value that it does not know."""
    asked = dict(query_of(query_string)).get("lang")
    return cast(Language, asked) if asked in get_args(Language) else None


def query_of(query_string: bytes) -> list[tuple[str, str]]:
    """Fields past the hundredth are ignored, as unknown ones are: each takes time to read."""
    if not query_string:
        return []
    fields = query_string.split(b"&", _MOST_FIELDS)[:_MOST_FIELDS]
    return parse_qsl(b"&".join(fields).decode("latin-1"), keep_blank_values=True)


async def settle_parameters(request: Request[Any, Any, Any]) -> None:
    """Checks the parameters against the handler's, and spells them the one way that Litestar reads.

    Litestar would take "1e1" for 10, refuse ".5", and keep the last of two values in silence.
    """
    settled = settled_query(request)
    if query := request.scope["query_string"]:
        # `lang` stays, for the `detail` of a problem.
        if b"lang=" in query and (lang := lang_in(query)):
            settled["lang"] = lang
        request.scope["query_string"] = urlencode(settled).encode()


def settled_query(request: Request[Any, Any, Any]) -> dict[str, Any]:
    """Those of the handler's query parameters that were given. A match's id goes to lower case."""
    scope = request.scope
    if (match_id := scope["path_params"].get("match_id")) and not match_id.islower():
        scope["path_params"] = scope["path_params"] | {"match_id": match_id.lower()}
    query = scope["query_string"]
    return _settled(query, *_query_shape(request.route_handler)) if query else {}


def _settled(query: bytes, shape: type, kinds: dict[str, shapes.Type]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, text in query_of(query):
        if name in values:
            raise InvalidInput(name, "given more than once", "aparece más de una vez")
        if name in kinds:
            values[name] = _typed(text, kinds[name])
    try:
        convert(values, shape)
    except InvalidInput as error:
        # A query has no way to spell it.
        problem = error.problem.removesuffix(", or null")
        spanish = error.spanish_problem.removesuffix(", o null")
        raise InvalidInput(error.path, problem, spanish) from None
    return values


def _typed(text: str, kind: shapes.Type) -> object:
    """Text that does not spell the expected type stays text, which `convert` then refuses."""
    match kind:
        case shapes.IntType() if _WHOLE.fullmatch(text):
            return int(text)
        case shapes.FloatType() if _DECIMAL.fullmatch(text):
            return float(text)
        case shapes.BoolType() if text.lower() in ("true", "false"):
            return text.lower() == "true"
    return text


@cache
def _query_shape(handler: BaseRouteHandler) -> tuple[type, dict[str, shapes.Type]]:
    """A struct of the handler's query parameters, and the type of each by its name in a query."""
    types = handler.signature_model.__annotations__
    fields = [
        (field.kwarg_definition.name or name, types[name], None)
        for name, field in handler.parsed_fn_signature.parameters.items()
        if isinstance(field.kwarg_definition, QueryParameter)
    ]
    kinds = {name: members(shapes.type_info(kind))[0] for name, kind, _ in fields}
    return msgspec.defstruct("Query", fields), kinds
