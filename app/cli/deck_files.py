"""From files to the options that the server would settle. A fault names its file."""

import re
from collections.abc import Sequence
from typing import Any

import click

from app.cli.evidence import UnreadableInput, read_file
from domain.audit.documents import Unreadable
from domain.games.cazador import CAZADOR
from domain.games.cazador.options import MOST_EXPANSIONS, CazadorOptions
from domain.match.decide import settle_options
from domain.reading import convert, read_json
from domain.refusals import InvalidInput

# Several times the largest deck, however it is indented or encoded.
LARGEST_FILE = 4 * 2**20
BUILT_IN = "built-in"

_PART = re.compile(r"options\.(?:deck|expansions\[(\d+)\])\.?")

File = tuple[str, dict[str, Any]]


def read_options(deck_path: str, expansion_paths: Sequence[str]) -> CazadorOptions:
    if deck_path == BUILT_IN:
        return _settled(None, [*map(_read, expansion_paths)])
    first, *rest = files = [*map(_read, (deck_path, *expansion_paths))]
    # Any other file may be a deck with a mistake in it, which must not pass as an expansion.
    if first[1].get("rompepelotas") and "characters" not in first[1]:
        return _settled(None, files)
    try:
        return _settled(first, rest)
    except UnreadableInput as error:
        if not _fit_the_built_in_deck(files):
            raise
        advice = f"If it is an expansion, put `{BUILT_IN}` before it."
        raise click.ClickException(f"{error.message}. {advice}") from None


def _read(path: str) -> File:
    return path, read_file(path, _document, LARGEST_FILE)


def _document(data: bytes) -> dict[str, Any]:
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"over {LARGEST_FILE // 2**20} MiB, which is too large for a deck")
    return read_json(data, dict[str, Any])


def _settled(deck: File | None, expansions: Sequence[File]) -> CazadorOptions:
    if len(expansions) > MOST_EXPANSIONS:
        path, _ = expansions[MOST_EXPANSIONS]
        raise UnreadableInput(path, f"one too many: a deck takes {MOST_EXPANSIONS} expansions")
    deck_path, document = deck or (BUILT_IN, None)
    sent = {"deck": document, "expansions": [each for _, each in expansions]}
    try:
        return convert(settle_options(CAZADOR, sent), CazadorOptions)
    except InvalidInput as error:
        part = _PART.match(error.path)
        path = expansions[int(part[1])][0] if part and part[1] else deck_path
        raise UnreadableInput(path, error.detail[part.end() if part else 0 :]) from None


def _fit_the_built_in_deck(files: Sequence[File]) -> bool:
    try:
        _settled(None, files)
    except UnreadableInput:
        return False
    return True
