"""The system's Firefox, driven by WebDriver BiDi. Playwright drives only a build of its own."""

import json
import re
import subprocess
from contextlib import closing, contextmanager
from itertools import count

import websocket

from tests.support.tools import eventually, require
from tests.web.browser import PATIENCE_MS, STEADY_TIME, UNTIL, seeding_script

# No name resolves, so nothing that Firefox asks for can leave this computer.
PREFERENCES = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'
CENTRE = """(selector) => {
  const control = document.querySelector(selector);
  if (!control) return null;
  control.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
}"""


@contextmanager
def firefox(profile):
    (profile / "user.js").write_text(PREFERENCES)
    log = profile / "stderr"
    command = [require("firefox-esr"), "--headless", "--no-remote", "--profile", profile]
    with log.open("w") as stderr:
        process = subprocess.Popen([*command, "--remote-debugging-port=0"], stderr=stderr)
    try:
        address = eventually(lambda: re.search(r"ws://\S+(?=\n)", log.read_text()), seconds=90)[0]
        connection = websocket.create_connection(
            f"{address}/session", timeout=90, suppress_origin=True, http_no_proxy=["127.0.0.1"]
        )
        with closing(connection):
            yield Tab(connection)
    finally:
        process.terminate()
        process.wait()


class Tab:
    """`errors` gathers all that its console complains of."""

    def __init__(self, connection):
        self.errors = []
        self._connection, self._ids = connection, count(1)
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._ask("script.addPreloadScript", functionDeclaration=f"() => {STEADY_TIME}")
        self._tab = {"context": self._ask("browsingContext.create", type="tab")["context"]}

    def _ask(self, method, **params):
        self._connection.send(
            json.dumps({"id": next(self._ids), "method": method, "params": params})
        )
        while (message := json.loads(self._connection.recv()))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self._ask("browsingContext.navigate", url=url, wait="complete", **self._tab)
        self.call(f"() => {{ sessionStorage.clear(); {seeding_script()} }}", None)

    def call(self, function, argument):
        script = (
            f"(async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null))()"
        )
        answer = self._ask(
            "script.evaluate", expression=script, target=self._tab, awaitPromise=True
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def sees(self, selector):
        self.call(UNTIL, [selector, PATIENCE_MS])

    def click(self, selector, hold_ms=0):
        """Does nothing if the control has gone meanwhile."""
        if not (centre := self.call(CENTRE, selector)):
            return
        steps = [
            {"type": "pointerMove", **centre},
            {"type": "pointerDown", "button": 0},
            {"type": "pause", "duration": hold_ms},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._ask("input.performActions", actions=[mouse], **self._tab)
