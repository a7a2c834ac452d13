"""`examples/check-export.mjs` shares no code with the server, and agrees with it."""

import json
import subprocess

import pytest

from domain.match.commands import Resign
from tests.audit.recording import Recording, faults, finished, receipt_for, verdict
from tests.support.tools import ROOT, require


def check(data, *arguments):
    command = [require("node"), ROOT / "examples/check-export.mjs", "-", *arguments]
    return subprocess.run(command, input=data, capture_output=True, timeout=60)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_accepts_an_honest_export_whatever_the_names(encoding):
    names = ['Ñ"\\/李\u2028👩\u200d🌾', "שרה"]
    export = Recording("cazador", names).start().act(0, Resign()).export()

    assert check(json.dumps(export, indent=1).encode(encoding)).returncode == 0


@pytest.mark.parametrize(
    "change",
    [
        lambda export: export.update(seed="0" * 64),
        lambda export: export.update(game="cazador"),
        lambda export: export["entries"][5].update(seat=True),
        lambda export: export["entries"].pop(7),
        lambda export: export["entries"].pop(),
        lambda export: export["receipt"].update(signed_at="2027-01-01T00:00:00.000Z"),
        lambda export: export.update(receipt=receipt_for(export, 5)),
    ],
)
def test_it_finds_the_same_faults_as_tapete_verify(change):
    export = finished("plaga")
    change(export)
    ours = faults(verdict(export))

    run = check(json.dumps(export).encode())

    assert run.returncode == 1
    checks = json.loads(run.stdout)["checks"]
    theirs = {each["name"]: each["version"] for each in checks if each["ok"] is False}
    assert theirs == {name: ours[name] for name in ours.keys() - {"rules", "complete"}}


def test_it_exits_2_with_one_line_for_what_is_not_an_export():
    run = check(b'{"status": 404}')

    assert (run.returncode, run.stderr) == (2, b"Unreadable: not a tapete-match/1 export\n")
