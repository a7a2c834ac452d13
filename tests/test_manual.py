import json
import re
import subprocess
from uuid import UUID

import pytest

from tests.openapi.documents import committed
from tests.support.server import environment
from tests.support.tools import ROOT, require

README = (ROOT / "README.md").read_text("utf-8")
CLIENTS = (ROOT / "docs/clients/clients.md").read_text("utf-8")
INDEX = ROOT / "docs/README.md"
TOPICS = sorted((ROOT / "docs").glob("*/*.md"))
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def run_as_printed(page, server, game):
    """What a page's shell blocks print, run in order with `game` for the game."""
    require("curl"), require("jq")
    script = "".join(re.findall(r"^```sh\n(.*?)^```", page, re.DOTALL | re.MULTILINE))
    run = subprocess.run(
        ["sh", "-e", "-c", script.replace("plaga", game)],
        env=environment(API=server.url),
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


@pytest.mark.slow
@pytest.mark.parametrize("game", ["plaga", "cazador"])
def test_the_guide_to_clients_runs_as_printed(server, game):
    printed = run_as_printed(CLIENTS, server, game).splitlines()
    lobby, seats, start, result, deal, polled, made, repeated, message, data, _, moved = printed

    assert re.fullmatch(r'{"status":"lobby","version":1,"you":0,"code":"[A-Z]{4}"}', lobby)
    assert [seat["bot"] for seat in json.loads(seats)] == [None, "hard"]
    assert json.loads(start)["table"]["game"] == game
    assert json.loads(result)["winner"] in (0, 1)
    assert json.loads(deal)["ok"] is True
    assert re.search('"Ana", seat 0, at version 3: "[0-9a-f]{32}"', json.loads(deal)["detail"])
    assert polled == "304"
    assert UUID(made) == UUID(repeated)
    assert data.startswith(f'data: {{"version":{message.removeprefix("id: ")},"entry":')
    assert moved == '{"version":3}'


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_no_recipe_starts_a_match_without_entropy(page):
    assert not re.search(r'type"?: *"start" *}', page.read_text("utf-8"))


def test_the_api_guide_lists_every_route_and_whether_it_needs_a_token():
    guide = "".join(page.read_text("utf-8") for page in PAGES)
    listed = re.findall(r"^\| `([A-Z]+) (/\S*)` \| (yes |operator |optional |)\|", guide, re.M)
    listed = [(method, path, token.replace("operator", "yes")) for method, path, token in listed]
    by_ways_to_call = ("", "yes ", "optional ")

    assert sorted(listed) == sorted(
        (method.upper(), path, by_ways_to_call[len(operation["security"])])
        for path, methods in committed()["paths"].items()
        for method, operation in methods.items()
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", prose_of(page))
    targets = [(page.parent / path if path else page, anchor) for path, anchor in links]

    assert [path for path, _ in targets if not path.exists()] == []
    assert [anchor for path, anchor in targets if anchor and anchor not in anchors_of(path)] == []


def test_the_index_lists_every_page_and_the_readme_every_reader():
    index = INDEX.read_text("utf-8")
    readers = anchors_of(INDEX) - {"the-manual"}

    assert sorted(set(PAGES) - set(TOPICS)) == [ROOT / "README.md", INDEX]
    assert [page for page in TOPICS if f"({page.parent.name}/{page.name})" not in index] == []
    assert set(re.findall(r"docs/README\.md#([\w-]+)", README)) == readers


def test_only_the_contributors_pages_name_the_source():
    source = re.compile(r"\b(?:app|domain|migrations|scripts|tests)/[\w/.]*")
    for_users = [page for page in TOPICS if page.parent.name != "contributors"]

    assert [path for page in for_users for path in source.findall(page.read_text("utf-8"))] == []
