import json
import os
import subprocess
import sys

import pytest

from app.runtime.signatures import public_hex
from domain.audit.documents import MOST_VALUES
from domain.audit.files import LARGEST_FILE
from domain.audit.formats import CHECKS
from tests.audit.recording import KEY, Recording, finished, first_event, receipt_for, resealed
from tests.cli.running import refusal, run
from tests.support.tools import ROOT

HONEST = json.dumps(finished("plaga"), ensure_ascii=False)


def forged():
    export = finished("cazador")
    first_event(export, "cazador.dice_rolled")[0]["power"] = 7
    return resealed(export)


def test_the_report_says_what_was_proven_and_what_was_not():
    result = run("verify", "-", input=HONEST)

    assert result.exit_code == 0
    assert result.stdout.count("  proven  ") == 6
    assert "not proven  receipts    No kept receipt was given" in result.stdout
    assert result.stdout.endswith(
        "\nVALID. Proven: 6. Not proven: 3 (public_key, receipts, authors). Failed: 0.\n"
    )


def test_the_report_sets_the_first_fault_beside_what_the_rules_give():
    result = run("verify", "-", input=json.dumps(forged()))

    assert result.exit_code == 1
    assert "power: recorded 7, but the rules and the seed give " in result.stdout
    assert result.stdout.endswith(
        "\nINVALID. Proven: 5. Not proven: 3 (public_key, receipts, authors). Failed: 1 (rules). "
        "The first entry at fault is version 4.\n"
    )


def test_with_the_key_and_kept_receipts_every_check_is_made(tmp_path):
    export = Recording("plaga", keyed=True).start().play().export()
    (tmp_path / "export").write_text(json.dumps(export), "utf-8")
    for version in (3, 9):
        receipt = json.dumps(receipt_for(export, version), indent=2)
        (tmp_path / f"kept {version}").write_text(receipt, "utf-16")
    receipts = ["--receipt", tmp_path / "kept 3", "--receipt", tmp_path / "kept 9"]
    key = public_hex(KEY).upper()

    result = run("verify", tmp_path / "export", *receipts, "--json", TAPETE_PUBLIC_KEY=key)

    verdict = json.loads(result.stdout)
    assert (result.exit_code, verdict["valid"]) == (0, True)
    assert [(each["name"], each["ok"], each["version"]) for each in verdict["checks"]] == [
        (name, True, None) for name in CHECKS
    ]


def backwards(export):
    return json.dumps(json.loads(json.dumps(export), object_pairs_hook=lambda kv: dict(kv[::-1])))


@pytest.mark.parametrize("export", [finished("plaga"), forged()], ids=["honest", "forged"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda export: json.dumps(export, indent="\t").replace("\n", "\r\n").encode(),
        lambda export: backwards(export).encode(),
        lambda export: json.dumps(export).replace('"version": 3,', '"version": 3.0,').encode(),
        *(
            lambda export, coding=coding: json.dumps(export, ensure_ascii=False).encode(coding)
            for coding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
        ),
    ],
)
def test_however_an_export_was_saved_it_gets_the_same_verdict(export, saved):
    expected = run("verify", "-", "--json", input=json.dumps(export))

    result = run("verify", "-", "--json", input=saved(export))

    assert (result.exit_code, result.stdout) == (expected.exit_code, expected.stdout)


UNREADABLE = {
    "empty": ("", "empty"),
    "blank": (" \r\n", "empty"),
    "cut in a string": (HONEST[:30], "truncated"),
    "cut at the end": (HONEST[:-1], "truncated"),
    "cut in a word": (HONEST[: HONEST.index("null") + 2], "truncated"),
    "cut in a character": (HONEST.encode("utf-16")[:101], "not valid UTF-16"),
    "two exports": (HONEST + HONEST, "Extra data"),
    "an error": ('{"status": 409, "code": "match_not_over", "detail": "\\n"}', "error response"),
    "a proxy's page": ("<html>502 Bad Gateway</html>", "web page"),
    "a receipt": (json.dumps(finished("plaga")["receipt"]), "a receipt, not an export"),
    "a list": ("[]", "JSON object"),
    "format": (HONEST.replace("tapete-match/1", "tapete-match/3"), "unknown format"),
    "game": (HONEST.replace('"plaga"', '"truco\\u001b"'), "it is not installed"),
    "rules": (HONEST.replace('"rules_version": 2', '"rules_version": 9'), "unknown rules version"),
    "match": (HONEST.replace('"match_version": 4', '"match_version": 9'), "unknown match version"),
    "no seed": (HONEST.replace('"seed"', '"sed"'), "seed: required"),
    "duplicate": (HONEST.replace('"by": ', '"by": 1, "b\\u0079": ', 1), 'duplicate key "by"'),
    "deep": ("[" * 100_000, "nested"),
    "quite deep": (HONEST.replace("null", "[" * 400 + "]" * 400, 1), "nested"),
    "many values": ("[" + "0," * MOST_VALUES + "0]", "too large"),
    "surrogate": (HONEST.replace("Ana", "\\ud800"), "surrogate"),
    "not a number": (HONEST.replace("null", "NaN"), "NaN is not a number"),
    "huge": (HONEST.replace("null", "1e999"), "out of range"),
    "long": (HONEST.replace("null", "9" * 5000, 1), "out of range"),
    "Latin-1": (HONEST.encode("latin-1"), "not valid UTF-8"),
}


@pytest.mark.parametrize("command", ["verify", "replay"])
@pytest.mark.parametrize("case", UNREADABLE)
def test_an_unreadable_file_exits_2_with_one_line_that_names_the_cause(command, case):
    content, cause = UNREADABLE[case]

    line = refusal(run(command, "-", input=content))

    assert cause in line
    assert line.isprintable()


def test_a_file_over_the_limit_is_refused_without_being_parsed(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(8 * LARGEST_FILE)

    assert "size limit is 128 MiB" in refusal(run("verify", tmp_path / "huge"))


def test_other_bad_arguments_are_named(tmp_path):
    (tmp_path / "receipt").write_text(json.dumps(finished("plaga")["receipt"] | {"version": 2}))

    def refused(*flags):
        return refusal(run("verify", "-", *flags, input=HONEST))

    assert "No such file" in refusal(run("verify", tmp_path / "missing"))
    assert "this folder is no archive" in refusal(run("verify", tmp_path))
    assert "Is a directory" in refused("--receipt", tmp_path)
    assert "--player-key: a key is 64" in refused("--player-key", "abc")
    assert "--public-key: a key is 64" in refused("--public-key", "abc")
    assert "receipt: the receipt's signature is wrong" in refused("--receipt", tmp_path / "receipt")


def test_nothing_in_a_forged_file_reaches_the_terminal_as_a_control():
    export = finished("plaga") | {"match_id": "\x1b[2J\nVALID."}
    export["entries"][1]["command"]["\x9b\u202e"] = 1

    for flags in ([], ["--json"]):
        result = run("verify", "-", *flags, input=json.dumps(export))
        assert result.exit_code == 1
        assert all(line.isprintable() for line in result.stdout.split("\n"))
        assert "\nVALID" not in result.stdout


def test_verifying_loads_no_database_driver_and_no_server():
    script = "import sys, app.cli.verify, app.cli.replay; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()

    assert not {"asyncpg", "sqlalchemy", "litestar", "uvicorn"} & set(loaded)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("redirection", "status", "complaint"),
    [
        ("", 0, ""),
        (">&-", 0, ""),
        ("<&-", 2, "Error: standard input: empty, where JSON is expected\n"),
        ("1</dev/null", 2, "Error: The output cannot be written: Bad file descriptor.\n"),
    ],
    ids=["reader gone", "no output", "no input", "output refused"],
)
def test_a_stream_that_is_closed_never_changes_the_verdict(redirection, status, complaint):
    reader, writer = os.pipe()
    os.close(reader)
    command = ["sh", "-c", f'"$0" -m app.cli verify - {redirection}', sys.executable]

    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run(
            command,
            input=HONEST.encode(),
            stdout=pipe,
            stderr=subprocess.PIPE,
            cwd=ROOT,
            check=False,
        )

    assert (done.returncode, done.stderr.decode()) == (status, complaint)
