"""JSON from outside, read strictly. A refusal names the field and says what is allowed there."""

import codecs
import json
import math
import re
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as shapes

from domain.refusals import InvalidInput

T = TypeVar("T")

_LOCATED = re.compile(r"(?P<problem>.*?)(?: - at `\$(?P<path>[^`]*)`)?", re.DOTALL)
_STEP = re.compile(r"\.(\w+)|\[(\d+)\]")
_FIELD = re.compile(r"Object (contains unknown|missing required) field `(.*)`", re.DOTALL)
_STRING_OR_NUMBER = re.compile(
    r'"(?:[^"\\]|\\.)*+"?|(?P<number>[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)', re.DOTALL
)
_TOO_DEEP = "the JSON is nested too deeply"


def repeated_name(fields: list[tuple[str, Any]]) -> str | None:
    """The first name that one JSON object gives twice."""
    seen = set()
    for name, _ in fields:
        if name in seen:
            return name
        seen.add(name)
    return None


def _refuse_repeats(fields: list[tuple[str, Any]]) -> None:
    if (name := repeated_name(fields)) is not None:
        raise InvalidInput(_spelled(name), "given more than once in one object")


# msgspec keeps the last of two fields with one name, which would drop the first in silence.
_REPEAT_FINDER = json.JSONDecoder(object_pairs_hook=_refuse_repeats, parse_int=str)


def read_json(data: bytes, shape: type[T]) -> T:
    """Reads UTF-8, with or without a byte order mark, and UTF-16 as Notepad saves it."""
    try:
        value = msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        value = convert(parse_json(data), shape)
    try:
        _REPEAT_FINDER.decode(text_of(data))
    except RecursionError:
        raise InvalidInput("", _TOO_DEEP) from None
    return value


def parse_json(data: bytes) -> Any:
    try:
        return _decode(text_of(data))
    except RecursionError:
        raise InvalidInput("", _TOO_DEEP) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        if re.search(r"\\u[dD][89a-fA-F]", text_of(data)) and _parses_leniently(data):
            raise InvalidInput("", "a string holds a lone surrogate, which is not text") from None
        raise InvalidInput("", f"not valid JSON: {error}") from None


def text_of(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        text = codecs.decode(data, encoding)
    except UnicodeDecodeError as error:
        raise InvalidInput("", f"not valid {encoding.upper()} at byte {error.start}") from None
    if not text.strip():
        raise InvalidInput("", "empty, where JSON is expected")
    return text


def convert(document: Any, shape: type[T]) -> T:
    try:
        return msgspec.convert(document, shape)
    except RecursionError:
        raise InvalidInput("", _TOO_DEEP) from None
    except msgspec.ValidationError as error:
        raise _explain(error, document, shapes.type_info(shape)) from None


def allowed(shape: shapes.Type) -> str:
    """What fits a type, in a few words."""
    match shape:
        case shapes.Metadata(shapes.StrType(), {"description": str(description)}):
            return description.removesuffix(".")
        case shapes.Metadata(inner):
            return allowed(inner)
        case shapes.UnionType(members):
            return ", or ".join(dict.fromkeys(map(allowed, members)))
        case shapes.IntType(ge=int(least), le=int(most)):
            return f"{least} to {most} (a whole number)"
        case shapes.FloatType(ge=least, le=most) if least is not None and most is not None:
            return f"{least} to {most}"
        case shapes.IntType():
            return "a whole number"
        case shapes.StrType(min_length=least, max_length=int(most)):
            return f"text of {least or 0} to {most} characters"
        case shapes.StrType():
            return "text"
        case shapes.LiteralType(values):
            return "one of " + ", ".join(map(json.dumps, values))
        case shapes.BoolType():
            return "true or false"
        case shapes.NoneType():
            return "null"
        case shapes.CollectionType(min_length=least, max_length=int(most)):
            return f"a list of {least or 0} to {most} items"
        case shapes.CollectionType(min_length=int(least)):
            return f"a list of {least} or more items"
        case shapes.CollectionType():
            return "a list"
        case shapes.TupleType(items):
            return f"a list of exactly {len(items)} items"
        case _:
            return "an object"


def _decode(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except msgspec.ValidationError:
        # The library does not say where a number overflows. One that is only far too large is
        # refused later, by the name of its field.
        return msgspec.json.decode(_STRING_OR_NUMBER.sub(_within_range, text))


def _within_range(token: re.Match[str]) -> str:
    return "1e308" if token["number"] and math.isinf(float(token["number"])) else token[0]


def _parses_leniently(data: bytes) -> bool:
    try:
        json.loads(data)
    except (ValueError, RecursionError):
        return False
    return True


def _locate(error: msgspec.ValidationError) -> tuple[str, str]:
    located = _LOCATED.fullmatch(str(error))
    assert located
    return (located["path"] or "").removeprefix("."), located["problem"]


def _explain(error: msgspec.ValidationError, document: Any, shape: shapes.Type) -> InvalidInput:
    path, problem = _locate(error)
    try:
        for name, index in _STEP.findall(f".{path}"):
            shape = _child(shape, document, name or int(index))
            document = document[name or int(index)]
        if not (field := _FIELD.fullmatch(problem)):
            return InvalidInput(path, allowed(shape) if path else "the JSON must be an object")
        if field[1] == "missing required":
            return InvalidInput(
                field[2], f"required: {allowed(_child(shape, document, field[2]))}"
            ).under(path)
        known = ", ".join(each.encode_name for each in _structs(shape, document)[0].fields)
        unknown = _spelled(field[2])
        return InvalidInput(unknown, f"unknown field (known here: {known or 'none'})").under(path)
    except (LookupError, TypeError, AttributeError):
        # An unknown field's name can imitate a path. The library's own words still name it.
        return InvalidInput("", json.dumps(str(error)[:200])[1:-1])


def _spelled(name: str) -> str:
    return json.dumps(name[:40])[1:-1] or '""'


def members(shape: shapes.Type) -> list[shapes.Type]:
    if isinstance(shape, shapes.Metadata):
        return members(shape.type)
    if isinstance(shape, shapes.UnionType):
        return [each for member in shape.types for each in members(member)]
    return [shape]


def _structs(shape: shapes.Type, document: Any) -> list[shapes.StructType]:
    """The structs that `document` may be: the one that its tag names, or else all."""
    structs = [each for each in members(shape) if isinstance(each, shapes.StructType)]
    return [each for each in structs if document.get(each.tag_field) == each.tag] or structs


def _child(shape: shapes.Type, document: Any, step: str | int) -> shapes.Type:
    if isinstance(step, int):
        for member in members(shape):
            if isinstance(member, shapes.TupleType):
                return member.item_types[step]
            if isinstance(member, shapes.CollectionType):
                return member.item_type
        raise LookupError(step)
    structs = _structs(shape, document)
    if structs[0].tag_field == step:
        return shapes.LiteralType(tuple(str(each.tag) for each in structs))
    return {field.encode_name: field.type for field in structs[0].fields}[step]
