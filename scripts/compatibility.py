"""What a client written for one OpenAPI document would lose under another.

Direction decides. What a client sends may only widen. What it receives may gain fields, union
members and codes, but keeps every field, type and promise that it had.
"""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

BASELINE = Path(__file__).resolve().parents[1] / "openapi" / "baseline.json"
_PROSE = {"description", "summary", "example", "examples", "title"}
_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def write_baseline(document: Json) -> None:
    BASELINE.write_text(json.dumps(_without_prose(document), indent=1) + "\n", encoding="utf-8")


def _without_prose(node: Any, *, names: bool = False) -> Any:
    """Under `properties`, a key is a field's name even if it is `title`."""
    if isinstance(node, dict):
        return {
            key: _without_prose(value, names=key == "properties" and not names)
            for key, value in node.items()
            if names or key not in _PROSE
        }
    return [_without_prose(item) for item in node] if isinstance(node, list) else node


def breaking_changes(old: Json, new: Json) -> list[str]:
    before, now = old["components"]["schemas"], new["components"]["schemas"]
    sent, received = _Shapes(before, now, sent=True), _Shapes(before, now, sent=False)
    found = list(_removed("schema", before, now))
    for path, methods in old["paths"].items():
        for method, was in methods.items():
            where = f"{method.upper()} {path}"
            if operation := new["paths"].get(path, {}).get(method):
                found += _request(where, was, operation, sent)
                found += _responses(where, was["responses"], operation["responses"], received)
            else:
                found.append(f"{where} was removed")
    return list(dict.fromkeys(found))


def _request(where: str, old: Json, new: Json, shapes: "_Shapes") -> Iterator[str]:
    for key in ("operationId", "tags"):
        if old[key] != new[key]:
            yield f"{where}: its {key} changed, which names it in generated clients"
    if any(way not in (new["security"] or [{}]) for way in old["security"] or [{}]):
        yield f"{where}: it no longer takes the same credentials"
    before, now = _inputs(old), _inputs(new)
    yield from _removed(f"{where}:", before, now)
    for name, (required, schema) in now.items():
        if required and not (name in before and before[name][0]):
            yield f"{where}: {name} became required"
        if name in before:
            yield from shapes.compare(f"{where} {name}", before[name][1], schema)


def _inputs(operation: Json) -> dict[str, tuple[bool, Json]]:
    inputs = {
        f"{each['in']} {each['name']}": (each["required"], each["schema"])
        for each in operation["parameters"]
    }
    body = operation.get("requestBody", {})
    for media_type, content in body.get("content", {}).items():
        inputs[f"{media_type} body"] = (body["required"], content["schema"])
    return inputs


def _responses(where: str, old: Json, new: Json, shapes: "_Shapes") -> Iterator[str]:
    yield from _removed(f"{where}: status", old, new)
    for status in filter(new.__contains__, old):
        was, now, here = old[status], new[status], f"{where} {status}"
        for key, what in (("x-codes", "code"), ("headers", "header"), ("content", "media type")):
            yield from _removed(f"{here}: {what}", was.get(key, ()), now.get(key, ()))
        for media_type, content in now.get("content", {}).items():
            if before := was.get("content", {}).get(media_type):
                yield from shapes.compare(here, before["schema"], content["schema"])


def _removed(what: str, old: Any, new: Any) -> Iterator[str]:
    return (f"{what} {name} was removed" for name in old if name not in new)


class _Shapes:
    """Compares the schemas that go in one direction."""

    def __init__(self, old: Json, new: Json, *, sent: bool) -> None:
        self._old, self._new, self._sent = old, new, sent
        self._compared: set[str] = set()

    def compare(self, where: str, old: Json, new: Json) -> Iterator[str]:
        before, now = _members(old), _members(new)
        if not self._sent and "$ref" in old and "$ref" in new and before.keys() != now.keys():
            # An answer may get a type of its own, if that keeps every promise of the old one.
            yield from self.compare(where, self._old[min(before)], self._new[min(now)])
            return
        yield from _removed(f"{where}: type", before, now)
        if not self._sent and "discriminator" not in old:
            for kind in now.keys() - before.keys():
                if not (kind[0].isupper() and "object" in before):
                    yield f"{where} may now be {kind}"
        if self._sent and "default" in old and old["default"] != new.get("default"):
            yield f"{where}: its default changed"
        yield from _removed(f"{where}: code", old.get("x-codes", ()), new.get("x-codes", ()))
        for kind in filter(now.__contains__, before):
            if kind not in self._old:
                yield from self._alike(where, before[kind], now[kind])
            elif kind in self._new and kind not in self._compared:
                self._compared.add(kind)
                yield from self.compare(kind, self._old[kind], self._new[kind])

    def _alike(self, where: str, old: Json, new: Json) -> Iterator[str]:
        # Whatever the writer may produce, the reader must accept.
        writer, reader = (old, new) if self._sent else (new, old)
        change = "narrowed" if self._sent else "widened"
        for key in _stricter(reader, writer):
            yield f"{where}: its {key} {change}"
        if not self._sent and "enum" in new:
            yield from _removed(f"{where}: value", old.get("enum", ()), new["enum"])
        for key in ("items", "additionalProperties", "contentSchema"):
            if isinstance(old.get(key), dict):
                yield from self.compare(f"{where}[]", old[key], new.get(key) or {})
        for name in reader.get("required", ()):
            if name not in writer.get("required", ()):
                yield f"{where}.{name} became {'required' if self._sent else 'optional'}"
        before, now = old.get("properties", {}), new.get("properties", {})
        yield from _removed(f"{where}: field", before, now)
        for name in filter(now.__contains__, before):
            yield from self.compare(f"{where}.{name}", before[name], now[name])


def _members(schema: Json) -> Json:
    """What a value may be, by schema name or JSON type."""
    if members := schema.get("anyOf") or schema.get("oneOf"):
        return {kind: shape for member in members for kind, shape in _members(member).items()}
    return {schema.get("$ref", "").rpartition("/")[2] or schema.get("type", "anything"): schema}


def _stricter(one: Json, other: Json) -> Iterator[str]:
    """The keywords by which `one` refuses a value that `other` allows."""
    yield from (k for k in _LOWER_BOUNDS if one.get(k, -math.inf) > other.get(k, -math.inf))
    yield from (k for k in _UPPER_BOUNDS if one.get(k, math.inf) < other.get(k, math.inf))
    yield from (k for k in ("const", "pattern", "format") if k in one and one[k] != other.get(k))
    if "enum" in one and not set(other.get("enum", [None])) <= set(one["enum"]):
        yield "enum"
