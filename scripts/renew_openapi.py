"""`make openapi`: writes every file that is made from the API's code."""

import json
from pathlib import Path

import click

from domain.installed import REGISTRY
from scripts import client_types
from scripts.compatibility import write_baseline
from scripts.reference_pages import document_text, errors_page, events_page

ROOT = Path(__file__).resolve().parents[1]


def generated() -> dict[str, bytes]:
    document = document_text(REGISTRY)
    return {
        "openapi/openapi.json": document,
        "tapete/shapes.py": client_types.shapes(document),
        "tapete/_client/routes.py": client_types.routes(document),
        "docs/clients/events.md": events_page(REGISTRY).encode(),
        "docs/clients/errors.md": errors_page(REGISTRY).encode(),
    }


@click.command(help=__doc__)
@click.option("--release", is_flag=True, help="Also make today's API the compatibility baseline.")
def main(release: bool) -> None:
    for name, content in generated().items():
        (ROOT / name).write_bytes(content)
    if release:
        write_baseline(json.loads(document_text(REGISTRY)))


if __name__ == "__main__":
    main()
