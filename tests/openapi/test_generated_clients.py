"""The programs in the folder `generated`, on clients made from the committed document."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from domain.installed import REGISTRY
from tests.openapi.documents import PATH
from tests.support.tools import ROOT, require

pytestmark = pytest.mark.slow

PROGRAMS = Path(__file__).with_name("generated")
NARROWING = """\
import type { components } from "./tapete.js";
type Schemas = components["schemas"];

export function narrow(event: Schemas["Event"], table: Schemas["Table"]): unknown {
  switch (event.type) {
    case "plaga.cards_drawn":
      // @ts-expect-error: a secret may be null
      return event.cards.length;
    case "cazador.dice_rolled":
      // @ts-expect-error: the field of another event
      return event.card;
    // @ts-expect-error: no such event
    case "plaga.dice_rolled":
      return null;
  }
  // @ts-expect-error: the field of another game
  return table.game === "plaga" ? table.phase : table.phase;
}
// @ts-expect-error: only the server records this
export const create: Schemas["Command"] = { type: "abandon" };
"""
# client.py is the generator's fixed text, whose `__exit__` does not fit httpx's. All that is made
# from the document is checked.
MYPY_INI = """\
[mypy]
strict = true
[mypy-tapete_client.client]
disable_error_code = arg-type
"""


def run(*command, cwd):
    # The generator formats its output with the ruff that it finds on the PATH.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
        timeout=240,
    )
    said = done.stdout + done.stderr
    assert done.returncode == 0, said
    return said


def assert_played_every_game(api, output):
    views = [api.view(match) for match in re.findall(r"Match (\S+) is over", output)]
    assert [(view["game"], view["status"]) for view in views] == [
        (g.id, "finished") for g in REGISTRY
    ]
    assert all(api.checks(view["id"])["deal"] for view in views)
    assert re.search(r"Seat \d plays \w+\.", output) and re.search(r"Seat \d rolls \d", output)


def test_a_typescript_client_type_checks_and_plays_every_game(api, tmp_path):
    node, generator, tsc = map(require, ("node", "openapi-typescript", "tsc"))
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "narrowing.ts").write_text(NARROWING)
    shutil.copy(PROGRAMS / "play.ts", tmp_path)

    said = run(generator, PATH, "-o", "tapete.d.ts", cwd=tmp_path)
    assert not re.search(r"warn|⚠|✘", said, re.IGNORECASE), said
    strictly = ("--strict", "--noUncheckedIndexedAccess", "--skipLibCheck", "--types", "node")
    run(tsc, *strictly, "--module", "nodenext", "play.ts", "narrowing.ts", cwd=tmp_path)
    assert_played_every_game(api, run(node, "play.js", api.url, cwd=tmp_path))


def test_a_python_client_type_checks_and_plays_every_game(api, tmp_path):
    shutil.copy(PROGRAMS / "play.py", tmp_path)
    (tmp_path / "mypy.ini").write_text(MYPY_INI)
    generate = ("-m", "openapi_python_client", "generate", "--meta", "none", "--fail-on-warning")

    run(sys.executable, *generate, "--path", PATH, cwd=tmp_path)
    # `make lint` has already checked the libraries, which are most of the work.
    cache = f"--cache-dir={ROOT / '.mypy_cache'}"
    run(sys.executable, "-m", "mypy", cache, "play.py", "tapete_client", cwd=tmp_path)
    assert_played_every_game(api, run(sys.executable, "play.py", api.url, cwd=tmp_path))
