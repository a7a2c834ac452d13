import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.server import environment
from tests.support.tools import ROOT, require


def command_for(name):
    return [require("node") if name.endswith(".mjs") else sys.executable, ROOT / "examples" / name]


class Running:
    """An example as a process. Its output goes to files, so it never waits for a reader."""

    def __init__(self, command, variables, folder):
        self._stdout, self._stderr = folder / "stdout", folder / "stderr"
        with self._stdout.open("w") as stdout, self._stderr.open("w") as stderr:
            self.process = subprocess.Popen(
                command,
                cwd=ROOT,
                env=environment(no_proxy="*", **variables),
                stdout=stdout,
                stderr=stderr,
            )

    @property
    def lines(self):
        """Those that it has finished."""
        return self._stdout.read_text("utf-8").split("\n")[:-1]

    def ending(self):
        """Its exit status, and what it wrote to stderr."""
        return self.process.wait(240), self._stderr.read_text("utf-8")

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def example(tmp_path_factory):
    with ExitStack() as started:

        def start(name, *arguments, **variables):
            running = Running(
                [*command_for(name), *arguments], variables, tmp_path_factory.mktemp("run")
            )
            started.callback(running.kill)
            return running

        yield start
