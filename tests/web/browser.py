"""Real Chromium, and a person in front of it."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.tools import ROOT, missing, require

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# The loopback under a name that Chromium does not trust, like any address on a home network.
HOME_NETWORK = "tapete.test"
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1",
]
AXE = ROOT / "node_modules/axe-core/axe.min.js"
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    path = require("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


class Person:
    """One browser profile with one tab. `errors` gathers all that its console complains of."""

    def __init__(self, browser, url, device=PHONE, locale="en-GB"):
        self.url = url
        self.errors = []
        self.context = browser.new_context(locale=locale, reduced_motion="reduce", **device)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("console", self._note)
        self.context.on("weberror", lambda failure: self.errors.append(str(failure.error)))
        self.page = self.context.new_page()

    def _note(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    def open(self, path=""):
        self.page.goto(f"{self.url}/#/{path}")
        return self

    def become(self, player):
        """Takes on a player made through the API. Comes before `open`."""
        kept = json.dumps([{"id": player.id, "name": player.name, "token": player.token}])
        self.context.add_init_script(
            f"if (location.host) localStorage['tapete.players'] ??= {json.dumps(kept)}"
        )
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, name):
        self.button(name).click()

    def choose(self, game, way):
        self.page.get_by_role("region", name=game).get_by_role("link", name=way).click()

    @property
    def heading(self):
        return self.page.get_by_role("heading", level=1)

    @property
    def hand(self):
        return self.page.locator(".hand .card")

    @property
    def match(self):
        self.page.wait_for_url("**/#/match/*")
        return self.page.url.rsplit("/", 1)[1]

    @property
    def version(self):
        return int(self.page.locator(".match").get_attribute("data-version"))

    def sees_version(self, version):
        expect(self.page.locator(".match")).to_have_attribute("data-version", str(version))

    @contextmanager
    def expecting_errors(self, pattern):
        """Chromium itself logs each request that fails or is refused. Nothing else is let off."""
        before = len(self.errors)
        yield
        self.page.evaluate("0")  # Lets the console's last messages arrive.
        self.errors[before:] = [
            error
            for error in self.errors[before:]
            if not (error.startswith("Failed to load resource") and pattern in error)
        ]

    def check_screen(self):
        """Fails on a serious axe-core finding, or a page wider than the screen."""
        if not AXE.exists():
            missing("axe-core is missing: run `npm ci`")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
        serious = [
            (violation["id"], [node["html"] for node in violation["nodes"]])
            for violation in found
            if violation["impact"] in ("serious", "critical")
        ]
        assert serious == []
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"]
