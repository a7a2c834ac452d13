"""What `tapete` publishes is released for good: it may gain, and never lose or change."""

import dataclasses
import inspect
import re
import sys

import pytest

import tapete
from app.cli.authoring.scaffold import package_files
from tests.games.tutorial import blocks, tutorial
from tests.support.server import tapete as run
from tests.support.tools import ROOT

NAMES = """
    FRENCH SPANISH UNSET Between Bot Chance CheckFailed Client Draft Event FolderStore Form Game
    GameFault IllegalMove InvalidInput Language Match Meta Move NoOptions OfflineMatch OneOf Outcome
    Piece Problem Refusal Rule SeatNumber ShortText Sight Some Table Text Typed UnsetType Value
    Voice Words Zone check_game clean_name connect fill read_json replace revealed secret with_item
    without_index
"""
# A `=` marks a parameter that may be left out.
CALLS = {
    "Chance": "seed entropy version",
    "Chance.below": "self n",
    "Chance.die": "self",
    "Chance.pick": "self items",
    "Chance.shuffle": "self items",
    "Draft": "state evolve chance * timed_out=",
    "Draft.emit": "self event",
    "Game": "* id name description= rules_version= seats teams= catalog= options_type= "
    "options_summary_type= table_type move_types out_of_turn= event_types rules= settle_options= "
    "admit_options= summarize_options= empty evolve set_up decide resign= stop= awaiting outcome "
    "window= legal_moves timeout_move= view bots= describe_table= describe_move= describe_form= "
    "describe_item= narrate= endings= layout= pictures=",
    "Between": "least most * label=",
    "Form": "move_type fields",
    "Form.draw": "self below",
    "OneOf": "items * label=",
    "Piece": "words picture= * count= seat= moves= item=",
    "Some": "items least most= * label=",
    "Typed": "longest * example= label=",
    "Zone": "id pieces= * label= seat= shape=",
    "fill": "view form values",
    "IllegalMove": "rule",
    "InvalidInput": "path problem spanish=",
    "InvalidInput.under": "self parent",
    "OfflineMatch": "game * seats= seed= options=",
    "OfflineMatch.bot_move": "self seat level random",
    "OfflineMatch.clone": "self",
    "OfflineMatch.entries": "self seat",
    "OfflineMatch.legal_moves": "self seat",
    "OfflineMatch.step": "self seat move",
    "OfflineMatch.view": "self seat lang=",
    "Outcome": "winners reason scores= ranks= lost=",
    "Outcome.all_lose": "reason scores=",
    "Outcome.by_scores": "scores reason= * lowest_wins=",
    "Sight": "you awaited in_play legal_moves table options forms=",
    "Voice": "language names options you=",
    "Words": "es en",
    "Words.said_in": "self language",
    "check_game": "game * seats= matches= options=",
    "clean_name": "typed path longest=",
    "read_json": "data shape",
    "revealed": "value",
    "with_item": "items index item",
    "without_index": "items index",
}
PAGE = (ROOT / "docs/authors/python.md").read_text("utf-8")


def test_the_public_names_are_those_that_were_released():
    assert tapete.__all__ == NAMES.split()
    assert all(hasattr(tapete, name) for name in tapete.__all__)
    assert {name for name in vars(tapete) if name[0] != "_"} <= {*tapete.__all__, "shapes"}


@pytest.mark.parametrize("name", CALLS)
def test_a_call_takes_what_it_was_released_with(name):
    parameters = inspect.signature(eval(name, vars(tapete))).parameters.values()
    taken = [(p.name + "=" * (p.default is not p.empty), p.kind) for p in parameters]
    positional = [text for text, kind in taken if kind != inspect.Parameter.KEYWORD_ONLY]
    keywords = [text for text, kind in taken if kind == inspect.Parameter.KEYWORD_ONLY]

    assert " ".join(positional + ["*"] * bool(keywords) + keywords) == CALLS[name]


def test_the_manual_describes_every_name_and_every_part_of_a_game():
    parts = [field.name for field in dataclasses.fields(tapete.Game)]
    methods = [name.partition(".")[2] for name in CALLS if "." in name]

    for name in (*tapete.__all__, *parts, *methods):
        assert re.search(rf"`(\w+\.)?{name}\b", PAGE), name


def test_the_manuals_programs_run():
    for code in blocks("python.md"):
        exec(code, {})


def test_the_tutorials_game_is_what_game_new_writes_and_takes_at_most_90_lines():
    printed = blocks("adding-a-game.md")[0]

    assert printed == package_files("puja")["tapete_puja/__init__.py"]
    assert len(printed.splitlines()) <= 90


def test_the_tutorials_words_fit_its_game():
    scope = dict(vars(tutorial()))
    exec(blocks("adding-a-game.md")[1], scope)
    parts = {name: scope[name] for name in ("describe_table", "describe_move", "narrate")}

    tapete.check_game(dataclasses.replace(scope["GAME"], **parts), matches=1)


@pytest.mark.parametrize("theirs", ["domain.py", "domain/__init__.py"])
@pytest.mark.parametrize("imports", ["app, domain, tapete", "tapete, app, domain"])
@pytest.mark.slow
def test_it_works_beside_the_users_own_app_and_domain(tmp_path, theirs, imports):
    (tmp_path / theirs).parent.mkdir(exist_ok=True)
    for file in (theirs, "app.py"):
        (tmp_path / file).write_text("MINE = True")
    (tmp_path / "train.py").write_text(
        f"import {imports}\n"
        "tapete.check_game('cazador', matches=1)\n"
        "words = tapete.OfflineMatch('plaga').view(0, 'en')['words']\n"
        "tapete.Client('http://127.0.0.1:1')\n"
        "import domain as again\n"
        "print(app.MINE, domain.MINE, again is domain, words['table'][0])"
    )

    ran = run("train.py", command=[sys.executable], cwd=tmp_path, env={"PYTHONPATH": ROOT})

    assert (ran.stdout, ran.stderr) == ("True True True Deck: 64 cards.\n", "")
