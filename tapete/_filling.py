"""From a view's form to a move, for a bot that plays offline or on a server."""

from collections.abc import Mapping
from typing import Any

from domain.fairness.canonical import canonical
from domain.forms import Between, OneOf, Some, Typed
from domain.refusals import InvalidInput


def fill(view: Mapping[str, Any], form: Mapping[str, Any], /, **values: Any) -> dict[str, Any]:
    """The form's example with these values. Raises `InvalidInput` for one that does not fit."""
    fields = {field["name"]: field for field in form["fields"]}
    for name, value in values.items():
        if name not in fields:
            raise InvalidInput(name, f"not a field of the form, which has: {', '.join(fields)}")
        if wanted := _unmet(fields[name], value):
            raise InvalidInput(name, wanted)
    return {**view["legal_moves"][form["move"]], **values}


def _unmet(field: Mapping[str, Any], value: Any) -> str | None:
    items = map(canonical, field.get("items", ()))
    least, most = field.get("least", 0), field.get("most", 0)
    match field["type"]:
        case "some":
            chosen = tuple(map(canonical, value)) if isinstance(value, list | tuple) else None
            fits = chosen in Some(items, least, most)
            wanted = f"{least} to {most} of the form's items, each no more often than it is there"
        case "one_of":
            fits, wanted = canonical(value) in OneOf(items), "one of the form's items"
        case "between":
            fits = value in Between(least, most)
            wanted = f"{least} to {most} (a whole number)"
        case _:
            fits = value in Typed(field["longest"])
            wanted = f"a line of 1 to {field['longest']} characters"
    return None if fits else wanted
