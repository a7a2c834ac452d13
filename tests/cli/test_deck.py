import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from app.cli import deck as deck_module
from app.cli import main
from app.cli.deck_files import LARGEST_FILE
from tests.domain.cazador.table import deck_document


def deck_text(**changes):
    deck = deck_document("toro:61111 gato:11611 loro:11116 pato:11111") | {"name": "Ñandú 李"}
    return json.dumps(deck | changes, ensure_ascii=False, indent=2)


def check(data, *flags, **options):
    arguments = ["deck", "check", "-", *flags]
    return CliRunner().invoke(main, arguments, input=data, catch_exceptions=False, **options)


def as_json(data, *flags, **options):
    return json.loads(check(data, "--json", *flags, **options).stdout)


def test_a_valid_deck_gets_its_lengths_first_attacker_records_and_help(tmp_path):
    file = tmp_path / "mi mazo.json"
    file.write_text(deck_text(), encoding="utf-8")
    command = [sys.executable, "-m", "app.cli", "deck", "check", file, "--matches", "20"]

    report = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout

    assert report.startswith("Ñandú 李: a valid deck of 4 characters and 10 ROMPEPELOTAS.\n")
    for part in (
        "Matches between hard bots: 20 (seed 1)",
        "Duels in a match: median",
        "The first attacker wins",
        "  1 1 6 1 1  puteada ",
        "  toro >= pato",
        "  0: Put any defeated character under your pile.",
    ):
        assert part in report


def test_the_help_comes_in_spanish_too():
    assert "termina ya mismo en empate" in check(deck_text(), "--matches=1", "--lang=es").stdout


def test_the_json_report_has_the_same_facts():
    report = as_json(deck_text(), "--matches=20")

    assert (report["name"], report["matches"], report["unfinished"]) == ("Ñandú 李", 20, 0)
    assert report["first_attacker_wins"]["of"] == 20
    assert [each["id"] for each in report["characters"]] == ["toro", "gato", "loro", "pato"]
    assert len(report["cards"]) == 14


def test_the_seed_decides_the_report_and_each_flag_is_a_variable():
    flagged = as_json(deck_text(), "--matches=20", "--seed=7")

    assert as_json(deck_text(), env={"TAPETE_MATCHES": "20", "TAPETE_SEED": "7"}) == flagged
    assert as_json(deck_text(), "--matches=20", "--seed=8")["characters"] != flagged["characters"]


@pytest.mark.parametrize(
    "saved",
    [
        deck_text().encode("utf-8-sig"),
        deck_text().replace("\n", "\r\n").encode(),
        deck_text().replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + deck_text()).encode("utf-16-be"),
        deck_text().encode("utf-16-le"),
    ],
    ids=["bom", "crlf", "utf-16", "utf-16-be", "utf-16-without-bom"],
)
def test_a_deck_is_the_same_however_notepad_saved_it(saved):
    assert as_json(saved, "--matches=3") == as_json(deck_text().encode(), "--matches=3")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"[]", "must be an object"),
        (b"[" * 100_000, "nested too deeply"),
        (b"\x89PNG\r\n\x1a\n\xff", "not valid UTF-8"),
        ('{"name": "Ñandú"}'.encode("cp1252"), "not valid UTF-8"),
        (b'{\n"name": "x",\n\n"characters": nope\n}', "line 4, column 15"),
        ('{\r\n"name": "李李李李",\r\nnope}\r\n'.encode("utf-16"), "line 3, column 1"),
        (deck_text()[:200].encode(), "truncated"),
        (b" " * (LARGEST_FILE + 1), "too large for a deck"),
        (deck_text().replace('"pina": 6', '"pina": 7').encode(), "characters[0].pina: 1 to 6"),
        (deck_text(**{"\x1b[2J\n": 1}).encode(), "unknown field"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_line_that_names_the_cause(data, cause):
    result = check(data)

    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert line.startswith("Error: standard input: ")
    assert cause in line
    assert line.isprintable()


@pytest.mark.parametrize(("name", "cause"), [("no.json", "No such file"), ("", "Is a directory")])
def test_a_path_that_cannot_be_read_gets_one_line(tmp_path, name, cause):
    result = CliRunner().invoke(main, ["deck", "check", str(tmp_path / name)])

    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: {tmp_path / name}: {cause}")


def test_a_name_cannot_turn_the_line_round():
    report = check(deck_text(name="a\u202eb"), "--matches=1").stdout

    assert report.startswith("a\\u202eb: a valid deck")


def test_matches_that_do_not_finish_are_cut_off_and_reported(monkeypatch):
    monkeypatch.setattr(deck_module, "MOST_ENTRIES", 1)

    report = check(deck_text(), "--matches=5").stdout

    assert "Unfinished" in report
    assert "first attacker" not in report
    assert as_json(deck_text(), "--matches=5")["unfinished"] == 5


@pytest.mark.slow
def test_a_default_run_of_the_largest_deck_shows_progress_and_plays_few_matches():
    cards = {f"r{number}": {"effect": "substitute"} for number in range(64)}
    deck = deck_document(" ".join(f"c{number}:23456" for number in range(200)), cards)

    result = check(json.dumps(deck), "--json")

    assert result.stderr == "Simulating matches...\n"
    assert 1 <= json.loads(result.stdout)["matches"] <= 5


def test_a_default_run_plays_fewer_matches_when_they_are_long(monkeypatch):
    monkeypatch.setattr(deck_module, "DEFAULT_MOVES", 100)

    assert as_json(deck_text())["matches"] < 50
    assert as_json(deck_text(), "--matches=50")["matches"] == 50
