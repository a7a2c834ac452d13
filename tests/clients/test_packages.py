"""The libraries as their users get them, running the manual's programs."""

import json
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.clients.library import checks_of
from tests.support.manual import blocks
from tests.support.tools import ROOT, environment, node, require
from tests.web.browser import HOME_NETWORK, chromium

README = (ROOT / "README.md").read_text("utf-8")
GUIDE = (ROOT / "docs/clients/clients.md").read_text("utf-8")
ADDRESS = "http://127.0.0.1:8000"
IN_A_PAGE = """async ([library, url, id]) => {
  const { connect } = await import(library);
  const me = await connect(url, { name: "Ana" });
  const terms = { game: "cazador", bots: ["hard"], signed: true };
  const match = id ? me.match(id) : await me.create(terms);
  if (!id) return match.start().then(() => match.id);
  for await (const { view } of match.updates()) {
    if (view.awaiting.includes(view.you)) await match.play(view.legal_moves[0], view);
  }
  return match.evidence();
}"""
TYPED = """
import tapete
from tapete.shapes import View


async def main() -> tuple[View, float]:
    async with tapete.connect("", name="Ana", store={}) as me:
        match = await me.create(game="plaga", bots=["easy"])
        async for update in match.updates():
            if (view := update["view"])["you"] in view["awaiting"]:
                await match.play(view["legal_moves"][0], view)
        await me.create(game="plaga", bots=["clever"])  # type: ignore[list-item]
        await me.request("GET", "/v1/players/{id}")  # type: ignore[call-overload]
        profile = await me.request("GET", "/v1/players/{id}", id=me.id)
        return await match.view(), profile["ratings"][0]["rating"]
"""


def run(*command, cwd):
    env = environment(no_proxy="*", npm_config_update_notifier="false")
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    npm, folder = require("npm"), tmp_path_factory.mktemp("project")
    packed = run(npm, "pack", "--silent", ROOT / "clients/javascript", cwd=folder).strip()
    (folder / "package.json").write_text('{"type": "module"}')
    run(npm, "install", "--offline", "--no-audit", packed, cwd=folder)
    return folder


def test_the_packed_types_pass_tsc_strict(project):
    shutil.copy(Path(__file__).with_name("typed.ts"), project)
    flags = ("--strict", "--noEmit", "--module", "nodenext", "--target", "es2022")

    assert run(require("tsc"), *flags, "typed.ts", cwd=project) == ""
    assert [each.name for each in project.glob("node_modules/[!.]*")] == ["tapete-client"]


def test_the_readmes_client_has_ten_lines_and_proves_its_match(project, server):
    program = blocks(README, "js")[0]
    (project / "play.mjs").write_text(program.replace(ADDRESS, server.url))

    evidence = json.loads(run(*node(), "play.mjs", cwd=project))

    assert len(program.splitlines()) <= 10
    assert set(checks_of(evidence, project).values()) == {True}
    assert blocks(GUIDE, "js")[0] == program
    assert program in (ROOT / "clients/javascript/README.md").read_text("utf-8")


@pytest.mark.parametrize("source", ["the package", "the server"])
def test_a_plain_page_on_another_origin_plays_on_after_a_reload(project, server, source):
    (project / "index.html").write_text("<!doctype html><title>Mine</title>")
    files = partial(SimpleHTTPRequestHandler, directory=project)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as site, chromium() as browser:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        # Under a name that is not trusted, so it has no WebCrypto.
        url = f"http://{HOME_NETWORK}:{server.port}"
        own = "/node_modules/tapete-client/src/index.js"
        library = f"{url}/client.js" if source == "the server" else own
        page = browser.new_page()
        page.goto(f"http://{HOME_NETWORK}:{site.server_port}")

        match = page.evaluate(IN_A_PAGE, [library, url, None])
        page.reload()
        evidence = page.evaluate(IN_A_PAGE, [library, url, match])
        site.shutdown()

    assert set(checks_of(evidence, project).values()) == {True}


def test_pythons_types_catch_a_wrong_call(tmp_path):
    (tmp_path / "typed.py").write_text(TYPED)

    assert "Success" in run(sys.executable, "-m", "mypy", tmp_path / "typed.py", cwd=ROOT)
