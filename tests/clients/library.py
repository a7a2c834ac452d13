"""Either library in a process of its own, driven call by call, so that one test serves both."""

import json
import subprocess
import sys
import threading
from concurrent.futures import Future
from functools import partial
from itertools import count
from pathlib import Path

from tests.support.server import tapete
from tests.support.tools import ROOT, environment, node


class Problem(Exception):
    def __init__(self, fields):
        super().__init__(f"{fields['code']}: {fields.get('detail')}")
        vars(self).update(fields)


class Call(Future):
    def answer(self):
        return self.result(90)


class Remote:
    """An object of the library's. `it.play(…)` waits, and `it.begin("play", …)` does not."""

    def __init__(self, library, handle, fields):
        self._library, self._handle = library, handle
        vars(self).update(fields)

    def begin(self, call, *args, **options):
        return self._library.ask(on=self._handle, call=call, args=args, options=options)

    def __getattr__(self, call):
        return lambda *args, **options: self.begin(call, *args, **options).answer()

    def __iter__(self):
        return iter(self.next, None)


class Library:
    def __init__(self, language):
        here = Path(__file__).parent
        self._command = {
            "javascript": lambda: [*node(), here / "puppet.mjs"],
            "python": lambda: [sys.executable, "-m", "tests.clients.puppet"],
        }[language]()
        self._calls, self._numbers = {}, count(1)
        self.connect = Remote(self, 0, {}).connect
        self.fill = Remote(self, 0, {}).fill
        self.begin = Remote(self, 0, {}).begin
        self._start()

    def _start(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._process = subprocess.Popen(
            self._command, cwd=ROOT, env=environment(no_proxy="*"), **pipes
        )
        threading.Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()

    def kill(self):
        self._process.kill()
        self._process.wait()

    def restart(self):
        self.kill()
        self._start()

    def ask(self, **order):
        number = next(self._numbers)
        self._calls[number] = call = Call()
        call.abort = partial(self._send, cancel=number)
        self._send(number=number, **order)
        return call

    def _send(self, **order):
        print(json.dumps(order, default=str), file=self._process.stdin, flush=True)

    def _listen(self, answers):
        for said in map(json.loads, answers):
            call = self._calls.pop(said["number"])
            if "problem" in said:
                call.set_exception(Problem(said["problem"]))
            elif "handle" in said:
                call.set_result(Remote(self, said["handle"], said["fields"]))
            else:
                call.set_result(said["value"])


def checks_of(evidence, folder):
    """What `tapete verify` makes of it, by name."""
    (file := folder / "evidence.json").write_text(json.dumps(evidence))
    verdict = json.loads(tapete("verify", file, "--json").stdout)
    return {check["name"]: check["ok"] for check in verdict["checks"]}
