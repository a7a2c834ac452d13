"""Runs `tapete` as a fork of a process that has imported it, since importing takes seconds.

A fork is a process like any other, with its own session, environment, output and exit status.
"""

import atexit
import gc
import json
import os
import select
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module

# What a node imports only once it runs.
LATE_IMPORTS = ("app.server.run", "app.http.openapi.document", "app.database.private", "uvloop")


class Fork:
    """As much of `subprocess.Popen` as tests use."""

    def __init__(self, arguments, env, stdout, stderr):
        self.args, self.returncode = arguments, None
        self._line, theirs = socket.socketpair()
        with theirs:
            files = [each.fileno() for each in (theirs, stdout, stderr)]
            socket.send_fds(_parent(), [b"."], files)
        self._line.sendall(json.dumps([arguments, env]).encode() + b"\n")
        self.pid = _receive(self._line)

    def poll(self, seconds=0):
        if self.returncode is None and select.select([self._line], [], [], seconds)[0]:
            with self._line:
                self.returncode = _receive(self._line)
        return self.returncode

    def wait(self, timeout=None):
        if self.poll(timeout) is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _send(line, number):
    line.sendall(b"%12d" % number)


def _receive(line):
    return int(line.recv(12, socket.MSG_WAITALL))


@cache
def _parent():
    """The socket on which it takes orders. It ends when that closes."""
    # Late, so that the parent of the forks does not load pytest.
    from tests.support.tools import ROOT, environment

    ours, theirs = socket.socketpair()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-m", __name__, str(theirs.fileno())],
            env=environment(),
            cwd=ROOT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
            start_new_session=True,
        )
    atexit.register(lambda: (ours.close(), process.wait()))
    return ours


def _take_orders(orders):
    """Returns only in a fork, with its line to the test."""
    signal.signal(signal.SIGCHLD, lambda *_: os.waitpid(-1, os.WNOHANG))
    while files := socket.recv_fds(orders, 1, 3)[1]:
        if not os.fork():
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            orders.close()
            return files
        for file in files:
            os.close(file)
    os._exit(0)


def _become_the_command(line, stdout, stderr):
    line = socket.socket(fileno=line)
    with line.makefile("rb") as order:
        arguments, env = json.loads(order.readline())
    # Only a parent learns how a process ends, so one stays behind to tell the test.
    if pid := os.fork():
        try:
            _send(line, os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)
    os.setsid()
    with line:
        _send(line, os.getpid())
    for file, number in ((stdout, 1), (stderr, 2)):
        os.dup2(file, number)
        os.close(file)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments


if __name__ == "__main__":
    from app.cli import COMMANDS, main

    gc.disable()
    for name in (*(f"app.cli.{each.replace('-', '_')}" for each in COMMANDS), *LATE_IMPORTS):
        import_module(name)
    gc.freeze()
    gc.enable()
    _become_the_command(*_take_orders(socket.socket(fileno=int(sys.argv[1]))))
    main(prog_name="tapete")
