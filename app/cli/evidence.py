"""What `verify`, `replay` and `audit` share: reading a file, and printing a verdict."""

from collections.abc import Callable
from typing import TypeVar

import click

from app.cli.printing import CouldNotRun, say
from domain.audit.documents import Unreadable
from domain.audit.files import LARGEST_FILE
from domain.audit.formats import Check, Verdict
from domain.refusals import InvalidInput
from domain.transcript.plain import plain

T = TypeVar("T")

_OUTCOMES = {True: ("proven", "green"), False: ("FAILED", "red"), None: ("not proven", "yellow")}


class UnreadableInput(CouldNotRun):
    def __init__(self, source: str, cause: str) -> None:
        super().__init__(plain(f"{'standard input' if source == '-' else source}: {cause}"))


def read_file(path: str, reader: Callable[[bytes], T], limit: int = LARGEST_FILE) -> T:
    """`-` is standard input. One byte past the limit is enough to refuse an endless file."""
    try:
        with click.open_file(path, "rb") as file:
            return reader(file.read(limit + 1))
    except OSError as error:
        raise UnreadableInput(path, error.strerror or "cannot be read") from None
    except (Unreadable, InvalidInput) as error:
        raise UnreadableInput(path, str(error)) from None
    except MemoryError:
        raise UnreadableInput(path, "too large for this computer's memory") from None


def report(verdict: Verdict, subject: str) -> None:
    say(plain(subject) + "\n")
    for check in verdict.checks:
        outcome, colour = _OUTCOMES[check.ok]
        say(f"  {click.style(outcome.ljust(10), fg=colour)}  {check.name:<10}  {finding(check)}")
    say("\n" + _conclusion(verdict))


def finding(check: Check) -> str:
    return check.detail if check.version is None else f"At version {check.version}: {check.detail}"


def _conclusion(verdict: Verdict) -> str:
    proven = sum(check.ok is True for check in verdict.checks)
    unproven, failed = _named(verdict, None), _named(verdict, False)
    counts = f"Proven: {proven}. Not proven: {unproven}. Failed: {failed}."
    versions = [check.version for check in verdict.checks if check.version is not None]
    first = f" The first entry at fault is version {min(versions)}." if versions else ""
    return f"{'VALID' if verdict.valid else 'INVALID'}. {counts}{first}"


def _named(verdict: Verdict, ok: bool | None) -> str:
    names = [check.name for check in verdict.checks if check.ok is ok]
    return f"{len(names)} ({', '.join(names)})" if names else "0"
