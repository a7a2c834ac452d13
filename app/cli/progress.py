"""How far a long command has come, on standard error, so that its report stays clean."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

import click
from rich.console import Console
from rich.progress import track

T = TypeVar("T")


def tracked(things: Iterable[T], total: int | None, doing: str) -> Iterator[T]:
    """A bar on a terminal. A file or a pipe gets one line, at once."""
    console = Console(stderr=True)
    if console.is_terminal:
        yield from track(things, doing, total, console=console, transient=True)
    else:
        click.echo(f"{doing}...", err=True)
        yield from things
