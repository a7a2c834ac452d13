"""A view or an event in words: the game's own if it has them, or else its fields spelled out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import asdict

from domain.rules import AnyGame, Event, Move, Table, Voice
from domain.values import Text, Value, said


class ViewWords(Value, frozen=True):
    """A view in words, made from that view alone.

    `table` has a line for each part of the table, and is empty before the start. `moves[i]` tells
    `legal_moves[i]`, and no two are alike.
    """

    table: tuple[str, ...]
    moves: tuple[str, ...]


def describe(
    game: AnyGame, table: Table | None, legal_moves: Sequence[Move], voice: Voice[Any]
) -> ViewWords:
    if table is None:
        return ViewWords((), ())
    lines = (game.describe_table or plain_table)(table, voice)
    describe_move = game.describe_move or plain_move
    moves = [said(describe_move(move, table, voice), voice.language) for move in legal_moves]
    return ViewWords(tuple(said(line, voice.language) for line in lines), _told_apart(moves))


def narrate(game: AnyGame, event: Event, voice: Voice[Any]) -> str | None:
    """The sentence for one of the game's own events, masked or not."""
    sentence = (game.narrate or plain_event)(event, voice)
    return None if sentence is None else said(sentence, voice.language)


def _told_apart(texts: list[str]) -> tuple[str, ...]:
    """Two cards of a deck may have one name, so those that repeat are numbered."""
    while len(set(texts)) < len(texts):
        counts, numbers = Counter(texts), Counter[str]()
        for index, text in enumerate(texts):
            if counts[text] > 1:
                numbers[text] += 1
                texts[index] = f"{text} ({numbers[text]})"
    return tuple(texts)


def plain_table(table: Table, voice: Voice[Any]) -> Iterable[Text]:
    return [f"{_capital(part)}." for part in _parts(asdict(table), voice, ": ")]


def plain_move(move: Move, table: Table, voice: Voice[Any]) -> Text:
    return _capital(_spelled_out(move, voice))


def plain_event(event: Event, voice: Voice[Any]) -> Text:
    return f"{_capital(_spelled_out(event, voice))}."


def _spelled_out(tagged: Struct, voice: Voice[Any]) -> str:
    what = str(tagged.__struct_config__.tag).rpartition(".")[2].replace("_", " ")
    parts = _parts(asdict(tagged), voice, " ")
    return f"{what}: {'; '.join(parts)}" if parts else what


def _parts(fields: dict[str, Any], voice: Voice[Any], between: str) -> list[str]:
    return [
        voice.names[value]
        if name == "seat" and value in range(len(voice.names))
        else f"{str(name).replace('_', ' ')}{between}{_plain(to_builtins(value), voice)}"
        for name, value in fields.items()
        if value is not None
    ]


def _plain(value: object, voice: Voice[Any], *, nested: bool = False) -> str:
    match value:
        case dict():
            text = "; ".join(_parts(value, voice, " "))
        case list() | tuple():
            text = ", ".join(_plain(item, voice, nested=True) for item in value)
        case bool():
            return "✓" if value else "✗"
        case _:
            return "—" if value is None else str(value)
    return f"({text})" if nested else text or "—"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
