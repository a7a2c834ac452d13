"""`tapete game` and `tapete arena`."""

import json
import sys

import pytest

from app.cli.authoring.arena import Entrant, play
from tapete_brisca import BRISCA
from tests.cli.running import refusal, run
from tests.games.installing import new_game_on, project_on
from tests.support.server import tapete

pytestmark = pytest.mark.slow


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return tmp_path


def report(*arguments):
    return json.loads(run("arena", *arguments, "--json").stdout)


def records(*arguments):
    return [(bot["name"], bot["won"], bot["lost"]) for bot in report(*arguments)["bots"]]


def test_a_new_game_is_checked_by_the_name_that_it_was_given_and_a_fault_is_one_line(here):
    assert "tapete game check chinchon_2" in run("game", "new", "Chinchón 2").stdout
    env = {"PYTHONPATH": project_on(here, here / "Chinchón 2")}
    check = ("game", "check", "Chinchón 2", "--matches=2")

    assert tapete(*check, env=env).stdout.splitlines()[-1] == "Chinchón 2 passes with 6 seats."

    source = here / "Chinchón 2/tapete_chinchon_2/__init__.py"
    source.write_text(source.read_text("utf-8").replace("not in draft", "in draft"), "utf-8")
    failed = tapete(*check, env=env)
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
    assert "`legal_moves` lists" in failed.stderr


def test_a_game_that_depends_on_the_order_of_a_set_is_found(here):
    env = {"PYTHONPATH": new_game_on(here, "puja")}
    source = here / "puja/tapete_puja/__init__.py"
    source.write_text(
        source.read_text().replace("range(1, 31)", "map(int, set(map(str, range(1, 31))))")
    )

    failed = tapete("game", "check", "puja", "--seats=2", "--matches=1", env=env)

    assert (failed.returncode, "sort each `set`" in failed.stderr) == (1, True)


def test_a_new_game_never_overwrites(here):
    (here / "mus").mkdir()
    (here / "mus/pyproject.toml").write_text("mine")

    assert "already exists" in refusal(run("game", "new", "mus"))
    assert (here / "mus/pyproject.toml").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("game new 7up", "starts with a letter"),
        ("game new plaga", "already installed"),
        ("game check truco", "plaga, cazador"),
        ("game check cazador --seats 3", "not played with 3 seats"),
        ("arena cazador easy easy hard", "no room for 3 bots"),
        ("arena plaga medium", "MODULE:FUNCTION"),
        ("arena plaga nobody:choose", "No module named 'nobody'"),
        ("arena plaga easy --options none.json", "No such file"),
    ],
)
def test_what_cannot_be_done_gets_one_line(here, arguments, cause):
    assert cause in refusal(run(*arguments.split()))


def test_a_users_bot_plays_from_its_file_even_one_called_app(here):
    (here / "app.py").write_text("def choose(view):\n    return view['legal_moves'][0]")

    lines = run("arena", "plaga", "app:choose", "hard", "--matches=4").stdout.splitlines()

    assert lines[0] == "PLAGA: 4 matches with 2 seats (seed 1)"
    assert [line.split()[-1] for line in lines[-2:]] == ["app:choose", "hard"]
    assert "% to " in lines[-1]


@pytest.mark.parametrize(
    ("body", "cause"),
    [("1 / 0", "raised ZeroDivisionError"), ("None", "answered None"), ("{}", "chose {}")],
)
def test_a_bot_that_fails_is_named_with_the_seed_of_its_match(here, body, cause):
    (here / "mybot.py").write_text(f"def choose(view):\n    return {body}")

    result = run("arena", "plaga", "mybot:choose", "easy")

    assert result.exit_code == 1
    assert f"mybot:choose {cause}" in result.stderr and "whose seed is" in result.stderr


def test_the_same_seed_plays_the_same_matches_and_the_last_bot_fills_the_table():
    arguments = ("plaga", "hard", "easy", "--seats=3", "--matches=6")

    assert records(*arguments) == records(*arguments)
    assert [name for name, *_ in records(*arguments)] == ["hard", "easy", "easy"]


def test_each_deal_is_played_from_each_side_and_one_bot_plays_both_partners():
    seen = []

    def watching(view):
        if view["table"]["stock"] == 28:
            seen.append((view["commitment"], view["you"]))
        return view["legal_moves"][0]

    list(play(BRISCA, [Entrant("mine", watching), Entrant("easy", "easy")], 4, 2, 1, None))

    assert len({deal for deal, _ in seen}) == 1
    assert [sorted(seat for _, seat in half) for half in (seen[:2], seen[2:])] == [[0, 2], [1, 3]]


def test_hard_beats_easy_at_cazador():
    assert report("cazador", "hard", "easy", "--matches=60")["bots"][0]["rate"] >= 0.85
