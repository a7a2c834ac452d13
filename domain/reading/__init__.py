"""JSON from outside, read strictly: `parsing` makes a document, and `shapes` a typed value."""

from typing import TypeVar

from domain.reading.parsing import parse_json
from domain.reading.shapes import convert, members
from domain.refusals import InvalidInput

__all__ = ["InvalidInput", "convert", "members", "parse_json", "read_json"]

T = TypeVar("T")


def read_json(data: bytes, shape: type[T]) -> T:
    return convert(parse_json(data), shape)
