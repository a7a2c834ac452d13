"""The one parser of JSON from outside: request bodies, decks, exports and receipts."""

import json
import math
import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from itertools import count, zip_longest
from typing import Any, NoReturn

import msgspec

from domain.refusals import InvalidInput

DEEPEST = 32
# Parsing costs time and memory by the value, not by the byte. The largest deck has under 4,000
# values, and stays below this even if its names are all commas, which are counted as values too.
MOST_VALUES = 25_000
# A number costs several times what other values do. The largest deck has under 1,200.
MOST_NUMBERS = 2_500

_TOO_DEEP = (
    f"the JSON is nested too deeply: over {DEEPEST} levels",
    f"el JSON tiene más de {DEEPEST} niveles de anidamiento",
)
# One that ends a text is noticed only further on in its line.
_CURLY_QUOTE = re.compile(r"[“”„](?=\s*([,:}\]]|$))")
# What `json` says, by how it begins.
_IN_SPANISH = {
    "Expecting ','": "falta una coma, o cerrar una llave o un corchete",
    "Expecting ':'": "faltan los dos puntos",
    "Expecting property": "falta el nombre de un campo entre comillas dobles",
    "Expecting value": "falta un valor",
    "Illegal trailing comma": "sobra una coma",
    "Unterminated": "un texto no se cierra",
    "Extra data": "sobra texto después del final",
    "Invalid control": "hay un carácter de control dentro de un texto",
    "Invalid \\": "hay un escape con `\\` que no es válido",
}


class RepeatedField(InvalidInput):
    """Parsers disagree on which of the two counts, so neither does."""

    def __init__(self, name: str, fields: list[tuple[str, Any]]) -> None:
        # `json` does not tell where the object is, so its first text stands for that.
        texts = ((key, value) for key, value in fields if isinstance(value, str))
        known = next((f'{printable(key)} "{printable(value)}"' for key, value in texts), "")
        super().__init__(
            printable(name),
            "given more than once in one object" + (known and f", the one with {known}"),
            "aparece más de una vez en un mismo objeto" + (known and f", el de {known}"),
        )


def parse_json(
    data: bytes, most_values: int = MOST_VALUES, most_numbers: int = MOST_NUMBERS
) -> Any:
    """Reads UTF-8, with or without a byte order mark, and UTF-16.

    `3.0` and `3e0` are read as 3. A number too large to read becomes infinity, so that `convert`
    can refuse it by the name of its field.
    """
    containers = data.count(b"[") + data.count(b"{")
    if (values := containers + data.count(b",")) > most_values:
        raise InvalidInput(
            "",
            f"the JSON is too large or nested too deeply: it holds over {most_values:,} values",
            f"el JSON es demasiado grande: tiene más de {most_values} valores",
        )
    # Each number is a value, so in most documents they need no counting.
    number = _number if values < most_numbers else _counting(most_numbers)
    try:
        document = json.loads(data, cls=_decoder, number=number)  # type: ignore[arg-type]
        # `json` lets lone surrogates through, which could be neither stored nor sent.
        msgspec.json.encode(document)
    except json.JSONDecodeError as error:
        raise InvalidInput("", *_syntax_fault(error)) from None
    except UnicodeDecodeError as error:
        encoding, at = error.encoding.upper(), error.start
        raise InvalidInput(
            "", f"not valid {encoding} at byte {at}", f"no es {encoding} válido en el byte {at}"
        ) from None
    except UnicodeEncodeError:
        raise InvalidInput(
            "",
            "a string holds a lone surrogate, which is not text",
            "un texto contiene medio carácter (un subrogado suelto)",
        ) from None
    except RecursionError:
        raise InvalidInput("", *_TOO_DEEP) from None
    if containers > DEEPEST and _is_too_deep(document):
        raise InvalidInput("", *_TOO_DEEP)
    return document


def printable(name: str) -> str:
    """A field's name as a message may quote it: short, and with no control characters."""
    return escaped(name[:40]) or '""'


def escaped(text: str) -> str:
    """Letters of any script stay as typed. What would act on a terminal is spelled out."""
    return "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in text)


@lru_cache(maxsize=2)
def _decoder(number: Callable[[str], int | float]) -> json.JSONDecoder:
    """Making one takes longer than reading a move with it."""
    return json.JSONDecoder(
        object_pairs_hook=_object, parse_int=number, parse_float=number, parse_constant=_constant
    )


def _number(text: str) -> int | float:
    return int(text) if len(text) < 16 and text.isdigit() else _whole_if_exact(text)


def _counting(most: int) -> Callable[[str], int | float]:
    numbers_read = count(1)

    def number(text: str) -> int | float:
        if next(numbers_read) > most:
            raise InvalidInput(
                "",
                f"the JSON is too large: it holds over {most:,} numbers",
                f"el JSON es demasiado grande: tiene más de {most} números",
            )
        return _number(text)

    return number


def _object(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    document = dict(fields)
    if len(document) < len(fields):
        # The dictionary keeps the fields' order, so the two part at the first repeat.
        pairs = zip_longest(fields, document)
        raise RepeatedField(next(name for (name, _), kept in pairs if name != kept), fields)
    return document


def _whole_if_exact(text: str) -> int | float:
    number = float(text)
    if not (number.is_integer() and -(2**53) < number < 2**53):
        return number
    whole = int(number)
    try:
        # A float rounds 3.0000000000000001 to 3, and a `Decimal` does not.
        return whole if Decimal(text) == whole else number
    except ArithmeticError:  # The exponent is out of range.
        return math.inf


def _constant(name: str) -> NoReturn:
    raise InvalidInput(
        "", f"not valid JSON: {name} is not a number", f"JSON no válido: {name} no es un número"
    )


def _is_too_deep(document: Any) -> bool:
    level: list[Any] = [[document]]
    for _ in range(DEEPEST + 1):
        level = [
            value
            for container in level
            for value in (container.values() if type(container) is dict else container)
            if type(value) is dict or type(value) is list
        ]
    return bool(level)


def _syntax_fault(error: json.JSONDecodeError) -> tuple[str, str]:
    text, rest = error.doc.strip(), error.doc[error.pos :].strip()
    if not text:
        return "empty, where JSON is expected", "vacío, y se espera JSON"
    if text.startswith("<"):
        return "this is a web page, not JSON", "esto es una página web, no JSON"
    # What is left is at most the start of `false`, or a string that never closes.
    cut_in_a_word = len(rest) < 6 and error.msg != "Extra data" and not rest.endswith(("}", "]"))
    truncated = error.pos and (cut_in_a_word or error.msg.startswith("Unterminated string"))
    cause = error.msg.removesuffix(" at")
    spanish = next((said for how, said in _IN_SPANISH.items() if cause.startswith(how)), cause)
    line, column = error.doc[error.pos - error.colno + 1 : error.pos + 1], error.colno
    if curly := _CURLY_QUOTE.search(line):
        cause, spanish = 'a curly quote, where JSON takes only "', 'una comilla curva, en vez de "'
        column = curly.start() + 1
    elif rest.startswith(("//", "/*", "#", "```")):
        cause, spanish = "JSON takes no comments or ```", "JSON no admite comentarios ni ```"
    elif rest.startswith(("}", "]")) and error.doc[: error.pos].rstrip().endswith(","):
        cause, spanish = "a comma before this is one too many", "sobra la coma anterior"
    elif truncated:
        cause, spanish = "it is truncated", "está cortado"
    return (
        f"not valid JSON at line {error.lineno}, column {column}: {cause}",
        f"JSON no válido en la línea {error.lineno}, columna {column}: {spanish}",
    )
