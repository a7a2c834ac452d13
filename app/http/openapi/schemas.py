"""The document's schemas: msgspec's, with the games filled in and made plain for generators."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from app.http.openapi.schema_names import SCHEMAS as SCHEMAS
from app.http.openapi.schema_names import classes_in, components, named_literals
from domain.match.commands import RECORDED_COMMANDS, SENT_COMMANDS
from domain.match.events import MATCH_EVENTS
from domain.registry import GameRegistry

Json = dict[str, Any]

# Python's way to end a pattern. Go and Rust have no look-ahead, and JSON Schema's `$` is as strict.
_VERY_END = r"(?![\s\S])"
_STAND_INS = ("Command", "Options", "OptionsSummary", "Catalog")


def reference(name: str) -> Json:
    return {"$ref": SCHEMAS + name}


def schemas_of(registry: GameRegistry, bodies: list[Any], answers: list[Any]) -> Json:
    """Every named schema. One that is both sent and received keeps the rules of what is sent."""
    games = registry.all_versions
    moves = [move for game in games for move in game.move_types]
    events: list[type] = [*MATCH_EVENTS, *(event for game in games for event in game.event_types)]
    tables = [game.table_type for game in games]
    options = [game.options_type for game in games]
    summaries = [game.options_summary_type for game in games]

    names: dict[Any, str] = {}
    schemas = components([*bodies, *answers, *RECORDED_COMMANDS, *MATCH_EVENTS], names)
    for game in games:
        schemas |= components(game.public_types, names, game)
    sent = {names[each] for each in classes_in([*bodies, *SENT_COMMANDS, *moves, *options])}
    literals = named_literals(names)
    for name, schema in schemas.items():
        del schema["title"]
        if "properties" not in schema:  # An enum, or a record written as a list.
            continue
        _settle_fields(schema, sent=name in sent)
        schema["properties"] = {
            field: _plain(shape, literals) for field, shape in schema["properties"].items()
        }

    def named(types: Iterable[type]) -> Json:
        return {names[each]: schemas[names[each]] for each in types}

    schemas |= {
        "Command": _union("What a player may send.", named([*SENT_COMMANDS, *moves])),
        "RecordedCommand": _union("What made an entry.", named([*RECORDED_COMMANDS, *moves])),
        "Move": _union("A command that belongs to a game.", named(moves)),
        "Event": _union(
            "A fact. Its secret fields are `null` if you may not see them.", named(events)
        ),
        "Table": _union("What a seat, or a spectator, may see of a game.", named(tables), "game"),
        "Options": _merged("A game takes only its own options.", named(options))
        | {"additionalProperties": False},
        "OptionsSummary": _merged("What a view says of its game's options.", named(summaries)),
        "Catalog": _any_catalog(named(type(game.catalog) for game in registry)),
    }
    schemas["FullEntry"]["properties"]["command"] = reference("RecordedCommand")
    for values, name in literals.items():
        schemas.setdefault(name, {"type": "string", "enum": list(values)})
    return dict(sorted(schemas.items()))


def reachable(schemas: Json, roots: object) -> Json:
    """Those of `schemas` that `roots` refers to, at any remove."""
    found: set[str] = set()
    waiting = list(_references(roots))
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += _references(schemas[name])
    return {name: schema for name, schema in schemas.items() if name in found}


def _references(node: object) -> Iterator[str]:
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _references(child)
    elif isinstance(node, str) and node.startswith(SCHEMAS):
        yield node.removeprefix(SCHEMAS)


def _settle_fields(schema: Json, *, sent: bool) -> None:
    # A field that defaults to `UNSET` has no `default`: entries of earlier versions lack it.
    always = [
        name
        for name, field in schema["properties"].items()
        if name in schema["required"] or "default" in field
    ]
    for field in schema["properties"].values():
        # openapi-typescript takes a field with a `default` to be required, so it is said in words.
        default = field.pop("default", None)
        if sent and default not in (None, {}):
            said = f"By default `{msgspec.json.encode(default).decode()}`."
            field["description"] = f"{field.get('description', '')} {said}".lstrip()
    if not sent:
        schema["required"] = always
        schema.pop("additionalProperties", None)
    if not schema["required"]:
        del schema["required"]


def _plain(shape: Json, literals: dict[tuple[str, ...], str]) -> Json:
    shape = dict(shape)
    if shape.get("title") in _STAND_INS:
        return reference(shape["title"])
    if "pattern" in shape:
        shape["pattern"] = shape["pattern"].replace(_VERY_END, "$")
    if "enum" in shape:
        shape |= _choice(shape.pop("enum"), literals)
    if shape.get("items") is False:
        # A tuple. openapi-python-client cannot read `false`, and `maxItems` says the same.
        del shape["items"]
    for key in ("items", "additionalProperties"):
        if isinstance(shape.get(key), dict):
            shape[key] = _plain(shape[key], literals)
    if "anyOf" in shape:
        members = [_plain(member, literals) for member in shape.pop("anyOf")]
        if "description" not in shape and "description" in members[0]:
            shape["description"] = members[0].pop("description")
        shape["oneOf" if "discriminator" in shape else "anyOf"] = members
    return shape


def _choice(values: list[Any], literals: dict[tuple[str, ...], str]) -> Json:
    for named, name in literals.items():
        if set(named) == set(values):
            return reference(name)
    if not all(type(value) is type(values[0]) and value is not None for value in values):
        return {"enum": values}
    kind = "string" if isinstance(values[0], str) else "integer"
    if len(values) == 1:
        # With a default, a generated class fills in its own tag.
        return {"type": kind, "const": values[0], "default": values[0]}
    return {"type": kind, "enum": values}


def _union(description: str, members: Json, tag_field: str = "type") -> Json:
    mapping = {
        schema["properties"][tag_field]["const"]: SCHEMAS + name for name, schema in members.items()
    }
    if len(mapping) < len(members):
        # Two versions of a game give one tag different fields, so the tag cannot tell them apart.
        return {"description": description, "anyOf": [*map(reference, members)]}
    return {
        "description": description,
        "oneOf": [*map(reference, members)],
        "discriminator": {"propertyName": tag_field, "mapping": mapping},
    }


def _merged(description: str, parts: Json) -> Json:
    """One object with every game's fields: `{}` would fit every member of a union."""
    fields: Json = {}
    for schema in parts.values():
        for name, shape in schema["properties"].items():
            shape = {"description": schema.get("description", "")} | shape
            fields[name] = {"anyOf": [fields[name], shape]} if name in fields else shape
    return {"description": description, "type": "object", "properties": fields}


def _any_catalog(catalogs: Json) -> Json:
    later = {
        "title": "LaterCatalog",
        "description": "Of a game added after this document, which must not break the list.",
        "type": "object",
    }
    return {
        "description": "What a client needs to draw a game's cards.",
        "anyOf": [*map(reference, catalogs), later],
    }
