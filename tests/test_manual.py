import re
import subprocess

import pytest

from tests.support.server import environment
from tests.support.tools import ROOT, require

README = (ROOT / "README.md").read_text("utf-8")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.slow
@pytest.mark.parametrize("game", ["plaga", "cazador"])
def test_the_readmes_match_runs_as_printed(server, game):
    require("curl"), require("jq")
    script = "".join(re.findall(r"^```sh\n(.*?)^```", README, re.DOTALL | re.MULTILINE))

    run = subprocess.run(
        ["sh", "-e", "-c", script.replace("plaga", game)],
        env=environment(API=server.url),
        capture_output=True,
        text=True,
        timeout=240,
    )

    assert (run.returncode, run.stderr) == (0, "")
    assert f'"game": "{game}"' in run.stdout
    assert re.search(r"wins .*\ntrue\n$", run.stdout)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", prose_of(page))
    targets = [(page.parent / path if path else page, anchor) for path, anchor in links]

    assert [path for path, _ in targets if not path.exists()] == []
    assert [anchor for path, anchor in targets if anchor and anchor not in anchors_of(path)] == []


def test_the_readme_lists_every_page():
    unlisted = [page.name for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in README]

    assert unlisted == []
