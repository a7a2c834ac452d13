"""The OpenAPI 3.1 document: Litestar's, from the routes that it serves, and then corrected."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Any, cast

import msgspec
from litestar import Controller
from litestar.openapi import OpenAPIConfig
from litestar.openapi.spec import Components, License, SecurityScheme, Server, Tag

from app.http.openapi.corrections import correct
from app.http.routing import application
from domain.registry import GameRegistry

_INTRODUCTION = """\
Turn-based card games with hidden hands and provable deals. To play a match against a bot:

1. `POST /v1/players` gives a `token`. Send it as `Authorization: Bearer TOKEN`; on this page,
   paste it under **Authorize**.
2. `POST /v1/matches` opens a lobby. Keep its `id`.
3. `POST /v1/matches/{id}/commands` with `{"command": {"type": "add_bot"}}`, and then with
   `{"command": {"type": "start", "entropy": "RANDOM"}, "expected_version": 2}`. Put fresh random
   text for `RANDOM`, so that the server cannot choose the deal; the page at `/docs` does so itself.
4. `GET /v1/matches/{id}` gives your view. When `awaiting` holds `you`, send one of its
   `legal_moves` as the `command`. Otherwise wait, with `?after=VERSION&wait=30`.
5. The match is over when `result` is not `null`.

Every field of an answer is always present, and `null` when it is empty. Version 1 may gain
routes, optional inputs, output fields and games, so ignore what you do not know.
"""
_BEARER = SecurityScheme(type="http", scheme="bearer", description="From `POST /v1/players`.")


def document_for(controllers: Sequence[type[Controller]], registry: GameRegistry) -> bytes:
    config = OpenAPIConfig(
        title="Tapete",
        version=version("tapete"),
        description=_INTRODUCTION,
        license=License(name="MIT", identifier="MIT"),
        tags=_tags(controllers),
        # Relative to the document, and so right under a proxy's prefix too.
        servers=[Server(".")],
        components=Components(security_schemes={"bearer": _BEARER}),
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, method, _: (
            f"{handler.handler_name}_head" if method == "HEAD" else handler.handler_name
        ),
    )
    # An application apart, or the one that serves would also serve the uncorrected document.
    app = application(controllers, openapi_config=config)
    document = correct(app.openapi_schema.to_schema(), app, registry)
    return msgspec.json.format(msgspec.json.encode(document), indent=2) + b"\n"


def _tags(controllers: Sequence[type[Controller]]) -> list[Tag]:
    """Each is described by the docstrings of the controllers that share it."""
    described: dict[str, list[str]] = {}
    for each in controllers:
        if each.__doc__:
            described.setdefault(cast(Any, each).tags[0], []).append(each.__doc__)
    return [Tag(name, " ".join(texts)) for name, texts in described.items()]
