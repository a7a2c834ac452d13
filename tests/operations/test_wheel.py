import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.api import Api, ok
from tests.support.tools import ROOT


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def install_wheel(directory):
    """Into a new environment, which borrows our dependencies but cannot see the checkout."""
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", directory, cwd=ROOT)
    [wheel] = directory.glob("*.whl")
    venv.create(directory / "env", symlinks=True)
    python = directory / "env/bin/python"
    run(
        sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel
    )
    [packages] = directory.glob("env/lib/*/site-packages")
    # Python follows no .pth file in a directory named by one, so not our editable install's.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return python


@pytest.mark.slow
def test_the_wheel_serves_a_match_and_its_pages_from_outside_the_checkout(tmp_path, start_server):
    python = install_wheel(tmp_path)
    outside = {"cwd": tmp_path, "env": {"PYTHONPATH": "", "PATH": os.defpath}}
    source = run(python, "-c", "import app; print(app.__file__)", **outside)
    assert Path(source).is_relative_to(tmp_path)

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
            *(f"/static/{file}" for file in files),
        ]:
            assert api.get(page).status_code == 200, page
