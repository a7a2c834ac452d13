import json

import pytest

from domain.games.plaga.moves import PlagaMove, PlayCard
from domain.reading import read_json
from domain.refusals import InvalidInput
from domain.text import Entropy
from domain.values import SeatNumber, Value


class Body(Value, frozen=True, forbid_unknown_fields=True):
    command: PlagaMove | None = None
    seat: SeatNumber = 0
    notes: tuple[Entropy, ...] = ()


def refusal(data):
    with pytest.raises(InvalidInput) as refused:
        read_json(data if isinstance(data, bytes) else json.dumps(data).encode(), Body)
    return refused.value.detail


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_document_is_the_same_in_each_encoding_that_an_editor_saves(encoding):
    text = '{\r\n"command": {"type": "plaga.play", "card": "tomate"},\r\n"notes": ["ñ🌽"]}\r\n'

    assert read_json(text.encode(encoding), Body) == Body(PlayCard("tomate"), notes=("ñ🌽",))


@pytest.mark.parametrize("seat", ["3", 3.0, True, None, -1, 256, 10**30, [3]])
def test_a_number_is_a_whole_number_in_range_and_nothing_is_coerced(seat):
    assert refusal({"seat": seat}) == "seat: 0 to 255 (a whole number)"


@pytest.mark.parametrize(
    ("document", "detail"),
    [
        ([], "the JSON must be an object"),
        ({"sit": 1}, "sit: unknown field (known here: command, seat, notes)"),
        ({"notes": "a"}, "notes: a list"),
        ({"notes": ["a", "\0"]}, "notes[1]: 1 to 128 characters without control characters"),
        ({"command": 5}, "command: an object, or null"),
        ({"command": {"type": "x"}}, 'command.type: one of "plaga.play", "plaga.compost"'),
        ({"command": {}}, 'command.type: required: one of "plaga.play", "plaga.compost"'),
        ({"command": {"type": "plaga.compost"}}, "command.cards: required: a list"),
        (
            {"command": {"type": "plaga.compost", "cards": [], "rival": 1}},
            "command.rival: unknown field (known here: cards)",
        ),
    ],
)
def test_a_refusal_names_the_field_and_says_what_is_allowed_there(document, detail):
    assert refusal(document) == detail


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b'{"seat": 1', "not valid JSON"),
        (b'{"seat": NaN}', "not valid JSON"),
        (b"{} {}", "not valid JSON"),
        (b'{"notes": ["\xff"]}', "not valid UTF-8 at byte 12"),
        (b'{"notes": ["\\ud800"]}', "lone surrogate"),
        (b'{"seat": 1, "se\\u0061t": 2}', "seat: given more than once"),
        ('{"notes": ["a"], "notes": []}'.encode("utf-16"), "notes: given more than once"),
        (b'{"seat": 1e999}', "seat: 0 to 255"),
        pytest.param(b'{"seat": ' + b"9" * 5000 + b"}", "seat: 0 to 255", id="5000 digits"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_what_is_not_json_is_refused_with_its_cause(data, cause):
    assert cause in refusal(data)


@pytest.mark.parametrize(
    "name", ["x" * 10_000, "\x1b[2J\n", "x` - at `$.command.cards[9]"], ids=["long", "ansi", "path"]
)
def test_an_unknown_fields_name_is_quoted_short_and_harmless(name):
    detail = refusal({name: 1})

    assert "unknown field" in detail
    assert detail.isprintable()
    assert len(detail) < 250


def test_an_unknown_field_may_imitate_the_path_of_a_value_of_the_wrong_type():
    assert "unknown field" in refusal({"x` - at `$.command.type": 1, "command": 5})
