"""Reads a request's parts, strictly: nothing is coerced, and a refusal names its field."""

import re
from functools import cache
from ipaddress import IPv6Address, IPv6Network
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from litestar.types import Receive
from msgspec import inspect as shapes

from domain.reading import convert, members
from domain.refusals import Code, InvalidInput, Refusal

T = TypeVar("T")

LARGEST_BODY = 256 * 1024
LONGEST_KEY = 128

_WHOLE = re.compile(r"-?[0-9]{1,18}")
_DECIMAL = re.compile(r"(?=\.?[0-9])[0-9]{0,18}(\.[0-9]{0,30})?([eE][-+]?[0-9]{1,3})?|-0(\.0)?")
_BEARER = re.compile(rb"bearer +([!-~]+)", re.IGNORECASE)


def bearer_token(authorization: bytes) -> str:
    if found := _BEARER.fullmatch(authorization):
        return found[1].decode()
    raise Refusal(Code.UNAUTHENTICATED, "The header must be `Authorization: Bearer TOKEN`.")


def idempotency_key(header: bytes | None) -> str | None:
    if header is None:
        return None
    try:
        key = header.decode()
    except UnicodeDecodeError:
        key = header.decode("latin-1")
    if not 1 <= len(key) <= LONGEST_KEY:
        raise InvalidInput("Idempotency-Key", f"1 to {LONGEST_KEY} characters")
    return key


def last_event_id(header: bytes | None) -> int | None:
    if not header:
        return None
    if not header.isdigit() or len(header) > 18:
        raise InvalidInput("Last-Event-ID", "the `id` of a message, which is a version")
    return int(header)


def address_of(client: tuple[str, int] | None) -> str:
    """What limits count by. One IPv6 subscriber has a whole /64."""
    host = client[0] if client else "unknown"
    if ":" not in host:
        return host
    try:
        address = IPv6Address(host)
    except ValueError:
        return "unknown"
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


async def whole_body(receive: Receive, declared_length: bytes | None) -> bytes:
    body = b""
    size = int(declared_length or 0)
    while size <= LARGEST_BODY:
        message = await receive()
        if message["type"] != "http.request":
            raise Refusal(Code.REQUEST_TIMEOUT, "The connection closed before the body was whole.")
        body += message["body"]
        size = len(body)
        if not message["more_body"] and size <= LARGEST_BODY:
            return body
    raise Refusal(Code.TOO_LARGE, f"The body is over the limit of {LARGEST_BODY // 1024} KiB.")


def query_values(query_string: bytes) -> list[tuple[str, str]]:
    return parse_qsl(query_string.decode("latin-1"), keep_blank_values=True) if query_string else []


def read_query(given: list[tuple[str, str]], shape: type[T]) -> T:
    struct: type = shape
    kinds, values = _kinds(struct), dict[str, Any]()
    for name, text in given:
        if name in values:
            raise InvalidInput(name, "given more than once")
        if name in kinds:
            values[name] = _typed(text, kinds[name])
    try:
        return convert(values, shape)
    except InvalidInput as error:
        # A query has no way to spell it.
        raise InvalidInput(error.path, error.problem.removesuffix(", or null")) from None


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
def _kinds(shape: type) -> dict[str, shapes.Type]:
    struct = shapes.type_info(shape)
    assert isinstance(struct, shapes.StructType)
    return {field.name: members(field.type)[0] for field in struct.fields}
