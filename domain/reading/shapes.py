"""From a parsed document to a typed value. A refusal names the field and what it allows."""

import json
import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as shapes

from domain.reading.parsing import printable
from domain.refusals import InvalidInput

T = TypeVar("T")

_STEP = re.compile(r"\.(\w+)|\[(\d+)\]")
_FIELD = re.compile(r"Object (contains unknown|missing required) field `(.*)`", re.DOTALL)

# Describing a type takes far longer than reading a document.
_shape_of: Callable[[Any], shapes.Type] = cache(shapes.type_info)


def convert(document: Any, shape: type[T]) -> T:
    try:
        return msgspec.convert(document, shape)
    except msgspec.ValidationError as error:
        raise _explain(error, document, _shape_of(shape)) from None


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


def _locate(error: msgspec.ValidationError) -> tuple[str, str]:
    """msgspec gives the path only inside its message: "Expected `int` - at `$.seat`"."""
    problem, located, path = str(error).rpartition(" - at `$")
    if not located or "`" in path[:-1]:
        return "", str(error)
    return path[:-1].removeprefix("."), problem


def _explain(error: msgspec.ValidationError, document: Any, shape: shapes.Type) -> InvalidInput:
    path, problem = _locate(error)
    try:
        for found in _STEP.finditer(f".{path}"):
            step = found[1] or int(found[2])
            shape, document = _child(shape, document, step), document[step]
        if not (field := _FIELD.fullmatch(problem)):
            return InvalidInput(path, allowed(shape) if path else "the JSON must be an object")
        if field[1] == "missing required":
            return InvalidInput(
                field[2], f"required: {allowed(_child(shape, document, field[2]))}"
            ).under(path)
        known = ", ".join(each.encode_name for each in _structs(shape, document)[0].fields)
        unknown = printable(field[2])
        return InvalidInput(unknown, f"unknown field (known here: {known or 'none'})").under(path)
    except (LookupError, TypeError, AttributeError, ValueError):
        # An unknown field's name can imitate a path. The library's own words still name it.
        return InvalidInput("", json.dumps(str(error)[:200])[1:-1])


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
