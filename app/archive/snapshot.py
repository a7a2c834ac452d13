"""All that a server showed in one run but the exports, as files of JSON Lines."""

import json
import os
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args

import msgspec
from msgspec import Meta

from domain.audit.documents import Unreadable, parse, typed
from domain.audit.files import LARGEST_FILE
from domain.instants import Instant
from domain.values import Value

T = TypeVar("T")

Name = Literal[
    "keys",
    "feed",
    "receipts",
    "summaries",
    "tournaments",
    "tournament_events",
    "ratings",
    "profiles",
]
NAMES: tuple[Name, ...] = get_args(Name)
MANIFEST = "archive.json"


class Moment(Value, frozen=True):
    """When a run began. Whatever had happened by then must show in the standings and ratings."""

    position: int
    at: Instant


class Manifest(Value, frozen=True):
    format: Literal["tapete-archive/1"] = "tapete-archive/1"
    # `None` while the files are not those of one whole run.
    as_of: Moment | None = None
    # If the last run was not taken in, the folder of `faults` that has it.
    disputed: Annotated[str, Meta(pattern=r"^[0-9a-f]{12}\Z")] | None = None


class Snapshot:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, name: Name) -> Path:
        return self.folder / f"{name}.jsonl"

    def documents(self, name: Name) -> Iterator[dict[str, Any]]:
        return self.read(name, dict[str, Any])

    def read(self, name: Name, shape: type[T]) -> Iterator[T]:
        for number, (_, line) in enumerate(lines_of(self.path(name)), 1):
            with naming(f"{name}.jsonl, line {number}"):
                value = typed(parse(line), shape)
            yield value

    @contextmanager
    def writing(self, name: Name) -> Iterator[Callable[[object], object]]:
        with self.path(name).open("ab") as file:
            yield lambda document: file.write(as_line(document))
            file.flush()
            os.fsync(file.fileno())

    @property
    def manifest(self) -> Manifest:
        with naming(MANIFEST):
            return typed(parse((self.folder / MANIFEST).read_bytes()), Manifest)

    @manifest.setter
    def manifest(self, manifest: Manifest) -> None:
        with replacing(self.folder / MANIFEST) as write:
            write(as_line(manifest))


def as_line(document: object) -> bytes:
    """In ASCII, so that no reader takes a character of a name for the end of a line."""
    return json.dumps(msgspec.to_builtins(document), separators=(",", ":")).encode() + b"\n"


def lines_of(path: Path) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, with its offset. A file that is not there has none."""
    if not path.exists():
        return
    with path.open("rb") as file:
        offset = 0
        for line in iter(partial(file.readline, LARGEST_FILE), b""):
            if line.removeprefix(BOM_UTF8).strip():
                yield offset, line
            offset += len(line)


@contextmanager
def replacing(path: Path) -> Iterator[Callable[[bytes], object]]:
    """Whenever the run is cut short, the file is whole: the old one, or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f".{path.name}.part")
    with part.open("wb") as file:
        yield file.write
        file.flush()
        os.fsync(file.fileno())
    part.replace(path)


@contextmanager
def naming(source: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise Unreadable(f"{source}: {error}") from None
