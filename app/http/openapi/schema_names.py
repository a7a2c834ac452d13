"""What each class is called in the document. Generated clients use these names, so none may move.

A class from another package always takes its game's prefix: installing a game then renames nothing.
"""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec import inspect

from domain.rules import AnyGame

SCHEMAS = "#/components/schemas/"
# The document makes these itself, out of every game's classes.
_UNIONS = {"Command", "RecordedCommand", "Move", "Event", "Table"}
_RESERVED = _UNIONS | {"Options", "OptionsSummary", "Catalog"}


def components(
    types: Iterable[Any], names: dict[Any, str], game: AnyGame | None = None
) -> dict[str, Any]:
    """The schemas of the classes that `types` use. Those that are new are added to `names`."""
    classes = classes_in(types)
    references, found = msgspec.json.schema_components(classes, ref_template=SCHEMAS + "{name}")
    renamed = {}
    for each, reference in zip(classes, references, strict=True):
        given = reference["$ref"].removeprefix(SCHEMAS)
        if each not in names:
            taken = set(names.values()) | (_RESERVED if game else set())
            names[each] = next(name for name in _candidates(each, game) if name not in taken)
        renamed[given] = names[each]
    text = msgspec.json.encode({renamed[name]: schema for name, schema in found.items()}).decode()
    text = re.sub(rf"(?<={SCHEMAS})[\w.-]+", lambda name: renamed.get(name[0], name[0]), text)
    return dict(msgspec.json.decode(text))


def _candidates(cls: Any, game: AnyGame | None) -> Iterator[str]:
    name = re.sub("[^A-Za-z0-9_]", "_", cls.__name__)
    prefix = game.id.title().replace("_", "") if game else ""
    yield name if _is_ours(cls) or name.startswith(prefix) else prefix + name
    if game:
        name = f"{prefix}V{game.rules_version}{name}"
        yield name
    yield from (f"{name}{number}" for number in count(2))


def _is_ours(cls: Any) -> bool:
    return cls.__module__.partition(".")[0] in ("app", "domain")


def named_literals(names: Mapping[Any, str]) -> dict[tuple[str, ...], str]:
    """Aliases such as `Card`. Unnamed, each of their uses would be generated as another type."""
    taken = set(names.values())
    literals: dict[tuple[str, ...], str] = {}
    for module in dict.fromkeys(cls.__module__ for cls in names if _is_ours(cls)):
        for name, alias in vars(sys.modules[module]).items():
            values = get_args(alias) if get_origin(alias) is Literal else ()
            if len(values) > 1 and isinstance(values[0], str) and name not in taken:
                taken.add(literals.setdefault(values, name))
    return literals


def classes_in(types: Iterable[Any]) -> list[Any]:
    """Every class that gets a schema of its own, at any depth."""
    found: dict[Any, None] = {}

    def visit(shape: object) -> None:
        if cls := getattr(shape, "cls", None):
            if cls in found:
                return
            found[cls] = None
        if isinstance(shape, inspect.Type | inspect.Field):
            shape = msgspec.structs.astuple(shape)
        for part in shape if isinstance(shape, tuple) else ():
            visit(part)

    visit(inspect.multi_type_info(types))
    return list(found)
