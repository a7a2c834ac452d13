"""The Python client's types, from the OpenAPI document."""

import json
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_NOTICE = "# `make openapi` writes this file from the OpenAPI document."
_PLAIN = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}
_ROUTES = '''\
{notice}
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator
from typing import Any, Literal, overload

from tapete import shapes


class Routes(ABC):
    @abstractmethod
    async def _request(self, method: str, route: str, **parameters: Any) -> Any: ...

    @abstractmethod
    def _list(self, route: str, **parameters: Any) -> AsyncGenerator[Any, None]: ...

{requests}
    async def request(self, method: str, route: str, **parameters: Any) -> Any:
        """Any route, as the OpenAPI document spells it, with its parameters and its `body`."""
        return await self._request(method, route, **parameters)

{lists}
    def list(self, route: str, **parameters: Any) -> AsyncGenerator[Any, None]:
        """The items of every page of a list."""
        return self._list(route, **parameters)
'''


def shapes(document: bytes) -> bytes:
    flags = {
        "--input-file-type": "openapi",
        "--output-model-type": "typing.TypedDict",
        "--target-python-version": "3.11",
        "--enum-field-as-literal": "all",
        "--formatters": "builtin",
        "--custom-file-header": _NOTICE,
    }
    arguments = [*(word for flag in flags.items() for word in flag), "--no-use-closed-typed-dict"]
    return _formatted(_run("datamodel_code_generator", *arguments, given=document))


def routes(document: bytes) -> bytes:
    api = json.loads(document)
    requests, lists = [], []
    for route, methods in api["paths"].items():
        for method, operation in () if route.endswith("/stream") else methods.items():
            parameters = ", ".join(_parameters(api, operation))
            rest = f'route: Literal["{route}"]' + (f", *, {parameters}" if parameters else "")
            answer = _answer(operation)
            called = f'async def request(self, method: Literal["{method.upper()}"], {rest})'
            requests.append(f"    @overload\n    {called} -> {_type(answer)}: ...")
            if "limit: " in parameters and "items" in _followed(api, answer)["properties"]:
                item = _type(_followed(api, answer)["properties"]["items"]["items"])
                called = f"def list(self, {rest}) -> AsyncGenerator[{item}, None]"
                lists.append(f"    @overload\n    {called}: ...")
    source = _ROUTES.format(notice=_NOTICE, requests="\n".join(requests), lists="\n".join(lists))
    return _formatted(source.encode())


def _parameters(api: Json, operation: Json) -> Iterator[str]:
    for each in (_followed(api, each) for each in operation.get("parameters", ())):
        if each["in"] == "path":
            yield f"{each['name']}: str"
        elif each["in"] == "query":
            yield f"{each['name']}: {_type(each['schema'])} | None = None"
    if body := operation.get("requestBody"):
        kind = _type(body["content"]["application/json"]["schema"])
        yield f"body: {kind}" if body.get("required") else f"body: {kind} | None = None"


def _answer(operation: Json) -> Json:
    success = operation["responses"][min(operation["responses"])]
    return next((each["schema"] for each in success.get("content", {}).values()), {})


def _followed(api: Json, reference: Json) -> Json:
    if "$ref" not in reference:
        return reference
    *_, kind, name = reference["$ref"].split("/")
    return dict(api["components"][kind][name])


def _type(schema: Json) -> str:
    if "$ref" in schema:
        return f"shapes.{schema['$ref'].rpartition('/')[2]}"
    if "anyOf" in schema:
        return " | ".join(_type(each) for each in schema["anyOf"] if each.get("type") != "null")
    return _PLAIN[schema["type"]] if schema else "None"


def _formatted(source: bytes) -> bytes:
    return _run("ruff", "format", "--stdin-filename", "tapete/shapes.py", given=source)


def _run(module: str, *arguments: str, given: bytes) -> bytes:
    command = [sys.executable, "-m", module, *arguments]
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout
