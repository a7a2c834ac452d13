import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.games.cazador.deck_checks import read_deck
from domain.games.plaga.moves import PlagaMove, PlayCard
from domain.reading import parse_json, read_json
from domain.reading.parsing import DEEPEST, MOST_NUMBERS, MOST_VALUES
from domain.refusals import InvalidInput
from domain.text import Entropy
from domain.values import SeatNumber, Value
from tests.domain.cazador.table import deck_document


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


@pytest.mark.parametrize("seat", ["3", 3.5, True, None, -1, 256, 10**30, [3]])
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
        (b'{\n "seat": x}', "not valid JSON at line 2, column 10: Expecting value"),
        (b'{"notes": ["\xed\xa0\x80"]}', "lone surrogate"),
        (b'{"\\udc00": 1}', "lone surrogate"),
        (b'{"seat": NaN}', "not valid JSON"),
        (b"{} {}", "not valid JSON"),
        (b'{"seat": 1,\n}', "comma"),
        (b'// mine\n{"seat": 1}', "no comments"),
        (b'{"notes": ["\xff"]}', "not valid UTF-8 at byte 12"),
        (b'{"notes": ["\\ud800"]}', "lone surrogate"),
        (b'{"seat": 1, "se\\u0061t": 2}', "seat: given more than once"),
        ('{"notes": ["a"], "notes": []}'.encode("utf-16"), "notes: given more than once"),
        (b'{"a": 1, "seat": 1, "b": 1, "seat": 2, "a": 2, "c": 1}', "seat: given more than once"),
        (b'[{"id": "c3", "pina": 1, "pina": 2}]', 'in one object, the one with id "c3"'),
        ('{\n "a": “b”}'.encode(), "line 2, column 7: a curly quote"),
        ('{"a": "“b” c”,\n "d": 1}'.encode(), "line 1, column 13: a curly quote"),
        ('{"a": "b”, "c": 1}'.encode(), "line 1, column 9: a curly quote"),
        ('{"a": "“b”" "c": 1}'.encode(), "line 1, column 13: Expecting ','"),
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


@pytest.mark.parametrize("three", ["3.0", "3e0", "3.000E+0", "30e-1", "0.3e1"])
def test_a_whole_number_is_read_as_one_however_it_is_written(three):
    seat = read_json(f'{{"seat": {three}}}'.encode(), Body).seat

    assert (type(seat), seat) == (int, 3)


@pytest.mark.parametrize(
    "number", ["60.5", "3.0000000000000000001", "1e-999", "1e-" + "9" * 30, "1e308", "-1e999"]
)
def test_a_number_is_never_rounded_to_a_whole_one(number):
    assert refusal(f'{{"seat": {number}}}'.encode()) == "seat: 0 to 255 (a whole number)"


def test_a_deck_is_the_same_with_every_number_written_as_a_decimal():
    text = json.dumps(deck_document())
    decimals = json.dumps(json.loads(text, parse_int=float))

    assert decimals != text
    assert repr(read_deck(decimals.encode())) == repr(read_deck(text.encode()))


def test_nesting_is_read_up_to_its_limit_and_no_further():
    assert parse_json(b"[[]," + b"[" * (DEEPEST - 1) + b"]" * DEEPEST)
    assert "nested too deeply" in refusal(b"[" * (DEEPEST + 1) + b"]" * (DEEPEST + 1))


def test_too_many_values_are_refused_before_any_is_parsed():
    assert len(parse_json(b"[" + b"null," * (MOST_VALUES - 1) + b"0]")) == MOST_VALUES
    assert "over 25,000 values" in refusal(b"[oops" + b",1e999" * MOST_VALUES)


def test_parsing_stops_at_the_limit_on_numbers():
    assert parse_json(b"[" + b"1e0," * (MOST_NUMBERS - 1) + b"1]") == [1] * MOST_NUMBERS
    assert "over 2,500 numbers" in refusal(b"[" + b"1e0," * MOST_NUMBERS + b"1, oops")


def test_the_largest_deck_is_within_the_limits_on_values_and_numbers():
    deck, name = deck_document(), "," * 64
    phases = ["attack", "defend", "respond"]
    function = {"effect": "boost", "phases": phases, "amount": 1, "stat": "pina"}
    deck["characters"] = [deck["characters"][0] | {"name": name}] * 200
    deck["rompepelotas"] = [{"id": "a", "name": name, "functions": [function] * 2}] * 64

    assert parse_json(json.dumps({"game": "cazador", "options": {"deck": deck}}).encode())


def test_a_field_is_quoted_as_it_was_typed_with_the_name_of_its_card():
    deck = deck_document()
    card = deck["characters"][1]
    card["piña"] = card.pop("pina")

    with pytest.raises(InvalidInput) as refused:
        read_deck(json.dumps(deck).encode())

    assert refused.value.path == "characters[1].piña"
    assert refused.value.detail.startswith("characters[1].piña: unknown field")
    assert refused.value.detail.endswith(f'(in "{card["name"]}")')
    assert refused.value.spanish.startswith("characters[1].piña: campo desconocido")


UNTRANSLATED = InvalidInput("", "%s").spanish
NAMES = st.sampled_from(["command", "seat", "notes", "type", "cards", "name"]) | st.text(max_size=5)
ODD_JSON = st.recursive(
    st.sampled_from([None, True, "plaga.play", "plaga.compost"])
    | st.integers()
    | st.floats()
    | st.text(st.characters(exclude_categories=()), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(ODD_JSON, st.integers(0, 200), st.integers(0, 3), st.binary(max_size=2))
def test_odd_json_is_read_or_refused_in_one_safe_line_of_each_language(document, at, cut, junk):
    whole = json.dumps(document).encode()
    for data in (whole, whole[:at] + junk + whole[at + cut :]):
        try:
            assert isinstance(read_json(data, Body), Body)
        except InvalidInput as refusal:
            assert refusal.detail.isprintable() and refusal.spanish.isprintable()
            assert refusal.spanish_problem not in (refusal.problem, UNTRANSLATED % refusal.problem)
