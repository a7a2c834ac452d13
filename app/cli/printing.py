"""Standard output, whatever it is connected to."""

import os
import sys

import click
import msgspec

from domain.transcript.plain import plain


class CouldNotRun(click.ClickException):
    """Exit status 1 is kept for a fault that was found."""

    exit_code = 2


def say(text: str) -> None:
    """Prints even on a terminal whose encoding lacks a letter of somebody's name."""
    encoding = sys.stdout.encoding or "utf-8"
    write_line(text.encode(encoding, "backslashreplace").decode(encoding))


def say_json(document: object) -> None:
    """JSON is always UTF-8. What `plain` spells out, it spells as JSON's own escapes."""
    lines = msgspec.json.format(msgspec.json.encode(document)).decode().split("\n")
    write_line("\n".join(map(plain, lines)).encode())


def write_line(line: str | bytes) -> None:
    try:
        click.echo(line, file=sys.stdout)
    except OSError as error:
        # What is left in the buffer would fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader such as `head` may stop early. The work and its exit status go on without it.
        if not isinstance(error, BrokenPipeError):
            raise CouldNotRun(f"The output cannot be written: {error.strerror}.") from None
