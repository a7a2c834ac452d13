"""The committed document, and ways to go through it."""

import json

import jsonschema_rs

from tests.support.tools import ROOT

PATH = ROOT / "openapi" / "openapi.json"


def committed():
    return json.loads(PATH.read_bytes())


def operations(document):
    return {
        operation["operationId"]: operation
        for methods in document["paths"].values()
        for operation in methods.values()
    }


def nodes(node):
    """Every object in a JSON value."""
    if isinstance(node, dict):
        yield node
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from nodes(child)


def validator(document, schema):
    """Stricter than a client must be: a field that the document does not name is an error."""
    schemas = {
        name: {"additionalProperties": False} | each if "properties" in each else each
        for name, each in document["components"]["schemas"].items()
    }
    whole = schema | {"components": {"schemas": schemas}}
    return jsonschema_rs.Draft202012Validator(whole, validate_formats=True)


def named(name):
    return {"$ref": f"#/components/schemas/{name}"}
