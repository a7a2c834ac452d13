"""A view or an event in words: the game's own if it has them, or else its fields spelled out."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import asdict

from domain.forms import Form, Offer
from domain.layout import LaidZone, laid_out
from domain.rules import AnyGame, Event, Move, Table, Voice
from domain.values import Text, Value, said


class FieldWords(Value, frozen=True):
    """What to call a field of a form, and each of its `items`, if it has any."""

    label: str
    items: tuple[str, ...]


class FormWords(Value, frozen=True):
    """`title` says what the move does, however it is filled in."""

    title: str
    fields: tuple[FieldWords, ...]


class ViewWords(Value, frozen=True):
    """A view in words, made from that view alone.

    `table` has a line for each part of the table, and is empty before the start. `moves[i]` tells
    `legal_moves[i]`, and no two are alike. `forms[i]` tells the view's `forms[i]`. `layout` is the
    table as cards to draw, or `null` if the game lays none out.
    """

    table: tuple[str, ...]
    moves: tuple[str, ...]
    forms: tuple[FormWords, ...] = ()
    layout: tuple[LaidZone, ...] | None = None


def describe(game: AnyGame, table: Table | None, offer: Offer, voice: Voice[Any]) -> ViewWords:
    if table is None:
        return ViewWords((), ())
    lines = (game.describe_table or plain_table)(table, voice)
    describe_move = game.describe_move or plain_move
    moves = [said(describe_move(move, table, voice), voice.language) for move in offer.moves]
    zones = game.layout(table, voice) if game.layout else None
    layout = None if zones is None else laid_out(game.id, zones, offer, voice.language)
    return ViewWords(
        tuple(said(line, voice.language) for line in lines),
        _told_apart(moves),
        _describe_forms(game, table, list(offer.forms.values()), layout or (), voice),
        layout,
    )


def _describe_forms(
    game: AnyGame,
    table: Table,
    forms: Sequence[Form[Move]],
    layout: Sequence[LaidZone],
    voice: Voice[Any],
) -> tuple[FormWords, ...]:
    pieces = (piece for zone in layout for piece in zone.pieces)
    on_the_table = {(at.form, at.field, at.item): it.words for it in pieces for at in it.items}
    describe_item = game.describe_item or plain_item

    def title(form: Form[Move]) -> Text:
        if game.describe_form:
            return game.describe_form(form.example, table, voice)
        return _capital(_spelled_out(form.example, voice, without=form.blanks))

    def field_words(number: int) -> Iterable[FieldWords]:
        for field, (name, blank) in enumerate(forms[number].blanks.items()):
            items = (
                on_the_table.get((number, field, place)) or describe_item(name, item, voice)
                for place, item in enumerate(getattr(blank, "items", ()))
            )
            label = said(blank.label or _capital(name.replace("_", " ")), voice.language)
            yield FieldWords(label, tuple(said(item, voice.language) for item in items))

    titles = _told_apart([said(title(form), voice.language) for form in forms])
    return tuple(FormWords(each, tuple(field_words(number))) for number, each in enumerate(titles))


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


def plain_item(field: str, item: object, voice: Voice[Any]) -> Text:
    if field == "seat" and isinstance(item, int) and item in range(len(voice.names)):
        return voice.names[item]
    return _plain(to_builtins(item), voice)


def plain_event(event: Event, voice: Voice[Any]) -> Text:
    return f"{_capital(_spelled_out(event, voice))}."


def _spelled_out(tagged: Struct, voice: Voice[Any], without: Container[str] = ()) -> str:
    what = str(tagged.__struct_config__.tag).rpartition(".")[2].replace("_", " ")
    fields = {name: each for name, each in asdict(tagged).items() if name not in without}
    parts = _parts(fields, voice, " ")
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
