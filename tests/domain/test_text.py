import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.refusals import InvalidInput
from domain.text import Entropy, clean_name, look, recorded_name

FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
UNSEEN = "\u2065\ufff0\U000e0080\u200b\u3164\u2800\u00ad\ufe0f\U000e0020\u034f\u2060\ufffc"


@pytest.mark.parametrize("name", ["Ñandú", "李", "🌽", FAMILY, "<b>", "a b", "';--", "李" * 32])
def test_a_name_in_any_script_is_kept_as_typed_but_for_the_space_round_it(name):
    assert clean_name(f" \u00a0{name}\r\n", "name") == name


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "\u3164", "\u2800", "\u0301", "a" * 33])
def test_a_name_that_is_blank_invisible_or_too_long_is_refused(name):
    with pytest.raises(InvalidInput, match=r"^names\[2\]: 1 to 32 characters"):
        clean_name(name, "names[2]")


@pytest.mark.parametrize("name", ["a\0", "a\nb", "a\tb", "\x1b[2J", "a\x7f", "a\x85", "a\ud800"])
def test_a_name_with_a_control_character_is_refused(name):
    with pytest.raises(InvalidInput, match="without control characters"):
        clean_name(name, "name")


@pytest.mark.parametrize("entropy", ["a", " ", "🎲" * 128])
def test_entropy_is_kept_exactly(entropy):
    assert msgspec.convert(entropy, Entropy) == entropy


@pytest.mark.parametrize("entropy", ["", "a" * 129, "a\n", "\0", "a\x9fb"])
def test_entropy_is_1_to_128_characters_without_control_characters(entropy):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(entropy, Entropy)


@pytest.mark.parametrize("name", ["\u2065", "\ufff0", "\U000e0080"])
def test_an_invisible_name_that_was_once_accepted_is_refused_but_still_read_from_a_log(name):
    with pytest.raises(InvalidInput, match="not all blank"):
        clean_name(name, "name")
    assert recorded_name(name, "name") == name


@pytest.mark.parametrize(
    "twin",
    ["Irene\u3164", "\u202eenerI", "Ir\u202eene\u202c", "IRENE", "lrene", "Ir\u0435ne", "I rene"],
    ids=ascii,
)
def test_names_that_look_alike_have_one_look(twin):
    assert look(twin) == look("Irene")


def test_names_that_differ_to_the_eye_do_not():
    names = ["Irene", "Irena", "enerI", "José", "Jose", "李", "王", "Ana 1", "Ana 2", "🌽", "🍅"]
    assert len({look(name) for name in names}) == len(names)


@settings(derandomize=True, max_examples=300)
@given(st.text(st.characters() | st.sampled_from(UNSEEN + " \u202e"), max_size=40))
def test_any_name_is_refused_or_is_seen_and_is_one_that_a_log_may_hold(typed):
    try:
        name = clean_name(typed, "name")
    except InvalidInput as refusal:
        assert refusal.path == "name"
    else:
        assert name.strip(UNSEEN)
        assert name == typed.strip() == clean_name(name, "name") == recorded_name(name, "name")


@settings(derandomize=True)
@given(st.lists(st.text(UNSEEN, max_size=3), min_size=6, max_size=6))
def test_invisible_characters_make_no_name_and_change_no_look(padding):
    with pytest.raises(InvalidInput):
        clean_name("".join(padding), "name")
    assert look("".join(map("".join, zip(padding, "Ñandú ", strict=True)))) == look("Ñandú")
