"""A test's seed gives the same matches again, wherever they are dealt."""

import re
import subprocess
import sys

import pytest

from tests.api.nodes import Node
from tests.support.api import Api, ok
from tests.support.seeds import SEED, seeded
from tests.support.tools import ROOT, environment
from tests.web.browser import Person, chromium

pytestmark = pytest.mark.slow


def story(api, match):
    export = ok(api.get(f"/v1/matches/{match}/export"))
    events = [event for entry in export["entries"] for event in entry["events"]]
    return export["seed"], [event for event in events if event["type"].startswith("plaga.")]


def two_matches_against_a_bot(api, seed):
    ana = api.player()
    with seeded(seed):
        matches = [api.started(ana, bots=["easy"])["id"] for _ in range(2)]
    for match in matches:
        api.play(match, [ana], moves=4)
        ana.send(match, "resign")
    # The bot may or may not have moved again before she resigned.
    return [(seed, events[:20]) for seed, events in (story(api, each) for each in matches)]


def test_the_same_seed_gives_the_same_deals_and_bots_moves_on_any_node(
    api, start_server, database_url
):
    first, second = expected = two_matches_against_a_bot(api, "one")

    assert first != second
    assert two_matches_against_a_bot(api, "another")[0] not in expected
    assert two_matches_against_a_bot(api, "one") == expected
    with Node(database_url) as in_this_process:
        assert two_matches_against_a_bot(in_this_process, "one") == expected
    with Api(start_server(env={"PYTHONHASHSEED": 1}).url) as not_forked:
        assert two_matches_against_a_bot(not_forked, "one") == expected


def test_a_browser_adds_the_same_entropy_for_the_same_seed(api):
    def dealt(browser, seed):
        with seeded(seed):
            person = Person(browser, api.url).open("new/plaga/local").tap("Play").sees(".cover")
        [start] = person.posted("/commands")
        person.context.close()
        return start["command"]["entropy"]

    with chromium() as browser:
        assert dealt(browser, "one") == dealt(browser, "one") != dealt(browser, "another")


def test_a_failure_prints_the_seed_that_repeats_it(tmp_path):
    (tmp_path / "test_it.py").write_text(
        "from tests.support.startup.sitecustomize import draw\n"
        "def test_it(): raise ValueError(draw('match').random())"
    )
    command = [sys.executable, "-m", "pytest", "-q", "-p", "tests.support.seeds"]

    def failure(**seed):
        env = environment(PYTHONPATH=ROOT, PYTEST_DISABLE_PLUGIN_AUTOLOAD=1, **seed)
        printed = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)
        return re.search(rf"ValueError: (\S+).*{SEED}=(\d+) ", printed.stdout, re.DOTALL).groups()

    drawn, seed = failure()

    assert failure(**{SEED: seed}) == (drawn, seed)
