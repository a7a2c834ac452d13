"""Real Chromium, and a person in front of it."""

import json
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.support.startup.sitecustomize import draw
from tests.support.tools import ROOT, eventually, missing, require

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
TINY = PHONE | {"viewport": {"width": 320, "height": 460}}
SMALL = PHONE | {"viewport": {"width": 375, "height": 553}}
TALLER = PHONE | {"viewport": {"width": 375, "height": 600}}
SIDEWAYS = PHONE | {"viewport": {"width": 568, "height": 320}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# The loopback under a name that Chromium does not trust, like any address on a home network.
HOME_NETWORK = "tapete.test"
# Each profile would load two pages for its address bar. Naming those replaces Playwright's own
# list, so the features that reach for the network are named again.
UNWANTED = [
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "AimEnabled",
    "HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
    "SpareRendererForSitePerProcess",
]
FLAGS = [
    f"--disable-features={','.join(UNWANTED)}",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    # No other name resolves, so nothing that a page asks for can leave this computer.
    f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
AXE = ROOT / "node_modules/axe-core/axe.min.js"
PATIENCE_MS = 30_000
# Playwright's own waits poll ever more slowly, which adds up over a match. This one is told.
UNTIL = """([selector, patience]) => new Promise((resolve, reject) => {
  const look = () => document.querySelector(selector) && (watcher.disconnect(), resolve());
  const watcher = new MutationObserver(look);
  watcher.observe(document, { subtree: true, childList: true, attributes: true });
  setTimeout(() => reject(new Error(`No ${selector} in:\\n${document.body.innerText}`)), patience);
  look();
})"""
# The client ignores taps while it waits for an answer, and on what has only just appeared.
READY = "html:not([data-settling]):has(h1):not(:has([data-busy]))"
# The pauses round a tap are skipped, and what stays up for seconds stays until `let_time_pass`.
# So a whole match is quick, and a slow machine misses nothing. Pauses between tries are a tenth.
STEADY_TIME = f"""{{
  const schedule = setTimeout;
  window.heldTimers = [];
  window.setTimeout = (action, delay) =>
    delay > 3000 && delay < {PATIENCE_MS}
      ? -heldTimers.push(action)
      : schedule(action, delay <= 700 ? 0 : delay >= 1000 && delay <= 3000 ? delay / 10 : delay);
}}"""
# What the client adds to a deal follows from the test's seed. Its idempotency keys stay random.
SEEDED_ENTROPY = """(seed) => {
  const random = crypto.getRandomValues.bind(crypto);
  const next = () => (sessionStorage.seed = ((sessionStorage.seed ?? seed) * 48271) % 2147483647);
  crypto.getRandomValues = (bytes) =>
    /entropy/i.test(new Error().stack) ? Object.assign(bytes, bytes.map(next)) : random(bytes);
}"""
# Each of axe-core's rules has one impact, so the lesser ones need not run.
SERIOUS_FINDINGS = """async () => {
  const skipped = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
  const rules = Object.fromEntries(skipped.map(({ id }) => [id, { enabled: false }]));
  return (await axe.run({ rules, resultTypes: ["violations"], preload: false })).violations;
}"""
# Of users' texts, those that have become markup, can turn what is round them, or leave their box.
ASTRAY = r"""(all) => all.filter((each) => {
  const [own, box] = [each, each.parentElement].map((it) => it.getBoundingClientRect());
  const { display, overflow } = getComputedStyle(each);
  const isLoose = display === "inline" || overflow !== "hidden";
  const isOut = own.left < box.left - 1 || own.right > Math.min(box.right, innerWidth) + 1;
  return each.children.length || /\p{Bidi_Control}/u.test(each.textContent) || isLoose || isOut;
}).map((each) => each.outerHTML)"""
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
HAS_A_RECEIPT = "() => JSON.stringify(localStorage).includes('signed_at')"
STORAGE_CHANGED = "dispatchEvent(new StorageEvent('storage'))"

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    path = require("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


def seeding_script():
    return f"({SEEDED_ENTROPY})({_new_seed()})"


def _new_seed():
    return draw("browser").randrange(1, 2**31 - 1)


class Person:
    """One browser profile with one tab. `errors` gathers all that its console complains of."""

    def __init__(self, browser, url, device=PHONE, locale="en-GB", real_time=False, **more):
        self.url = url
        self.errors = []
        self.requests = []
        settings = {"locale": locale, "reduced_motion": "reduce", **device, **more}
        self.context = browser.new_context(**settings)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("console", self._note)
        self.context.on("weberror", lambda failure: self.errors.append(str(failure.error)))
        self.context.on("request", lambda request: self.requests.append(request))
        self.context.add_init_script(seeding_script())
        if not real_time:
            self.context.add_init_script(STEADY_TIME)
        self.page = self.context.new_page()

    def _note(self, message):
        # That there is no rematch, or no seek left to drop, is learnt from a 404.
        absent = "404" in message.text and re.search("/rematch|/seeks/", message.location["url"])
        if message.type == "error" and not absent:
            self.errors.append(message.text)

    def become(self, player):
        """Takes on a player made through the API. Comes before `open`."""
        kept = json.dumps([{"id": player.id, "name": player.name, "token": player.token}])
        keep = f"localStorage['tapete.players'] ??= {json.dumps(kept)}"
        if self.page.url == "about:blank":
            self.context.add_init_script(f"if (location.host) {keep}")
        else:
            self.page.evaluate(f"{keep}; {STORAGE_CHANGED}")
        return self

    def walk_away(self):
        """Leaves the client loaded and idle, for `start_afresh`."""
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.evaluate(f"localStorage.clear(); {STORAGE_CHANGED}")
        return self.open("idle")

    def start_afresh(self):
        self.page.evaluate("localStorage.clear(); heldTimers.length = 0")
        self.page.evaluate(f"sessionStorage.seed = {_new_seed()}")
        self.errors, self.requests = [], []
        return self

    def open(self, path=""):
        return self.follow(f"{self.url}/#/{path}")

    def follow(self, link):
        # Only the hash may change, and the last screen must not be taken for the next.
        self.page.evaluate("document.querySelector('h1')?.classList.add('left')")
        self.page.goto(link)
        return self.sees("h1:not(.left)")

    def reload(self):
        self.page.reload()
        return self.sees(READY)

    def sit(self, view):
        return self.open(f"match/{view['id']}").sees_version(view["version"])

    def sees(self, selector):
        self.page.evaluate(UNTIL, [selector, PATIENCE_MS])
        return self

    def sees_version(self, version):
        return self.sees(f'.match[data-version="{version}"]')

    def let_time_pass(self):
        self.page.evaluate("heldTimers.splice(0).forEach((action) => action())")

    def sees_in_time(self, selector):
        """For what only a timer brings."""
        try:
            eventually(lambda: self.let_time_pass() or self.page.locator(selector).count())
        except AssertionError as late:
            late.add_note(f"No {selector} in:\n{self.page.inner_text('body')[:500]}")
            raise
        return self

    def text(self, words):
        return self.page.get_by_text(words).first

    def reads(self, words):
        expect(self.text(words)).to_be_visible()
        return self

    def hide(self, hidden=True):
        """As when another tab or app comes to the front."""
        self.page.evaluate(SET_HIDDEN, hidden)
        return self

    def resize(self, device):
        self.page.set_viewport_size(device["viewport"])
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def click(self, control):
        """Takes a selector or a locator, and waits for what the click sets off."""
        self.sees(READY)
        (self.page.locator(control) if isinstance(control, str) else control).click()
        return self.sees(READY)

    def tap(self, name):
        return self.click(self.button(name))

    def download(self):
        with self.page.expect_download() as download:
            self.tap("Download")
        return json.loads(download.value.path().read_bytes())

    def hold(self, control=".hold.primary"):
        """Keeps a button of the cover down until the cover lifts."""
        self.sees(READY).page.locator(control).hover()
        self.page.mouse.down()
        self.sees(".dock:not(:has(.cover))").page.mouse.up()
        return self.sees(READY)

    def press(self, key):
        self.sees(READY).page.keyboard.press(key)
        return self.sees(READY)

    def pick(self, view, card):
        return self.click(self.hand.nth(view["table"]["hand"].index(card)))

    def visit(self, name):
        """Follows a link to another screen."""
        self.page.evaluate("document.querySelector('h1').classList.add('left')")
        self.click(self.page.get_by_role("link", name=name).first)
        return self.sees("h1:not(.left)")

    def choose(self, game, way):
        box = self.page.get_by_role("region", name=game.upper())
        return self.click(box.get_by_role("link", name=way)).sees("form.paper")

    def fill(self, label, text):
        self.page.get_by_label(label).fill(text)
        return self

    @property
    def heading(self):
        return self.page.get_by_role("heading", level=1)

    @property
    def story(self):
        return self.page.get_by_role("log").and_(self.page.locator(".story"))

    @property
    def notice(self):
        return self.page.locator(".notices").get_by_role("alert")

    @property
    def call(self):
        return self.page.locator(".call")

    @property
    def hand(self):
        return self.page.locator(".hand .card")

    @property
    def match(self):
        return self.sees(".match, .lobby").page.evaluate("location.hash").split("/")[2]

    @property
    def version(self):
        return int(self.page.locator(".match").get_attribute("data-version"))

    def posted(self, ending):
        """The bodies sent so far to the addresses with this ending."""
        posts = [request for request in self.requests if request.method == "POST"]
        return [each.post_data_json for each in posts if urlsplit(each.url).path.endswith(ending)]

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

    def faults_on_screen(self):
        """axe-core's serious findings, and a page wider than the screen."""
        if not AXE.exists():
            missing("axe-core is missing: run `npm ci`")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = self.page.evaluate(SERIOUS_FINDINGS)
        faults = [
            (violation["id"], [node["html"] for node in violation["nodes"]])
            for violation in found
            if violation["impact"] in ("serious", "critical")
        ]
        return faults + self.overflow()

    def overflow(self):
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return [("too wide", width)] * (width > self.page.viewport_size["width"])
