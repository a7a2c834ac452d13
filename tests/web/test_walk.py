"""Two people tap at random, and lose their tab and their signal. The page must keep to the truth.

The walk knows only the words on the buttons, so it holds for any design of the screens.
"""

from contextlib import ExitStack, suppress

import pytest
from playwright.sync_api import Error as BrowserError

from tests.competition.helpers import Cup
from tests.matchmaking.helpers import invitations, seeks
from tests.support.api import OVER, Api, ok
from tests.support.startup.sitecustomize import draw
from tests.support.tools import eventually
from tests.web.browser import SMALL, Person
from tests.web.network import network_to

STEPS = 45
# By how much each is preferred. Those that lead on are likelier than those that back out.
ASKS_FOR_A_MATCH = {"Challenge": 8, "Rematch": 8, "Play again": 8, "Open a new room": 1}
BUTTONS = ASKS_FOR_A_MATCH | {
    **dict.fromkeys(("Accept", "Look for a rival", "Start", "Come back for the next round"), 8),
    **dict.fromkeys(("Go to it", "See it", "Look again", "Play a stranger", "Standings"), 3),
    **dict.fromkeys(("Resign", "Yes, resign", "Yes, give it up", "Yes, withdraw"), 4),
    **dict.fromkeys(("Cancel", "Stop looking", "Decline", "Call it off", "Leave the room"), 1),
    **dict.fromkeys(("Give up this match", "Withdraw", "Go back", "Keep playing"), 1),
}
CONTROLS = "dialog[open] :is(button, a), main:not(:has(dialog[open])) :is(button, a)"
OFFERED = """(all) => all.map((each) =>
  each.checkVisibility() && each.ariaDisabled !== "true" ? each.textContent.trim() : "")"""
# In one step, so that the tap is known to be on what was read.
TAP = """([controls, name]) => {
  const found = [...document.querySelectorAll(controls)];
  const control = found.find((each) => each.checkVisibility() && each.textContent.trim() === name);
  control?.click();
  return control && (control.dataset.about ?? "");
}"""
SCREEN = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const buttons = (name) => all("button").filter((each) => each.textContent.trim() === name);
  return {
    address: location.hash,
    count: Number(document.querySelector(".count")?.textContent ?? 0),
    version: Number(document.querySelector(".match")?.dataset.version ?? 0),
    lobby: all(".lobby").length > 0,
    offers: buttons("Accept").map((each) => each.dataset.about),
    looking: /Looking for a rival/.test(document.body.textContent),
    told: all(".call, .matches a").length > 0,
    next: document.querySelector("a.onward")?.hash.split("/").pop() ?? null,
  };
}"""


class Walker:
    def __init__(self, browser, network, player, chance):
        self.network, self.player, self.chance = network, player, chance
        self.person = Person(browser, network.url, SMALL).become(player)
        self.page, self.hidden = self.person.page, False
        self.accepted, self.asked_for = set(), 0

    def step(self, scene):
        if self.hidden or self.network.down:
            if self.chance.random() < 0.6:
                return self.come_back()
            if self.hidden:
                return "wait"
        ways = {self.tap: 14, self.go_elsewhere: 1.5, self.go_back: 1, self.hide: 1}
        ways |= {self.lose_signal: 1, self.reload: 0 if self.network.down else 1}
        return self.chance.choices(list(ways), list(ways.values()))[0](scene)

    def tap(self, scene):
        self.page.wait_for_selector("html:not([data-settling])")
        offered = self.page.locator(CONTROLS).evaluate_all(OFFERED)
        weights = {name: BUTTONS[name] for name in offered if name in BUTTONS} | {None: 1}
        [name] = self.chance.choices(list(weights), list(weights.values()))
        if not name:
            return self.go(scene)
        about = self.page.evaluate(TAP, [CONTROLS, name])
        self.asked_for += name in ASKS_FOR_A_MATCH
        self.accepted.update([about] * (name == "Accept"))
        return name

    def go(self, path):
        self.page.evaluate("(path) => (location.hash = `/${path}`)", path)
        return f"go to {path}"

    def go_elsewhere(self, _):
        return self.go(self.chance.choice(["rules/plaga", "matches", "leaderboard", "me"]))

    def go_back(self, _):
        self.page.evaluate("navigation.currentEntry.index > 1 && history.back()")
        return "Back"

    def reload(self, _):
        self.person.reload()
        return "reload"

    def hide(self, _):
        self.hidden = True
        self.person.hide()
        return "hide"

    def lose_signal(self, _):
        self.network.down = True
        return "lose signal"

    def come_back(self):
        self.hidden = self.network.down = False
        self.person.hide(False)
        return "come back"

    def matches(self):
        listed = ok(self.player.get("/v1/players/me/matches", limit=200))["items"]
        return [each for each in listed if each["my_seats"]]

    def unwanted(self):
        """The matches that it sits in and never asked for. The server's need an Accept."""
        rest = [each for each in self.matches() if each["id"] not in self.accepted]
        arranged = [each["id"] for each in rest if each["rated"] or each["tournament_id"]]
        return arranged or [each["id"] for each in rest][self.asked_for :]

    def untruths(self):
        """What the screen says and the server does not, or the server has and the screen lacks."""
        screen, matches = self.page.evaluate(SCREEN), self.matches()
        invited = {each["id"] for each in invitations(self.player)}
        turns = {each["id"] for each in matches if {*each["my_seats"]} & {*each["awaiting"]}}
        seeking = bool(seeks(self.player))
        here = next((each for each in matches if each["id"] in screen["address"]), {})
        elsewhere = (invited | turns) - {here.get("id")} - {*screen["offers"]}
        in_lobby, dealt = here.get("status") == "lobby", bool(here.get("started_at"))
        # A match that is over offers its rematch in its own way.
        is_told = screen["told"] or here.get("status") in OVER
        # "Next match" stands for the turns elsewhere, and for no invitation.
        is_told |= screen["next"] in elsewhere and elsewhere <= turns
        holds = {
            "the count of what waits": screen["count"] == len(invited) + len(turns),
            "an invitation that is not open": {*screen["offers"]} <= invited,
            "a seek that is not there": seeking or not screen["looking"],
            "a seek that it hides": not seeking or screen["looking"] or screen["told"],
            "nothing of what waits elsewhere": not elsewhere or is_told,
            "the lobby": not here or screen["lobby"] == in_lobby,
            "the table": not dealt or screen["version"] == here["version"],
        }
        return [what for what, does in holds.items() if not does]

    def settle(self):
        found = []

        def agrees():
            found[:] = self.untruths()
            if found:
                self.person.let_time_pass()
                self.page.wait_for_timeout(250)
            return not found

        with suppress(AssertionError):
            eventually(agrees, seconds=25)
        return found


def seeking(*_):
    return ["seek/plaga"] * 2


def challenges(ana, beto):
    return [f"player/{beto.player.id}", f"player/{ana.player.id}"]


def rematches(ana, beto):
    lobby = beto.player.join(ana.player.create()["code"])
    ana.player.start(lobby["id"])
    ana.player.command(lobby["id"], "resign")
    for each in (ana, beto):
        each.accepted.add(lobby["id"])
    return [f"match/{lobby['id']}"] * 2


def a_tournament(ana, beto):
    cup = Cup(ana.player, ana.player, beto.player, format="swiss", rounds=12).start()
    return [f"tournament/{cup.id}"] * 2


@pytest.mark.slow
@pytest.mark.parametrize("begin", [seeking, challenges, rematches, a_tournament])
def test_the_screen_agrees_with_the_server_and_nobody_sits_unasked(browser, start_server, begin):
    server, chance, story = start_server(), draw("walk"), []
    with ExitStack() as stack:
        players = stack.enter_context(Api(server.url)).players(2)
        networks = [stack.enter_context(network_to(server)) for _ in players]
        walkers = [Walker(browser, *each, chance) for each in zip(networks, players, strict=True)]
        scenes = dict(zip(walkers, begin(*walkers), strict=True))
        for walker, scene in scenes.items():
            stack.callback(walker.person.context.close)
            walker.person.open().open(scene)

        def has_played():
            return any(walker.matches() for walker in walkers)

        while len(story) < STEPS or not has_played():
            if story and len(story) % STEPS == 0:
                # It may have led nowhere, as a tournament does that both leave before it begins.
                scenes = dict(zip(walkers, begin(*walkers), strict=True))
            walker = chance.choice(walkers)
            # A reload may cut short what was being asked of the page.
            with suppress(BrowserError):
                story.append(f"{walker.player.name}: {walker.step(scenes[walker])}")
            walker.page.wait_for_timeout(120)
            for each in walkers:
                if not (each.hidden or each.network.down):
                    assert each.settle() == [], f"{each.player.name} after {story}"
                assert each.unwanted() == [], f"{each.player.name} after {story}"
            assert len(story) < 10 * STEPS, story

        errors = [error for walker in walkers for error in walker.person.errors]
        assert [each for each in errors if not each.startswith("Failed to load resource")] == []
