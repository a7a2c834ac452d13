"""Programs from the release, on matches made today."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.released.fixtures import unpack
from tests.support.api import Api
from tests.support.tools import require

pytestmark = pytest.mark.slow


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_client_generated_from_the_released_document_plays_both_games(start_server, tmp_path):
    # A server of its own, since other tests' public matches may use new inputs.
    url = start_server().url
    document = unpack("openapi.json", tmp_path)
    shutil.copy(Path(__file__).with_name("old_client.py"), tmp_path)
    (tmp_path / "unformatted.json").write_text('{"post_hooks": []}')
    generate = ("-m", "openapi_python_client", "generate", "--meta", "none", "--fail-on-warning")
    run(sys.executable, *generate, "--config", "unformatted.json", "--path", document, cwd=tmp_path)

    played = run(sys.executable, "old_client.py", url, cwd=tmp_path).split()

    with Api(url) as api:
        ends = [(view["game"], view["status"]) for view in map(api.view, played)]
    assert ends == [("plaga", "finished"), ("cazador", "finished")]


@pytest.mark.parametrize("game", ["plaga", "cazador"])
def test_the_released_checker_passes_an_export_made_today(api, tmp_path, game):
    node, checker = require("node"), unpack("check-export.mjs", tmp_path)
    players = api.players(2)
    match = api.started(*players, game=game)["id"]
    api.play(match, players)
    (tmp_path / "export.json").write_bytes(api.get(f"/v1/matches/{match}/export").content)

    assert json.loads(run(node, checker, "export.json", cwd=tmp_path))["valid"]
