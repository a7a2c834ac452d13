"""What `verify`, `replay`, `audit` and `archive` share: reading a file, and printing a verdict."""

import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn, TypeVar

import click

from app.cli.printing import CouldNotRun, say, say_json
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
    with reading(path), click.open_file(path, "rb") as file:
        return reader(file.read(limit + 1))


@contextmanager
def reading(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnreadableInput(path, error.strerror or "cannot be read") from None
    except (Unreadable, InvalidInput, sqlite3.Error) as error:
        raise UnreadableInput(path, str(error)) from None
    except MemoryError:
        raise UnreadableInput(path, "too large for this computer's memory") from None


def conclude(
    verdict: Verdict, subject: str, incomplete: bool = False, *, as_json: bool = False
) -> NoReturn:
    """With `incomplete`, finding no fault is no success."""
    if as_json:
        say_json(verdict)
    else:
        report(verdict, subject)
    if incomplete and verdict.valid:
        raise CouldNotRun(
            "Not all could be checked: install what is named above, and run it again."
        )
    sys.exit(0 if verdict.valid else 1)


def report(verdict: Verdict, subject: str) -> None:
    say(plain(subject) + "\n")
    width = max(len(check.name) for check in verdict.checks)
    for check in verdict.checks:
        outcome, colour = _OUTCOMES[check.ok]
        name = check.name.ljust(width)
        say(f"  {click.style(outcome.ljust(10), fg=colour)}  {name}  {finding(check)}")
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
    return f"{len(names)} ({', '.join(dict.fromkeys(names))})" if names else "0"
