"""What every paged list takes and gives."""

from typing import Annotated, Generic, TypeVar

from litestar.params import QueryParameter
from msgspec import Meta

from domain.values import Value

T = TypeVar("T")

Limit = Annotated[int, QueryParameter(ge=1, le=200, description="The most items in a page.")]
Cursor = Annotated[str | None, QueryParameter(description="The `next` of the page before.")]


class Page(Value, Generic[T], frozen=True):
    """Each list has a subclass, which gives it a name and a description in the OpenAPI document."""

    items: list[T]
    next: Annotated[
        str | None, Meta(description="The `cursor` of the next page, or `null` on the last.")
    ]
