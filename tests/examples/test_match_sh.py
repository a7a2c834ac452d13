import re

import pytest

from domain.installed import REGISTRY
from tests.support.tools import require


@pytest.fixture(autouse=True)
def tools():
    require("curl"), require("jq")


@pytest.mark.parametrize("game", [game.id for game in REGISTRY])
def test_it_plays_a_whole_match_and_audits_it(api, example, game):
    script = example("match.sh", api.url, game)

    assert script.ending() == (0, "")
    *story, verdict = script.lines
    match = re.fullmatch(r"Match (\S+) is valid: true", verdict)[1]
    view = api.view(match)
    assert (view["game"], view["status"]) == (game, "finished")
    assert api.checks(match)["deal"] is True
    assert story == api.get(f"/v1/matches/{match}/transcript").text.splitlines()


def test_it_stops_at_a_refusal_and_shows_it(api, example):
    status, complaint = example("match.sh", api.url, "chess").ending()

    assert status == 1
    assert '"code":"game_not_found"' in complaint
