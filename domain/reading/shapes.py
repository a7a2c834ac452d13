"""From a parsed document to a typed value. A refusal names the field and what it allows."""

import json
import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as shapes

from domain.reading.parsing import escaped, printable
from domain.refusals import InvalidInput

T = TypeVar("T")

_STEP = re.compile(r"\.(\w+)|\[(\d+)\]")
_FIELD = re.compile(r"Object (contains unknown|missing required) field `(.*)`", re.DOTALL)
_NOT_AN_OBJECT = ("the JSON must be an object", "el JSON debe ser un objeto")

# Describing a type takes far longer than reading a document.
_shape_of: Callable[[Any], shapes.Type] = cache(shapes.type_info)


def convert(document: Any, shape: type[T]) -> T:
    try:
        return msgspec.convert(document, shape)
    except msgspec.ValidationError as error:
        raise _explain(error, document, _shape_of(shape)) from None


def allowed(shape: shapes.Type) -> tuple[str, str]:
    """What fits a type, in a few words of English and of Spanish."""
    match shape:
        case shapes.Metadata(shapes.StrType() as inner, {"description": str(description)}, extra):
            return description.removesuffix("."), (extra or {}).get("es") or allowed(inner)[1]
        case shapes.Metadata(inner):
            return allowed(inner)
        case shapes.UnionType(members):
            in_english, in_spanish = zip(*dict.fromkeys(map(allowed, members)), strict=True)
            return ", or ".join(in_english), ", o ".join(in_spanish)
        case shapes.IntType(ge=int(least), le=int(most)):
            return f"{least} to {most} (a whole number)", f"de {least} a {most} (un número entero)"
        case shapes.FloatType(ge=least, le=most) if least is not None and most is not None:
            return f"{least} to {most}", f"de {least} a {most}"
        case shapes.IntType():
            return "a whole number", "un número entero"
        case shapes.FloatType():
            return "a number", "un número"
        case shapes.StrType(min_length=least, max_length=most, pattern=pattern):
            english, spanish = "text", "texto"
            if most:
                english += f" of {least or 0} to {most} characters"
                spanish += f" de {least or 0} a {most} caracteres"
            return english, f"{spanish} con la forma {pattern}" if pattern else spanish
        case shapes.LiteralType(values):
            choices = ", ".join(map(json.dumps, values))
            return f"one of {choices}", f"uno de {choices}"
        case shapes.BoolType():
            return "true or false", "true o false"
        case shapes.NoneType():
            return "null", "null"
        case shapes.CollectionType(min_length=least, max_length=int(most)):
            least = least or 0
            return f"a list of {least} to {most} items", f"una lista de {least} a {most} elementos"
        case shapes.CollectionType(min_length=int(least)):
            return f"a list of {least} or more items", f"una lista de {least} o más elementos"
        case shapes.CollectionType():
            return "a list", "una lista"
        case shapes.TupleType(items):
            count = len(items)
            return f"a list of exactly {count} items", f"una lista de {count} elementos"
        case _:
            return "an object", "un objeto"


def _locate(error: msgspec.ValidationError) -> tuple[str, str]:
    """msgspec gives the path only inside its message: "Expected `int` - at `$.seat`"."""
    problem, located, path = str(error).rpartition(" - at `$")
    if not located or "`" in path[:-1]:
        return "", str(error)
    return path[:-1].removeprefix("."), problem


def _explain(error: msgspec.ValidationError, document: Any, shape: shapes.Type) -> InvalidInput:
    path, problem = _locate(error)
    name = None
    try:
        for found in _STEP.finditer(f".{path}"):
            step = found[1] or int(found[2])
            shape, document = _child(shape, document, step), document[step]
            if isinstance(step, int) and isinstance(document, dict):
                name = document["name"] if isinstance(document.get("name"), str) else name
        fault = _fault(path, problem, document, shape)
    except (LookupError, TypeError, AttributeError, ValueError):
        # An unknown field's name can imitate a path. The library's own words still name it.
        return InvalidInput("", escaped(str(error)[:200]))
    if name is None or path.endswith(".name"):
        return fault
    # Nobody counts their way to the hundredth card of a deck.
    name = printable(name)
    return InvalidInput(
        fault.path, f'{fault.problem} (in "{name}")', f'{fault.spanish_problem} (en "{name}")'
    )


def _fault(path: str, problem: str, document: Any, shape: shapes.Type) -> InvalidInput:
    if not (field := _FIELD.fullmatch(problem)):
        return InvalidInput(path, *(allowed(shape) if path else _NOT_AN_OBJECT))
    if field[1] == "missing required":
        english, spanish = allowed(_child(shape, document, field[2]))
        return InvalidInput(field[2], f"required: {english}", f"obligatorio: {spanish}").under(path)
    known = ", ".join(each.encode_name for each in _structs(shape, document)[0].fields)
    return InvalidInput(
        printable(field[2]),
        f"unknown field (known here: {known or 'none'})",
        f"campo desconocido (aquí se admiten: {known or 'ninguno'})",
    ).under(path)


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
