"""The `tapete` command as a real process."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.forking import Fork
from tests.support.tools import ROOT, environment, eventually

TAPETE = (sys.executable, "-m", "app.cli")
SERVING = re.compile(r"Tapete is serving at (http://\S+:(\d+))\n")
# As variables, so that a test's own flags win.
UNHURRIED = {"TAPETE_PORT": "0", "TAPETE_RATE_LIMITS": "off", "TAPETE_BOT_DELAY": "0"}
# So that no test can reach a real push service.
LOOPBACK = "http://127.0.0.1:*"


def tapete(*arguments, env=None, command=TAPETE, cwd=ROOT, timeout=120, **options):
    """Runs a command to its end, and gives its `returncode`, `stdout` and `stderr`."""
    with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
        process = _launch(command, arguments, env or {}, cwd, stdout, stderr, **options)
        try:
            status = process.wait(timeout)
        finally:
            process.kill()
            process.wait()
        stdout.seek(0), stderr.seek(0)
        return subprocess.CompletedProcess(process.args, status, stdout.read(), stderr.read())


def _launch(command, arguments, env, cwd, stdout, stderr, **options):
    arguments = [str(each) for each in arguments]
    read_at_start = any(name.startswith(("PYTHON", "LANG", "LC_")) for name in env)
    if (command, cwd) == (TAPETE, ROOT) and not (options or read_at_start):
        return Fork(arguments, environment(**env), stdout, stderr)
    return subprocess.Popen(
        [*command, *arguments],
        env=environment(**env),
        cwd=cwd,
        stdout=stdout,
        stderr=stderr,
        start_new_session=True,
        **{"stdin": subprocess.DEVNULL} | options,
    )


class Server:
    """`tapete serve` on a free port of the loopback, which it keeps when started again."""

    def __init__(self, *flags, database_url=None, env=None, command=TAPETE, cwd=ROOT, **options):
        self.database_url = database_url
        self.url = self.port = self.process = None
        self._command, self._arguments = command, ["serve", *flags]
        if database_url is not None:
            self._arguments += ["--database-url", database_url]
        env = UNHURRIED | {"TAPETE_PUSH_ORIGINS": LOOPBACK} | (env or {})
        self._options = {"env": env, "cwd": cwd, **options}
        self._scratch = tempfile.TemporaryDirectory(prefix="tapete-server-")
        self._stdout = Path(self._scratch.name, "stdout")
        self._stderr = Path(self._scratch.name, "stderr")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self.stop()
        finally:
            self._scratch.cleanup()

    @property
    def log(self):
        """All that it wrote to stderr, in every run."""
        return self._stderr.read_text(errors="replace")

    @property
    def output(self):
        """What it wrote to stdout in this run."""
        return self._stdout.read_text(errors="replace")

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def workers(self):
        found = []
        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process(self.process.pid).children():
                with suppress(psutil.NoSuchProcess):
                    found += [child] if "--multiprocessing-fork" in child.cmdline() else []
        return found

    def start(self):
        return self.launch().wait_until_serving()

    def launch(self):
        """Starts it without waiting, for tests of nodes that start together."""
        assert not self.is_running
        arguments = self._arguments + (["--port", self.port] if self.port else [])
        with self._stdout.open("w") as stdout, self._stderr.open("a") as stderr:
            self.process = _launch(
                self._command, arguments, stdout=stdout, stderr=stderr, **self._options
            )
        return self

    def wait_until_serving(self):
        def announcement():
            assert self.is_running, f"tapete serve ended with:\n{self.log}"
            return SERVING.search(self.output)

        found = eventually(announcement, seconds=90)
        self.url, self.port = found[1], int(found[2])
        return self

    def stop(self, seconds=20):
        """SIGTERM. Gives the exit status, and fails if it takes longer than `seconds`."""
        if self.process is None:
            return None
        self.process.terminate()
        try:
            return self.process.wait(seconds)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def kill(self):
        """SIGKILL, for its workers too."""
        if self.is_running:
            workers = self.workers
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            eventually(lambda: not any(map(is_working, workers)))  # Or they still have the port.


def is_working(process):
    """A process's first thread is a zombie while the others still hold its files."""
    try:
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.NoSuchProcess:
        return False
