import json
import os
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.clients.library import checks_of
from tests.support.api import Api, ok
from tests.support.manual import blocks
from tests.support.tools import ROOT
from tests.web.browser import Person, chromium


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def install(python, package):
    offline = ("--no-deps", "--no-index", "--no-build-isolation")
    run(sys.executable, "-m", "pip", "--python", python, "install", *offline, package)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """A new environment with our wheel. It borrows our dependencies but cannot see the checkout."""
    directory = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", directory, cwd=ROOT)
    [wheel] = directory.glob("*.whl")
    venv.create(directory / "env", symlinks=True)
    python = directory / "env/bin/python"
    install(python, wheel)
    [packages] = directory.glob("env/lib/*/site-packages")
    # Python follows no .pth file in a directory named by one, so not our editable install's.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return python


def test_the_wheel_serves_a_match_and_its_pages_from_outside_the_checkout(
    python, tmp_path, start_server
):
    outside = {"cwd": tmp_path, "env": {"PYTHONPATH": "", "PATH": os.defpath}}
    source = run(python, "-c", "import app; print(app.__file__)", **outside)
    assert Path(source).is_relative_to(python.parents[1])

    server = start_server(command=[python.with_name("tapete")], **outside)

    with Api(server.url) as api:
        players = api.players(2)
        for game in ("plaga", "cazador"):
            match = api.started(*players, game=game)["id"]
            assert api.play(match, players)["status"] == "finished"
        assert ok(api.get("/openapi.json"))["paths"]
        static = ROOT / "app/web/static"
        files = [path.relative_to(static) for path in static.rglob("*") if path.is_file()]
        for page in [
            "/",
            "/docs",
            "/static/check-export.mjs",
            "/client.js",
            "/static/client/vendor/noble.js",
            *(f"/static/{file}" for file in files),
        ]:
            assert api.get(page).status_code == 200, page


def test_the_guides_python_client_works_from_the_wheel(python, tmp_path, server):
    program = blocks((ROOT / "docs/clients/clients.md").read_text("utf-8"), "python")[0]
    (tmp_path / "play.py").write_text(program.replace("http://127.0.0.1:8000", server.url))

    evidence = run(python, "play.py", cwd=tmp_path, env={"PYTHONPATH": "", "PATH": os.defpath})

    assert set(checks_of(json.loads(evidence), tmp_path).values()) == {True}


def test_a_new_game_is_installed_checked_played_and_verified(python, tmp_path, start_server):
    outside = {"cwd": tmp_path, "env": {"PYTHONPATH": "", "PATH": os.defpath}}
    tapete = python.with_name("tapete")
    for theirs in ("app.py", "domain.py"):
        (tmp_path / theirs).write_text("raise RuntimeError('not for Tapete to import')")

    run(tapete, "game", "new", "puja", **outside)
    install(python, tmp_path / "puja")

    assert "passes with 6 seats" in run(tapete, "game", "check", "puja", "--matches=3", **outside)
    assert "2 passed" in run(python, "-m", "pytest", "puja", **outside)

    server = start_server(command=[tapete], **outside)
    with Api(server.url) as api:
        assert "puja.bid" in api.get("/openapi.json").text
        players = api.players(3)
        over_http = api.started(*players, game="puja")["id"]
        assert sum(api.play(over_http, players)["result"]["scores"]) == 15

        ana = players[0]
        in_chromium = ana.create("puja")["id"]
        ana.command(in_chromium, "add_bot")
        ana.start(in_chromium)
        with chromium() as browser:
            person = Person(browser, server.url).become(ana).open(f"match/{in_chromium}")
            for cards in (5, 4, 3, 2, 1):
                person.sees(f".options button:nth-of-type({cards}):last-of-type")
                person.click(person.button(re.compile("^Bid: card")).first)
            person.sees(".aftermath .lead")
            assert person.errors == []

        for match in (over_http, in_chromium):
            export = ana.get(f"/v1/matches/{match}/export").text
            assert "VALID." in run(tapete, "verify", "-", input=export, **outside)
        assert "Round won" in run(tapete, "replay", "-", input=export, **outside)
