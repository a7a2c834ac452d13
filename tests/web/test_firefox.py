"""Firefox plays a match of each game, by clicking."""

import pytest

from tests.web.browser import READY
from tests.web.firefox import firefox
from tests.web.playing import CONTINUE

OVER, HOLD = ".aftermath", ".hold.primary"
# A player who clicks the first of these that is there makes every move of either game.
CLICKS = [
    OVER,
    CONTINUE,
    HOLD,
    ".mine ~ .dock .moves button",
    ".own .target",
    ".holding .primary:not([data-off])",
    ".holding:has(.primary) .card",
    ".mine ~ .dock .hand :is(.crop, .remedy):not(.idle)",
    ".mine ~ .dock .holding .stack button",
]
FIRST_THERE = "(selectors) => selectors.find((each) => document.querySelector(each))"


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as opened:
        yield opened


@pytest.mark.parametrize(
    ("game", "way", "ending"), [("plaga", "local", "harvest"), ("cazador", "bot", "knockout")]
)
def test_firefox_plays_a_match_and_audits_it(tab, server, api, game, way, ending):
    tab.open(f"{server.url}/#/new/{game}/{way}")
    tab.sees(f"{READY} form .lid.{game}")
    tab.click("form .primary")

    for _ in range(2_000):
        tab.sees(f"{READY} :is({', '.join(CLICKS)})")
        if (control := tab.call(FIRST_THERE, CLICKS)) == OVER:
            break
        if control:
            tab.click(control, hold_ms=30 if control == HOLD else 0)

    assert (
        api.view(tab.call("(part) => location.hash.split('/')[part]", 2))["result"]["reason"]
        == ending
    )
    tab.sees(READY)
    tab.click(".aftermath > .row > button:nth-of-type(3)")
    tab.sees("dialog[open]:has(.verdict.passed) [data-check=signature] .here")
    assert tab.errors == []
